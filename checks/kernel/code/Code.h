// A kernel made ready to run many times: its calls inlined, its plain variables
// in registers, and its branches and loops described.
#pragma once

#include "kernel/Word.h"
#include "models/DeviceTable.h"
#include "program/Program.h"
#include <bitset>

namespace cudatidy::kernel {

using StepId = uint32_t;
using ir::Register;

enum class Do : uint8_t {
  /// Result = A Op B. Number is the width of signed arithmetic, or 0.
  Add,
  Multiply,
  Less,
  Binary,
  Real,
  Not,
  Select,
  Cast,
  Grid,
  /// Result = A + B * Number, and Result = A + Number.
  Index,
  Field,
  /// Result = A: a read of a variable, and a write to one.
  Read,
  Assign,
  /// The local object Number begins its life.
  Declare,
  /// Number bytes at A. A store writes B, and a copy reads from B. For a load
  /// or a store, C is the pointer that was indexed, if any.
  Load,
  Store,
  Copy,
  Zero,
  Forget,
  /// Op is Add if it adds, and Or if it combines the two values in another way.
  Atomic,
  Library,
  /// To Target.
  Jump,
  Unless,
  /// Of the loop Number. While leaves it unless A, which compares B with C.
  Loop,
  While,
  Repeat,
  /// The thread ends; Number is 1 if the code says so.
  Exit,
  /// The thread fails an assertion.
  Trap,
  /// The code goes where the IR does not follow.
  Abandon,
};

struct Step {
  Do Does = Do::Abandon;
  ir::Opcode Op = ir::Opcode::Unknown;
  uint16_t Flags = 0;
  /// Load: no code in the kernel writes to that buffer; nothing uses the value.
  bool IsOfInput : 1 = false;
  bool IsUnused : 1 = false;
  /// Load: no atomic update of such memory can come after it.
  bool FollowsAtomics : 1 = false;
  bool MayWriteShared : 1 = false;
  /// Branches: one way leads straight to a trap; shared memory may be written
  /// before the two ways meet.
  bool TrapsIfTrue : 1 = false;
  bool TrapsIfFalse : 1 = false;
  bool GuardsSharedWrite : 1 = false;
  Register Result = 0, A = 0, B = 0, C = 0;
  /// Load: the first step that may use the value.
  StepId Target = 0;
  /// Branches: where the two ways meet. Assign and Load: the last use.
  StepId Until = 0;
  /// An index into Code::Frames.
  uint32_t Frame = 0;
  int64_t Number = 0;
  const ir::Instruction *Source = nullptr;

  bool has(ir::Flag F) const { return (Flags & F) != 0; }
  bool isBranch() const { return Does == Do::Unless || Does == Do::While; }
  bool jumps() const { return isBranch() || Does == Do::Jump; }
};

/// One inlined call.
struct Frame {
  const engine::Routine *Function = nullptr;
  uint32_t Caller = 0;
  /// Null for the kernel itself.
  const ir::Instruction *Call = nullptr;
};

/// A call to a library, or a PTX instruction. Its step's Number is its index.
struct LibraryCall : models::DeviceFunction {
  struct Argument {
    Register Value = 0;
    /// If it points to one object and no further, that object's size.
    uint32_t Extent = 0;
    bool IsPointer = false;
    bool IsReadOnly = true;
    uint32_t ElementSize = 0;
  };
  llvm::SmallVector<Argument, 2> Arguments;
  /// Where it puts results that are objects, or the outputs of assembly.
  llvm::SmallVector<Argument, 2> Outputs;
  uint64_t Name = 0;
};

/// A thread may wait there for others of its warp; for its block; for any
/// others.
bool waitsInWarp(const LibraryCall &Call);
bool waitsInBlock(const LibraryCall &Call);
bool waits(const LibraryCall &Call);

struct Loop {
  StepId Head = 0, Repeat = 0, Exit = 0;
  uint32_t Depth = 0;
  /// Something jumps to Exit.
  bool Ends = false;
  /// Its threads may wait for each other.
  bool Synchronizes = false;
  bool MayWriteShared = false;
  /// Its test comes nearer to failing by the same amount each time.
  bool IsCounted = false;
  /// Its test's B must stay below C; with this, must not be below C.
  bool TestIsNegated = false;
  /// The variables that it changes by the same amount each time, and the rest.
  llvm::SmallVector<Register, 2> Inductions, Changed;
};

enum class Space : uint8_t {
  /// Global memory of which nothing more is known.
  Unknown,
  Private,
  Shared,
  Global,
  /// A table that the compiler fills.
  Constant,
  /// A struct that is passed to the kernel by value.
  Argument,
};

struct Object {
  Space In = Space::Unknown;
  llvm::StringRef Name;
  std::optional<int64_t> Size;
  /// The size is the launch's, and follows from what the witness chose.
  bool HasChosenSize = false;
  bool IsDynamicShared = false;
  /// Its first byte is the first of an allocation or of a variable.
  bool IsAligned = false;
  /// The launch passes it more than once.
  bool IsAliased = false;
  Location Declared;
  /// For a private object, its first word in a thread's memory, and its frame.
  uint32_t FirstWord = 0;
  uint32_t Frame = 0;
};

/// The address of an object's first byte. Those in shared memory fit 32 bits.
Word addressOf(ObjectId Id, Space In);

struct Code {
  std::vector<Step> Steps;
  std::vector<Frame> Frames;
  std::vector<LibraryCall> Calls;
  std::vector<Loop> Loops;
  std::vector<Object> Objects = {Object()};
  /// The first registers, which all threads share: register 0, which is lost,
  /// the kernel's parameters, and the constants.
  std::vector<Word> Constants;
  uint32_t RegisterCount = 0, PrivateWords = 0, LoopDepth = 0;
  /// Which of the `grid` instruction's twelve values it reads.
  std::bitset<12> ReadsGrid;
  /// No call was left out for its size, or for want of a body.
  bool IsWhole = true;

  const engine::Routine &kernel() const { return *Frames.front().Function; }
};

/// Nothing for a kernel that is too large.
std::optional<Code> prepare(const engine::Program &P,
                            const engine::Routine &Kernel);

} // namespace cudatidy::kernel
