// Copies and fills: what they move, and whether the host waits for them.
#include "interpreter/library/Actions.h"

namespace cudatidy::engine::actions {

using models::Action;
using models::Role;

namespace {
struct Operands {
  Value To, From, Bytes, Height, ToPitch, FromPitch, Kind;
};
} // namespace

static Operands operandsOf(RowCall &C) {
  Machine &M = C.M;
  Values &V = M.values();
  Value One = Value::of(1);
  auto End = [&](Role Plain, Role Named) {
    return C.find(Named) ? V.add(onDevice(M, C.argument(Named)),
                                 C.argument(Role::Offset, Value::of(0)))
                         : C.argument(Plain);
  };
  auto Pitch = [&](Role InBytes, Role InElements) {
    return C.find(InElements)
               ? V.multiply(C.argument(InElements), C.argument(Role::Bytes))
               : C.argument(InBytes);
  };
  Operands O{End(Role::Destination, Role::ToSymbol),
             End(Role::Source, Role::FromSymbol),
             C.bytes(),
             C.argument(Role::Height, One),
             Pitch(Role::DestinationPitch, Role::DestinationLeading),
             Pitch(Role::SourcePitch, Role::SourceLeading),
             C.argument(Role::Kind)};
  // Rows with no gap between them are one run of bytes.
  if (O.Bytes.isTracked() && O.ToPitch == O.Bytes &&
      (O.FromPitch == O.Bytes || C.Row.Does == Action::Fill)) {
    O.Bytes = V.multiply(O.Bytes, std::exchange(O.Height, One));
    O.Bytes.CountsBytes |= C.find(Role::DestinationLeading).has_value();
  }
  return O;
}

static Transfer describe(RowCall &C, const Operands &O) {
  Machine &M = C.M;
  Transfer T{C.At, &C.Row};
  T.Bytes = M.resolve(O.Bytes);
  T.Height = O.Height;
  if (std::optional<size_t> Index = C.find(Role::Bytes))
    T.BytesText = C.textOf(*Index);
  auto Fill = [&](Transfer::End &E, Value Address, Value Pitch, Role Plain,
                  Role Named) {
    std::optional<size_t> Index = C.find(Plain) ? C.find(Plain) : C.find(Named);
    E.At = M.describe(Address);
    E.IsSymbol = C.find(Named).has_value();
    E.IsPresent = Index.has_value();
    if (Index) {
      E.At.Written = &C.Written[*Index];
      E.At.Text = C.textOf(*Index);
    }
    E.Extent = T.Bytes;
    if (O.Height.is(1) || !Pitch.isTracked() || !T.Bytes.isTracked())
      return;
    E.Pitch = Pitch;
    E.Extent = M.resolve(
        M.values().add(M.values().multiply(Pitch, O.Height.plus(-1)), T.Bytes));
  };
  Fill(T.To, O.To, O.ToPitch, Role::Destination, Role::ToSymbol);
  Fill(T.From, O.From, O.FromPitch, Role::Source, Role::FromSymbol);

  auto ByTrait = [&](models::Trait Host, models::Trait OnDevice) {
    return C.Row.has(Host)       ? Side::Host
           : C.Row.has(OnDevice) ? Side::Device
                                 : Side::Either;
  };
  T.To.Claimed = ByTrait(models::ToHost, models::ToDevice);
  T.From.Claimed = ByTrait(models::FromHost, models::FromDevice);
  // cudaMemcpyKind has the source's side in bit 1 and the destination's in bit
  // 0.
  if (Value Kind = M.resolve(O.Kind);
      Kind.isConstant() && llvm::isUInt<2>(Kind.Constant)) {
    T.To.Claimed = Kind.Constant & 1 ? Side::Device : Side::Host;
    T.From.Claimed = Kind.Constant & 2 ? Side::Device : Side::Host;
  }
  return T;
}

static void tellChecks(RowCall &C, const Transfer &T) {
  ModeTests &Modes = C.Runner.modes();
  RegionId Doubtful = 0;
  for (const Transfer::End *End : {&T.To, &T.From})
    if (RegionId Block = End->At.First;
        Modes.note({Block, End->At.Kind, End->Claimed}))
      Doubtful = Block;
  if (Doubtful)
    Modes.hold(Doubtful, [&M = C.M, T] { M.tell(&Listener::onTransfer, T); });
  else
    C.M.tell(&Listener::onTransfer, T);
}

/// An end with no pointer is an array, or the value of a fill.
static bool isOnDevice(const Transfer::End &E) {
  return !E.IsPresent || models::isDeviceMemory(E.At.Kind);
}

static bool mayBePageable(const Transfer::End &E) {
  return E.IsPresent &&
         (models::isPageable(E.At.Kind) ||
          (E.At.Kind == Space::Unknown && E.Claimed != Side::Device));
}

/// Where it is not known, the host is taken to wait, which warns of nothing.
static bool hostWaits(const Transfer &T) {
  if (T.Row->has(models::Blocks))
    return true;
  if (!T.Row->has(models::Async))
    return !isOnDevice(T.To) || !isOnDevice(T.From);
  if (!T.From.IsPresent)
    return false;
  bool ToDevice = isOnDevice(T.To) ||
                  (T.To.At.Kind == Space::Unknown && !mayBePageable(T.To));
  if (mayBePageable(T.To) || mayBePageable(T.From))
    return !ToDevice;
  return models::isPageLocked(T.To.At.Kind) &&
         models::isPageLocked(T.From.At.Kind);
}

/// Of rows whose width or pitch is not a known number, only the first is sure.
static void touch(RowCall &C, const Transfer &T, const Transfer::End &E) {
  bool Writes = &E == &T.To;
  if (E.Pitch.isConstant() && T.Bytes.isConstant() && 0 < T.Bytes.Constant &&
      T.Bytes.Constant <= E.Pitch.Constant)
    C.Runner.queue().add({E.At.Id, E.At.Offset, E.Extent, E.Pitch.Constant,
                          T.Bytes.Constant, Writes, false, false, C.At},
                         E.At);
  else
    C.Runner.queue().touch(E.At, T.Bytes, Writes, C.At);
}

Result transfer(RowCall &C) {
  Machine &M = C.M;
  WorkQueue &Queue = C.Runner.queue();
  Operands O = operandsOf(C);
  M.forEachSpace(O.To, M.state().Path, [&] {
    M.forEachSpace(O.From, M.state().Path,
                   [&] { tellChecks(C, describe(C, O)); });
  });
  Transfer T = describe(C, O);
  if (T.To.Claimed == Side::Host)
    C.Runner.leaks().reclaim(O.From);
  if (T.From.IsPresent && O.Height.is(1))
    M.memory().copy(O.To, O.From, T.Bytes);
  else
    M.memory().forget(O.To, O.Height.is(1) ? T.Bytes : Value());

  StreamArgument On = C.stream();
  bool IsCaptured = C.Runner.graphs().mayCapture(On);
  // A pageable source is staged, and past this size that waits for the stream.
  constexpr int64_t LargestStaged = 64 << 10;
  if (!IsCaptured && mayBePageable(T.From) && T.Bytes.isConstant() &&
      T.Bytes.Constant > LargestStaged)
    M.get<Timeline>().hostWaitsForStream(On.Is);

  if (const Capture *In = C.Runner.graphs().captureOf(On.Handle))
    for (const Pointer &End : {T.To.At, T.From.At})
      if (auto &Used = C.Runner.graphs()[In->Graph].Pageable;
          End.Id && models::isPageable(End.Kind) && !End.Block->Preexists &&
          Used.size() < limits::TouchesInWork)
        Used.emplace_back(End.Id, C.At);

  bool Fills = C.Row.Does == Action::Fill;
  Queue.begin(Fills ? Work::Fill : Work::Copy, C.Row.Name, C.At, On).Content =
      Fills ? C.argument(Role::Value) : M.values().subtract(O.From, O.To);
  touch(C, T, T.To);
  if (!mayBePageable(T.From))
    touch(C, T, T.From);
  Queue.finish();
  if (IsCaptured && C.Row.has(models::Async))
    return {};
  if (hostWaits(T))
    Queue.waitForStream(On, C.At, C.Row.Name);
  if (C.Row.has(models::OldThrustReturnsEarly) &&
      T.To.At.Kind == Space::Pinned && isOnDevice(T.From)) {
    Queue.begin(Work::Copy, C.Row.Name, C.At, On).OnOldThrustOnly = true;
    touch(C, T, T.To);
    Queue.finish();
  }
  return {};
}

Result onCallingSide(RowCall &C) {
  Machine &M = C.M;
  Value Size = C.bytes();
  for (auto [Index, R] : llvm::enumerate(C.roles())) {
    if (R == Role::Read || R == Role::Source || R == Role::Consume)
      C.use(Index, Size, false);
    if (R == Role::Write || R == Role::Update || R == Role::Destination)
      C.use(Index, Size, true);
    uint32_t Extent = C.Written[Index].Extent;
    if (R == Role::Write || R == Role::Update || R == Role::MayWrite ||
        R == Role::Consume)
      M.memory().forget(C.Arguments[Index], Extent && !Size.isConstant()
                                                ? Value::of(Extent)
                                                : Size);
  }
  Value To = C.argument(Role::Destination);
  if (C.Row.Does == Action::Touch)
    return C.Row.has(models::ReadsInput) ? M.values().input()
                                         : M.values().unfollowed(false);
  if (C.Row.Does == Action::MoveBytes)
    M.memory().copy(To, C.argument(Role::Source), Size);
  else if (C.Row.has(models::Zeroes) || C.argument(Role::Value).is(0))
    M.memory().zero(To, Size);
  else
    M.memory().forget(To, Size);
  return To;
}

} // namespace cudatidy::engine::actions
