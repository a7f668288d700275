// Runs one entry point over abstract values.
#pragma once

#include "interpreter/Budget.h"
#include "interpreter/Device.h"
#include "program/CallGraph.h"

namespace cudatidy::engine {

/// What all runs share.
struct Linked {
  explicit Linked(const Program &P)
      : Code(P), Known(P), Reaches(P, Known), Costs(P) {}

  const Program &Code;
  Slots Known;
  CallGraph Reaches;
  Budget Costs;
};

class Interpreter {
public:
  Interpreter(Linked &All, const Routine &Entry,
              llvm::ArrayRef<Listener *> Listeners);

  /// Returns the number of steps it took.
  uint64_t run();

  bool registersMemory() const { return All.Known.registersMemory(); }
  /// Null for a pointer that is not known to be a function with a body.
  const Routine *functionAt(Value Pointer);
  /// Whether it can tell the program anything, other than through its
  /// arguments.
  bool hasOutsideEffects(const Routine &R) const {
    return All.Reaches.usesGlobals(R) || All.Reaches.callsUnseen(R);
  }
  /// Operands may be empty. A library's glue has no grid of its own.
  void launch(Launch L, StreamArgument On, llvm::ArrayRef<Value> Arguments,
              llvm::ArrayRef<ir::Operand> Operands);
  /// A call into code that is not followed.
  void unseenCall(llvm::ArrayRef<Value> Arguments,
                  llvm::ArrayRef<ir::Operand> Operands, uint16_t Flags);

private:
  struct Loop {
    /// This pass only runs up to the test, which fails.
    bool IsLeaving = false;
    bool MaySpin = false;
    bool InHead = true;
    /// The last test held for certain.
    bool WasDecided = false;
    /// How far the last two tests were from failing.
    Value Slack, PreviousSlack;
    uint64_t WorkAtStart = 0;
  };

  struct Frame {
    const Activation *In;
    const Routine &Code;
    Frame *Caller;
    Condition EntryPath;
    llvm::SmallVector<Value, 32> Registers;
    /// States that have jumped ahead, by label.
    llvm::SmallDenseMap<int64_t, State, 2> Waiting = decltype(Waiting)();
    State Returned{Never};
    Value Result = Value::undefined();
    llvm::SmallVector<std::pair<const ir::Instruction *, RegionId>, 8> Locals;
    const ir::Instruction *Current = nullptr;
    /// The last comparison holds while Slack is above zero.
    ir::Register Compared = 0;
    Value Slack;
    /// The step at which its outermost loop began.
    std::optional<uint64_t> LoopStart;

    Site site() const { return {In, Current}; }
    llvm::ArrayRef<ir::Operand> operands() const {
      return Code.F->operands(*Current);
    }
    Value operand(unsigned Index) const {
      return Registers[operands()[Index].Value];
    }
    llvm::StringRef name() const { return Code.M->text(Current->Name); }
    llvm::SmallVector<Value, 8> operandValues(unsigned From = 0) const;
  };
  using Range = llvm::ArrayRef<ir::Instruction>;

  // Interpreter.cpp
  uint64_t steps() const { return Steps + M.Algebra.Logic.work(); }
  void execute(Frame &F, Range Code);
  Value step(Frame &F, const ir::Instruction &I);
  void branch(Frame &F, Condition Stays, int64_t Label);
  void park(Frame &F, int64_t Label, State S);
  void keepPathSmall(State &S, const Frame &F);

  // Arithmetic.cpp
  Value compute(Frame &F, const ir::Instruction &I);
  Value bitwise(ir::Opcode Op, Value A, Value B, bool Unsigned,
                unsigned Depth = 0);

  // Variables.cpp
  Value local(Frame &F);
  Value global(Frame &F);
  Value code(Frame &F);
  RegionId createGlobal(const Variable &V, const void *Key);
  void initialize(const Variable &V, RegionId Id);
  void runDynamicInitializers();
  Value load(Frame &F);
  void access(Frame &F, unsigned Operand, Value Size, bool Writes);

  // Loops.cpp
  void runLoop(Frame &F, Range Body, const ir::Instruction &Head);
  void iterate(Frame &F, Range Body, Loop &L);
  void testLoop(Frame &F);

  // Calls.cpp
  Value invoke(const Routine &R, llvm::ArrayRef<Value> Arguments, Site At);
  Value follow(Frame &F, const Routine *R, llvm::ArrayRef<Value> Arguments,
               llvm::ArrayRef<ir::Operand> Operands);
  Value call(Frame &F);
  Value callIndirect(Frame &F);
  Value callVirtual(Frame &F);
  Value virtualBase(Frame &F);
  const ir::VirtualEntry *lookUpVirtual(Frame &F, unsigned Operand,
                                        Value &Whole, const Unit *&In);
  void cutCall(const Routine &R, llvm::ArrayRef<Value> Arguments,
               llvm::ArrayRef<ir::Operand> Operands);

  // Launches.cpp
  void launch(Frame &F);
  bool isWorthRunning(const Launch &L, StreamArgument On,
                      llvm::ArrayRef<Value> Arguments);
  void runKernel(const Launch &L, llvm::ArrayRef<Value> Arguments);
  void spellStream(Work &W, Value Handle);

  Linked &All;
  const Routine &Entry;
  Machine M;
  Device Gpu{M};
  std::deque<Activation> Activations;
  Frame *Top = nullptr;
  Loop *Innermost = nullptr;
  uint64_t Steps = 0;
  /// threadIdx, blockIdx, blockDim and gridDim.
  Value Grid[12];
  /// Globals, functions and literals, by definition and by side.
  llvm::DenseMap<std::pair<const void *, unsigned>, RegionId> Named;
  llvm::DenseMap<RegionId, const Unit *> ClassUnits;
  llvm::DenseMap<const ir::Instruction *, size_t> LoopLengths;
  /// Counts all that makes a result depend on more than the arguments.
  uint64_t Impurities = 0;
  std::map<llvm::SmallVector<int64_t, 8>, Value> Memo;
};

} // namespace cudatidy::engine
