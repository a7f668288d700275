// Lowers one function, straight from its AST.
#pragma once

#include "lower/Emitter.h"
#include "lower/OperandNames.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <set>

namespace cudatidy::lower {

/// How a function's body uses its variables and CUDA's errors.
struct Usage {
  /// Variables that are used other than by reading them.
  llvm::SmallPtrSet<const clang::ValueDecl *, 16> Addressed;
  /// It clears an error, or tests for a particular one.
  bool ExpectsErrors = false;

  void scan(const clang::Stmt *S);
};

/// What belongs to one body. A model that is expanded in place has its own.
struct BodyState {
  struct Cleanup {
    Register Address;
    clang::QualType Type;
    /// It exists only if all of these held.
    llvm::SmallVector<Register> Conditions;
    /// From the attribute `cleanup`: it is called in place of a destructor.
    const clang::FunctionDecl *Function = nullptr;
  };
  struct Exit {
    int64_t Label = -1;
    size_t Cleanups = 0;
  };
  struct Binding {
    Register Value = Unknown;
    /// Value is the variable itself, and not its address.
    bool IsValue = false;
  };
  /// How a body that is expanded in place returns.
  struct Expansion {
    int64_t End;
    /// With several returns, the value goes through the local Slot.
    Register Value = Unknown, Slot = Unknown;
  };

  const clang::FunctionDecl *Current = nullptr;
  Usage Uses;
  std::map<const void *, const clang::CallExpr *> FoundByChecks;
  bool HasArchBranches = false, InHostOnlyCode = false;
  Register ResultAddress = Unknown, This = Unknown, Closure = Unknown,
           IsWholeObject = Unknown;
  Register ArrayIndex = Unknown;
  /// The object that a default member initializer's `this` means.
  Register UnderConstruction = Unknown;
  llvm::DenseMap<const clang::ValueDecl *, Binding> Variables;
  llvm::SmallVector<const clang::VarDecl *> InScope;
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> Captures;
  llvm::DenseMap<const void *, int64_t> Labels;
  std::set<int64_t> UnplacedLabels;
  llvm::SmallVector<Cleanup> Cleanups, Temporaries;
  /// The open scopes, each with the number of cleanups outside it.
  llvm::SmallVector<std::pair<const clang::Stmt *, size_t>> Scopes;
  llvm::SmallVector<Register> Conditions;
  Exit Break, Continue;
  const clang::Expr *Discarded = nullptr;
  Expansion *Expanding = nullptr;
};

class FunctionBuilder : public Emitter, private BodyState {
public:
  using Emitter::Emitter;

  // Definitions.cpp
  /// Nothing when it has no body.
  std::optional<ir::Function> function(const clang::FunctionDecl *F);
  ir::Function initializer(const clang::VarDecl *V, ir::StringId Symbol);
  /// Calls a function that has the attribute `constructor`.
  ir::Function initializer(const clang::FunctionDecl *F, ir::StringId Symbol);
  /// A function that stands for a library call at the current place.
  ir::StringId glue(llvm::StringRef Name,
                    llvm::function_ref<void(FunctionBuilder &)> Body);

  // Expressions.cpp
  /// A scalar's value; the address of a glvalue or of an object.
  Register evaluate(const clang::Expr *E);
  /// An expression that stands for a value which is already in a register.
  clang::Expr *standIn(Register R, clang::QualType Type,
                       clang::ExprValueKind Kind);

  // Objects.cpp
  void initialize(Register Address, const clang::Expr *E, clang::QualType Type);
  Register temporary(clang::QualType Type);
  void destroy(Register Address, clang::QualType Type);
  void deleteObject(ir::Operand Pointer, clang::QualType Type, bool IsArray,
                    const clang::FunctionDecl *Deallocate = nullptr);

