// One translation unit, reduced to what the engine needs.
// docs/contributing/ir.md describes the instructions.
#pragma once

#include "ir/Finding.h"
#include "ir/Opcode.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <string>
#include <vector>

namespace cudatidy {
inline constexpr int64_t PointerSize = 8;
} // namespace cudatidy

namespace cudatidy::ir {

/// An index into Module::Strings. 0 is the empty string.
using StringId = uint32_t;

/// A value in a function, written by one instruction. Register 0 is never
/// written and reads as unknown. Parameters are registers 1 to N.
using Register = uint32_t;

/// Stands for code with an error, as a callee and as a function's annotation.
inline constexpr llvm::StringLiteral Unintelligible = "<error>";

/// A Location whose file is an index into Module::Strings.
struct Position {
  StringId File = 0;
  uint32_t Line = 0;
  uint32_t Column = 0;
  uint32_t Offset = 0;

  bool operator==(const Position &) const = default;
};

enum Flag : uint16_t {
  /// const: it counts bytes, going by sizeof or by a factor such as 4.
  Bytes = 1 << 0,
  /// Memory and calls: the value is no integer or pointer, such as a float.
  Data = 1 << 1,
  /// load, store: it is volatile. loop: it counts nothing. Either may be a
  /// spin.
  Polled = 1 << 2,
  /// access: it is atomic.
  Atomic = 1 << 3,
  /// cast, compare, div, rem, shr, load: the integers have no sign.
  Unsigned = 1 << 4,
  /// Calls and launches: stream 0 is the thread's own default stream.
  PerThread = 1 << 5,
  /// Calls: the callee cannot reach CUDA or the project's globals.
  Inert = 1 << 6,
  /// Calls: the result is thrown away.
  Discarded = 1 << 7,
  /// Calls: the program expects that it may fail, and carries on.
  Probing = 1 << 8,
  /// access: it writes.
  Writes = 1 << 9,
  /// Calls: the callee is declared in a system header.
  Library = 1 << 10,
  /// real: the result is rounded to a float.
  Single = 1 << 11,
  /// load: the value is a pointer.
  Address = 1 << 12,
  /// field: the member may be less aligned than its type.
  Packed = 1 << 13,
};

struct Operand {
  Register Value = 0;
  /// How the user wrote it.
  StringId Text = 0;
  /// For a pointer, the size of what it points to under any casts.
  uint32_t PointeeSize = 0;
  /// For a pointer, how far the callee may write; 0 is to the block's end.
  uint32_t Extent = 0;
  /// The file offset up to which Text names the same value, if that is known.
  uint32_t ValidUntil = 0;
  /// The callee cannot write through it.
  bool ReadOnly = false;

  bool operator==(const Operand &) const = default;
};

struct Instruction {
  Opcode Op = Opcode::Unknown;
  uint16_t Flags = 0;
  Register Result = 0;
  /// A symbol, a member or a variable's name, by opcode.
  StringId Name = 0;
  /// A constant, a size, a width or a label, by opcode. For a call, how many
  /// operands come before `this` and the arguments: 1 with an object result.
  int64_t Number = 0;
  uint32_t FirstOperand = 0;
  uint32_t OperandCount = 0;
  Position Where;
  /// 1 + an index into Function::Statements, or 0.
  uint32_t Statement = 0;
  /// For a copy in device code, the alignment that its type promises.
  uint32_t Alignment = 0;

  bool has(Flag F) const { return (Flags & F) != 0; }
  bool operator==(const Instruction &) const = default;
};

/// A statement in a block: a fix-it may put another one before it.
struct Statement {
  Position Begin;
  /// 1 + the index of the statement around it, or 0.
  uint32_t Parent = 0;
  /// What goes between an inserted statement and this one.
  StringId Separator = 0;

  bool operator==(const Statement &) const = default;
};

/// A launch that names no stream: a fix-it may add one, and its header.
struct OpenLaunch {
  /// Those of its instruction, and of its `>>>`.
  Position Where, End;
  bool HasSharedBytes = false;
  /// The file's #include lines before it, and the start of a line for another.
  StringId Includes = 0;
  Position NextInclude;

