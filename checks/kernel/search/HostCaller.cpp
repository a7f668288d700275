// A launch that the host's analysis has reached: its shape, its arguments and
// its buffers' sizes are terms over the program's unknowns.
#include "ir/Limits.h"
#include "kernel/run/Memory.h"
#include "kernel/search/Assignment.h"
#include "models/DeviceProperties.h"
#include "llvm/Support/MathExtras.h"

namespace cudatidy::kernel {

using engine::Symbol;
using engine::Value;

namespace {

struct HostSide {
  const Code &Kernel;
  const engine::Launch &L;
  engine::ProgramPoint &Now;
  /// The unknowns in the grid; in the whole shape and the scalar arguments; in
  /// what the grid rounds up.
  Unknowns OfGrid, OfLaunch, RoundedUp;
  Names Named;
};

class HostInputs : public Inputs {
public:
  HostInputs(HostSide &Host, const Choice &C)
      : Numbers(Host.Now.values(), C, Host.RoundedUp, Host.Named), Host(Host),
        C(C) {}

  Assignment Numbers;

  Word parameter(unsigned Index, Memory &M) override {
    const ir::Parameter &P = Host.Kernel.kernel().F->Parameters[Index];
    llvm::StringRef Name = Host.Kernel.kernel().M->text(P.Name);
    Value Passed =
        Index < Host.L.Passed.size() ? Host.L.Passed[Index] : Value();
    if (P.IsObject) {
      Word Address =
          M.add({.In = Space::Argument, .Name = Name, .Size = P.Size});
      Structs[Address.Object] = Passed;
      return Address;
    }
    if (P.Holds == ir::Scalar::Pointer)
      return pointer(Passed, mix(Index, 0), Name, M);
    if (P.Holds == ir::Scalar::Real)
      return Passed.isConstant()
                 ? Word::of(Passed.Constant, Real)
                 : M.guess(mix(Index, 0), {ValueType::Real, P.Size}, 0);
    return integer(Passed, mix(Index, 0), P.Size);
  }

  Word member(ObjectId Struct, int64_t Offset, ValueType Type,
              Memory &M) override {
    uint64_t Name = mix(Struct, Offset + 1);
    // The host's analysis does not follow floats through memory.
    if (Type.Kind == ValueType::Real || Type.Kind == ValueType::Any)
      return M.guess(Name, Type, 0);
    auto [It, IsNew] = Members.try_emplace({Name, Type.Size});
    if (!IsNew)
      return It->second;
    Value Held = Host.Now.load(Structs[Struct].plus(Offset), Type.Size);
    return It->second = Type.Kind == ValueType::Pointer
                            ? pointer(Held, Name, "", M)
                            : integer(Held, Name, Type.Size);
  }

private:
  Word integer(Value V, uint64_t Name, uint32_t Size) {
    HasChoices |= !V.isConstant();
    Word W = V.isTracked() ? Numbers.evaluate(V)
                           : unknown(Name, C.numberFor(Name, false), Chosen);
    if (Size == 1 && W.has(Chosen) && !llvm::isInt<8>(W.Number))
      W.Number = 1;
    return W;
  }

  /// A size in other unknowns than the launch's may be anything beside it.
  bool isTiedToLaunch(Value Size) const {
    Unknowns In;
    collectUnknowns(Host.Now.values(), Size, In);
    bool HasRounds = std::erase_if(In, [&](int64_t Unknown) {
      return isCounted(Host.Now.values().symbol(Unknown));
    });
    return Size.isConstant() || (HasRounds && In.empty()) ||
           (Size.isTracked() && std::ranges::includes(Host.OfLaunch, In) &&
            (Host.OfGrid.empty() || llvm::any_of(In, [&](int64_t Unknown) {
               return Host.OfGrid.contains(Unknown);
             })));
  }

