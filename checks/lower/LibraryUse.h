// Lowers one use of a class or template from std, Thrust or CUB, by the rows in
// models/Cpp.h. Where a function gives nothing, it has emitted nothing, and the
// call is treated like any other whose body is not in view.
#pragma once

#include "lower/FunctionBuilder.h"

namespace cudatidy::lower {

class LibraryUse {
public:
  using Arguments = llvm::ArrayRef<const clang::Expr *>;
  using Outcome = std::optional<Register>;

  explicit LibraryUse(FunctionBuilder &B, const clang::CallExpr *Call = nullptr,
                      Register Result = Unknown)
      : B(B), Types(B.Types), Context(B.Context), Call(Call), Result(Result),
        At(B.Where) {}

  // LibraryUse.cpp
  bool construct(Register Address, const LibraryType &T, Arguments With);
  void destroy(Register Address, const LibraryType &T);
  Outcome call(const clang::Expr *Object, Arguments With);

private:
  /// An object of a library's class.
  struct Held {
    Register Address;
    const LibraryType &Type;
    ir::StringId Text = 0;
  };

  // LibraryUse.cpp
  const LibraryType &typeOf(const clang::Expr *E);
  Register evaluate(const clang::Expr *E);
  Held hold(const clang::Expr *E);
  /// The value of a number or a pointer, also when it is passed by reference.
  Register scalar(const clang::Expr *E);
  Register pointerIn(Register Address, const LibraryType &T);
  void setPointer(Register Address, const LibraryType &T, Register Pointer);
  /// What a pointer, array, iterator or smart pointer points to.
  ir::Operand pointerOf(const clang::Expr *E);
  /// The call's result, in whatever form its type asks for.
  Register giveValue(Register Value);
  Register giveElement(Register Address);
  clang::Expr *standInFor(const clang::Expr *E);
  void constructAt(Register Address, clang::QualType Type,
                   llvm::SmallVector<clang::Expr *, 4> With);
  Outcome helper(models::Helper Kind, llvm::StringRef Name, Arguments With);
  void swap(Register A, Register Other, clang::QualType Type);

  // Pointers.cpp
  int64_t stepOf(const LibraryType &T);
  bool constructPointer(Register Address, const LibraryType &T, Arguments With);
  Outcome pointerOperator(clang::OverloadedOperatorKind Op, Arguments All);
  Outcome pointerMember(models::Member Kind, const clang::Expr *Object,
                        Arguments With);
  Outcome deviceReference(const clang::Expr *Object, Arguments With);
  void resetOwner(const Held &Owner, Register Replacement);
  Outcome makeOwner(Arguments With);

  // Vectors.cpp
  Register allocate(const Held &Vector, Register Count);
  void release(const Held &Vector);
  Register dataOf(const Held &Sequence);
  Register sizeOf(const Held &Sequence);
  Register setSize(const Held &Vector, Register Count);
  void grow(const Held &Vector, Register Count, const clang::Expr *Value);
  void copyInto(const Held &Vector, ir::Operand From, Register Count,
                const LibraryType &Source);
  void steal(const Held &Vector, const Held &From);
  bool assign(const Held &Vector, Arguments With);
  void constructVector(const Held &Vector, Arguments With);
  Outcome sequenceMember(models::Member Kind, const clang::Expr *Object,
                         Arguments With);
  Outcome vectorMember(models::Member Kind, const Held &Vector, Arguments With);

  // Callables.cpp
  bool constructFunction(Register Address, const LibraryType &T,
                         Arguments With);
  Register callFunction(const clang::Expr *Object, Arguments With);

  // Algorithms.cpp
  struct Policy {
    System Where = System::Unknown;
    const clang::Expr *StreamHolder = nullptr;
    bool HasUnknownStream = false, Waits = true;
  };
  struct Operand {
    const clang::Expr *Written;
    const LibraryType *Type;
    char Role;
    Register Value = Unknown;
  };
  Policy policyOf(const clang::Expr *E);
  Outcome algorithm(const models::Algorithm &Row, llvm::StringRef Name,
                    Arguments With);
  void algorithmBody(const models::Algorithm &Row, llvm::StringRef Name,
                     llvm::MutableArrayRef<Operand> Operands, bool OnDevice);
  clang::Expr *element(Register Value, const LibraryType &T, Register Index,
                       bool OnDevice);
  Register firstPointer(const Operand &O);
  Outcome cub(llvm::StringRef Name, Arguments With);
  ir::Operand streamOf(const Policy &P);
  void launchGlue(ir::StringId Glue, ir::Operand Stream,
                  llvm::ArrayRef<ir::Operand> Operands);

  FunctionBuilder &B;
  LibraryTypes &Types;
  clang::ASTContext &Context;
  const clang::CallExpr *Call;
  /// Where an object result goes.
  Register Result;
  clang::SourceLocation At;
};

/// E as it was before it was converted to a base class.
const clang::Expr *mostDerived(const clang::Expr *E);

} // namespace cudatidy::lower