  bool operator==(const OpenLaunch &) const = default;
};

enum class Linkage : uint8_t {
  Internal,
  External,
  /// Inline or instantiated: each module that uses it has a copy.
  Shared,
};

enum class FunctionKind : uint8_t {
  Host,
  /// The device can run it. A run never starts in it.
  Device,
  Kernel,
  /// Stands for a library call, and runs only from it.
  Glue,
  /// Gives a global its first value. Its parameter is the global's address.
  Initializer,
};

/// What kind of value a parameter that is no object has.
enum class Scalar : uint8_t { Integer, Boolean, Real, Pointer };

struct Parameter {
  StringId Name = 0;
  uint32_t Size = 0;
  /// An object passed by value: the register holds the address of a copy.
  bool IsObject = false;
  Scalar Holds = Scalar::Integer;

  bool operator==(const Parameter &) const = default;
};

struct Function {
  StringId Symbol = 0;
  StringId Name = 0;
  /// The class of a member function.
  StringId Class = 0;
  Linkage Link = Linkage::External;
  FunctionKind Kind = FunctionKind::Host;
  Position Where;
  /// From __launch_bounds__, or 0.
  uint32_t MaxThreads = 0;
  uint32_t RegisterCount = 1;
  uint32_t LabelCount = 0;
  /// In order: where to build an object result, `this`, the declared ones.
  std::vector<Parameter> Parameters;
  std::vector<Instruction> Body;
  std::vector<Operand> Operands;
  std::vector<Statement> Statements;
  std::vector<OpenLaunch> OpenLaunches;

  bool runsOnDevice() const {
    return Kind == FunctionKind::Device || Kind == FunctionKind::Kernel;
  }
  llvm::ArrayRef<Operand> operands(const Instruction &I) const {
    return llvm::ArrayRef(Operands).slice(I.FirstOperand, I.OperandCount);
  }
  bool operator==(const Function &) const = default;
};

enum class Storage : uint8_t {
  Host,
  Device,
  Constant,
  Managed,
  Shared,
  DynamicShared,
};

struct Global {
  StringId Symbol = 0;
  StringId Name = 0;
  Linkage Link = Linkage::External;
  Storage Space = Storage::Host;
  Position Where;
  /// 0 when the type is incomplete.
  int64_t Size = 0;
  bool IsDefined = false;
  /// It is const, and the compiler works out its value.
  bool IsReadOnly = false;
  /// Its initializer runs code before main.
  bool IsDynamic = false;
  /// The symbol of its Initializer function. Without one it starts as zeros.
  StringId Initializer = 0;

  bool operator==(const Global &) const = default;
};

/// What a class answers for a virtual function or a virtual base.
struct VirtualEntry {
  StringId Key = 0;
  /// The final overrider's symbol; 0 for a base.
  StringId Target = 0;
  /// From the whole object to the overrider's class, or to the base.
  int64_t Offset = 0;

  bool operator==(const VirtualEntry &) const = default;
};

struct Class {
  StringId Symbol = 0;
  StringId Name = 0;
  std::vector<VirtualEntry> Virtuals;
  /// Members that may store into its fields, and have no body in this module.
  std::vector<StringId> UnseenWriters;
  /// Only the members that are listed or have a body here can reach its fields.
  bool IsSealed = false;

  bool operator==(const Class &) const = default;
};

/// A space that the source gives to a member, a global or a parameter.
struct Annotation {
  /// A member's key, a global's name, or "function(parameter)".
  StringId Of = 0;
  StringId Space = 0;

  bool operator==(const Annotation &) const = default;
};

struct Module {
  /// The main file, and the object file that its command writes, if known.
  /// Output tells apart programs that define the same names.
  std::string Source;
  std::string Output;
  /// THRUST_VERSION, or 0.
  uint32_t ThrustVersion = 0;
  std::vector<std::string> Strings = {""};
  std::vector<Function> Functions;
  std::vector<Global> Globals;
  std::vector<Class> Classes;
  std::vector<Annotation> Annotations;
  /// From the checks that one expression decides.
  std::vector<Finding> Findings;
  /// The project's code tests __CUDA_ARCH__, so the device may see other code.
  bool TestsArch = false;
  /// The file as the device sees it, if it was parsed that way too: none or
  /// one.
  std::vector<Module> DeviceSide;

  llvm::StringRef text(StringId Id) const { return Strings[Id]; }
  Location locate(Position P) const {
    return {Strings[P.File], P.Line, P.Column, P.Offset};
  }
};

} // namespace cudatidy::ir