  // Calls.cpp
  ir::Operand argument(const clang::Expr *E, bool WithText);
  /// Runs Body, then destroys the temporaries that it made.
  void fullExpression(llvm::function_ref<void()> Body);

private:
  // Definitions.cpp
  llvm::SmallVector<Register> declareParameters(const clang::FunctionDecl *F);
  void bindParameters(llvm::ArrayRef<Register> Incoming);
  void body(const clang::FunctionDecl *F, llvm::ArrayRef<Register> Incoming);
  Register beginInitializer(const clang::NamedDecl *D, ir::StringId Symbol);
  void constructorPrologue(const clang::CXXConstructorDecl *Constructor);
  void storeVirtualTables(const clang::CXXRecordDecl *Whole,
                          const clang::CXXRecordDecl *Part, int64_t Offset);
  void destructorEpilogue(const clang::CXXRecordDecl *Record);
  void forwardToLambda(const clang::CXXMethodDecl *Invoker);

  // Statements.cpp
  void statement(const clang::Stmt *S);
  void scoped(const clang::Stmt *Extent, llvm::function_ref<void()> Body);
  void block(const clang::CompoundStmt *Block);
  void recordStatement(const clang::Stmt *S, clang::SourceLocation Previous);
  void declare(const clang::VarDecl *V);
  Register test(const clang::Expr *Condition);
  void ifStatement(const clang::IfStmt *If);
  void switchStatement(const clang::SwitchStmt *Switch);
  struct LoopParts {
    const clang::Stmt *Declaration;
    const clang::Expr *Condition;
    const clang::Stmt *Element, *Body;
    const clang::Expr *Step;
    bool TestsLast = false;
  };
  void loop(const LoopParts &Parts);
  bool isBuiltInResult(const clang::VarDecl *V);
  void returnStatement(const clang::ReturnStmt *Return);
  void runCleanups(llvm::ArrayRef<Cleanup> List);
  void leave(Exit To);
  void gotoStatement(const clang::GotoStmt *Goto);
  int64_t labelFor(const void *Target);

  // OpenMP.cpp
  /// Previous is the last token before S.
  void statementWithPrivates(const clang::Stmt *S,
                             clang::SourceLocation Previous);

  // HostOnlyCode.cpp
  bool dependsOnArch(const clang::Stmt *S);
  void skipOnDevice(llvm::ArrayRef<llvm::StringRef> Tokens);
  void hostOnly(const clang::Stmt *S);

  // Expressions.cpp
  Register lowerExpression(const clang::Expr *E);
  std::optional<Register> folded(const clang::Expr *E);
  Register variable(const clang::ValueDecl *D);
  Register field(Register Base, const clang::FieldDecl *Field);
  Register read(const clang::Expr *LValue, Register Address);
  void write(const clang::Expr *LValue, Register Address, Register Value);
  Register conversion(const clang::CastExpr *Cast);
  Register alongBases(const clang::CastExpr *Cast, Register Address);
  Register unintelligible(const clang::Expr *E);

  // Operators.cpp
  Register unaryOperator(const clang::UnaryOperator *E);
  Register binaryOperator(const clang::BinaryOperator *E);
  Register arithmetic(clang::BinaryOperatorKind Kind, Register A,
                      clang::QualType TypeA, Register B, clang::QualType TypeB);
  Register choice(const clang::AbstractConditionalOperator *E,
                  llvm::function_ref<Register(const clang::Expr *)> Arm);
  Register onlyIf(Register Condition, llvm::function_ref<Register()> Body);
  Register wrapped(Register Value, clang::QualType Type);

  // Reals.cpp
  Register real(ir::RealOperation Op, llvm::ArrayRef<ir::Operand> Operands,
                clang::QualType Type);
  Register realConstant(llvm::APFloat Number);
  std::optional<Register> roundedQuotient(const clang::Expr *E);
  Register realConversion(Register Value, clang::QualType From,
                          clang::QualType To);
  Register realArithmetic(clang::BinaryOperatorKind Kind, Register A,
                          clang::QualType TypeA, Register B,
                          clang::QualType TypeB);