  Word pointer(Value V, uint64_t Name, llvm::StringRef Spelled, Memory &M) {
    engine::Pointer P = Host.Now.describe(V);
    if (P.Raw.is(0))
      return {};
    bool IsPlaced = P.Id && P.Offset.isTracked();
    auto [It, IsNew] =
        Buffers.try_emplace(IsPlaced            ? mix(P.Id, 2)
                            : P.Raw.isTracked() ? mix(P.Raw.Terms, 3)
                                                : Name);
    if (IsNew) {
      Object Buffer{.In = Space::Global, .Name = Spelled};
      bool IsAllocated =
          IsPlaced && !P.Block->Preexists && !P.Block->Allocator.empty() &&
          (P.Kind == models::Space::Device || P.Kind == models::Space::Managed);
      if (IsAllocated) {
        Buffer.IsAligned = true;
        Buffer.Declared = P.Block->location();
      }
      if (Word Size = Numbers.evaluate(P.Size);
          IsAllocated && isTiedToLaunch(P.Size) && isTiedToLaunch(P.Offset) &&
          !Size.has(Lost) && Size.Number > 0) {
        Buffer.Size = Size.Number;
        Buffer.HasChosenSize = !P.Size.isConstant();
      }
      It->second = M.add(std::move(Buffer));
    } else {
      M.markAliased(It->second.Object);
    }
    HasChoices |= IsPlaced && !P.Offset.isConstant();
    return advance(
        It->second,
        IsPlaced ? Numbers.evaluate(P.Offset) : Word::of(P.Raw.Constant), 1);
  }

  const HostSide &Host;
  Choice C;
  std::map<ObjectId, Value> Structs;
  std::map<std::pair<uint64_t, uint32_t>, Word> Members;
  std::map<uint64_t, Word> Buffers;
};

class HostCaller : public Caller {
public:
  HostCaller(const Code &Kernel, const engine::Launch &L,
             engine::ProgramPoint &Now)
      : Host{Kernel, L, Now} {
    engine::Values &Algebra = Now.values();
    LaunchedAt = L.At.location();
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      collectUnknowns(Algebra, L.Grid[Axis], Host.OfGrid);
      collectUnknowns(Algebra, L.Block[Axis], Host.OfLaunch);
      findRounding(L.Grid[Axis]);
      BlockIsOpen[Axis] = isOpen(L.Block[Axis]);
    }
    Host.OfLaunch.insert(Host.OfGrid.begin(), Host.OfGrid.end());
    for (Value Scalar : integers())
      collectUnknowns(Algebra, Scalar, Host.OfLaunch);
    RoundsUp = !Host.RoundedUp.empty();
    Unknowns All = Host.OfLaunch;
    for (const engine::Pointer &P : L.Arguments)
      collectUnknowns(Algebra, P.Offset, All);
    HasRounds = llvm::any_of(All, [&](int64_t Unknown) {
      return isCounted(Algebra.symbol(Unknown));
    });
  }

  std::unique_ptr<Inputs> choose(const Choice &C) override {
    auto Given = std::make_unique<HostInputs>(Host, C);
    Assignment &Numbers = Given->Numbers;
    const engine::Launch &L = Host.L;
    for (int64_t Unknown : Host.OfGrid)
      if (C.Seed && Numbers.numberOf(Unknown) == 0)
        Numbers.set(Unknown, 1);
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      if (BlockIsOpen[Axis] && L.Block[Axis].isTracked())
        Numbers.fix(Host.Now.values().terms(L.Block[Axis]).front().Symbol,
                    C.Block[Axis]);
    if (!Numbers.satisfy(Host.Now.path(), Host.OfLaunch) ||
        !setShape(*Given, C))
      return nullptr;
    for (Value Scalar : integers(/*Size=*/4))
      if (!Scalar.isConstant() &&
          !llvm::isInt<32>(Numbers.evaluate(Scalar).Number))
        return nullptr;
    // A number that is negative on only some paths is mostly an error's code.
    for (Value Scalar : integers())
      if (Host.Now.values().hasChoice(Scalar) &&
          Numbers.evaluate(Scalar).Number < -1)
        return nullptr;
    return Given;
  }

private:
  /// The integer arguments; with a Size, only those of that many bytes.
  llvm::SmallVector<Value> integers(uint32_t Size = 0) const {
    llvm::SmallVector<Value> Found;
    for (auto [P, Passed] :
         llvm::zip(Host.Kernel.kernel().F->Parameters, Host.L.Passed))
      if (!P.IsObject && P.Holds <= ir::Scalar::Boolean &&
          (!Size || P.Size == Size))
        Found.push_back(Passed);
    return Found;
  }