  // Assembly.cpp
  void assembly(const clang::AsmStmt *S);

  // Objects.cpp
  void initializeObject(Register Address, const clang::Expr *E);
  void initializeList(Register Address, clang::QualType Type,
                      llvm::ArrayRef<clang::Expr *> Parts,
                      const clang::Expr *Filler,
                      const clang::FieldDecl *UnionField);
  void construct(Register Address, const clang::CXXConstructExpr *E);
  Register newExpression(const clang::CXXNewExpr *New);

  void initializeMember(Register Object, const clang::FieldDecl *Member,
                        const clang::Expr *Value);
  bool constructDim3(Register Address, const clang::CXXConstructExpr *E);

  // BitFields.cpp
  Register readBitField(ir::Operand Address, const clang::FieldDecl *Field);
  void writeBitField(ir::Operand Address, const clang::FieldDecl *Field,
                     Register Value);

  // ModelCalls.cpp
  /// Where no model fits, these give nothing and have evaluated nothing.
  std::optional<Register>
  callModel(const clang::CallExpr *E, const clang::Expr *Object,
            llvm::ArrayRef<const clang::Expr *> Arguments, Register Result);
  bool constructModel(Register Address, clang::QualType Type,
                      llvm::ArrayRef<const clang::Expr *> Arguments);
  /// Calls that member of the object's model, if it has one.
  void runHook(llvm::StringRef Name, const clang::Expr *Object,
               Register Address);
  void destroyLibraryObject(Register Address, clang::QualType Type);
  /// What Body emits gets the place and the names of the call to Library.
  void inModel(const clang::NamedDecl *Library,
               llvm::ArrayRef<ir::Operand> Operands,
               llvm::function_ref<void()> Body);
  llvm::SmallVector<ir::Operand>
  modelOperands(llvm::ArrayRef<const clang::Expr *> Written);
  void bind(const ModelCall &Model, llvm::ArrayRef<ir::Operand> Operands);
  /// These give a model's result the form of the library's.
  void objectFromModel(Register Result, clang::QualType Type,
                       const clang::Expr *Made);
  Register valueFromModel(const clang::CallExpr *E, const clang::Expr *Made);
  Register expand(const clang::FunctionDecl *F,
                  llvm::ArrayRef<ir::Operand> Operands);
  void leaveExpansion(Register Value);

  // ModelIntrinsics.cpp
  std::optional<Register> modelIntrinsic(const clang::CallExpr *E,
                                         Register Result);
  Register callRowOfModel(const clang::CallExpr *E, llvm::StringRef Row);
  Register query(const clang::CallExpr *E);
  void launchOfModel(const clang::CallExpr *E);
  /// A library with no model is given the object.
  void handOver(Register Address, clang::QualType Type);

  // Calls.cpp
  Exposure exposureOf(const clang::FunctionDecl *Callee,
                      llvm::ArrayRef<const clang::Expr *> Arguments);
  Register call(const clang::CallExpr *E, Register Result);
  Register launch(const clang::CUDAKernelCallExpr *E);
  std::optional<Register> launchWithConfig(const clang::CallExpr *E);
  std::optional<Register> builtin(const clang::CallExpr *E,
                                  const clang::FunctionDecl *Callee);
  /// Operands has the result's address and `this`, if any; the rest is added.
  Register emitCall(const clang::FunctionDecl *Callee,
                    llvm::SmallVector<ir::Operand, 8> Operands,
                    llvm::ArrayRef<const clang::Expr *> Arguments,
                    bool HasResult, bool IsVirtual, bool IsDiscarded);

  llvm::DenseMap<const clang::OpaqueValueExpr *, Register> StandIns;
  unsigned Depth = 0, LoopDepth = 0;
  /// Not null inside a model.
  OperandNames *Names = nullptr;
  /// Objects, such as an execution policy, by the name of the stream in them.
  llvm::DenseMap<Register, ir::Operand> StreamsInObjects;
};

} // namespace cudatidy::lower