  bool isOpen(Value V) const {
    const Symbol *S = Host.Now.values().loneSymbol(V);
    return !V.isTracked() ||
           (S && S->Kind == Symbol::Opaque && V.Constant == 0);
  }

  /// Looks for `(n + k) / d` and `n / d + 1`.
  void findRounding(Value V) {
    engine::Values &Algebra = Host.Now.values();
    for (const engine::Term &T : Algebra.terms(V)) {
      const Symbol &S = Algebra.symbol(T.Symbol);
      if (S.Kind == Symbol::Choice) {
        findRounding(S.A);
        findRounding(S.B);
      } else if (S.Kind == Symbol::Operation && S.Op == ir::Opcode::Div &&
                 (S.A.Constant || V.Constant > 0)) {
        Unknowns InDivisor;
        collectUnknowns(Algebra, S.A, Host.RoundedUp);
        collectUnknowns(Algebra, S.B, InDivisor);
        std::erase_if(Host.RoundedUp, [&](int64_t Unknown) {
          return InDivisor.contains(Unknown);
        });
      }
    }
  }

  bool setShape(HostInputs &Given, const Choice &C) const {
    const engine::Launch &L = Host.L;
    Geometry &Shape = Given.Shape;
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      Word Blocks = L.Grid[Axis].isTracked()
                        ? Given.Numbers.evaluate(L.Grid[Axis])
                        : Word::of(C.Size);
      Word Threads = L.Block[Axis].isTracked()
                         ? Given.Numbers.evaluate(L.Block[Axis])
                         : Word::of(C.Block[Axis]);
      if (Blocks.has(Lost) || Threads.has(Lost) || Blocks.Number < 1 ||
          Blocks.Number > models::GridLimits[Axis] || Threads.Number < 1 ||
          Threads.Number > models::BlockLimits[Axis])
        return false;
      Shape.Grid[Axis] = Blocks.Number;
      Shape.Block[Axis] = Threads.Number;
      Shape.GridIsGuessed[Axis] = !L.Grid[Axis].isConstant();
      Given.HasChoices |=
          !L.Grid[Axis].isConstant() || !L.Block[Axis].isConstant();
    }
    Unknowns InBytes;
    collectUnknowns(Host.Now.values(), L.SharedBytes, InBytes);
    if (Word Bytes = Given.Numbers.evaluate(L.SharedBytes);
        !Bytes.has(Lost) && std::ranges::includes(Host.OfLaunch, InBytes)) {
      if (Bytes.Number < 0 || Bytes.Number > limits::SharedMemorySize)
        return false;
      Shape.SharedBytes = Bytes.Number;
      Shape.SharedBytesAreChosen = !L.SharedBytes.isConstant();
    }
    uint32_t Bound = Host.Kernel.kernel().F->MaxThreads;
    return Shape.threads() <= (Bound ? Bound : models::MostThreads);
  }

  HostSide Host;
};

} // namespace

std::unique_ptr<Caller> callerOf(const Code &Kernel, const engine::Launch &L,
                                 engine::ProgramPoint &Now) {
  return std::make_unique<HostCaller>(Kernel, L, Now);
}

} // namespace cudatidy::kernel
