// Copies and fills: what they move, and whether the host waits for them.
#include "interpreter/Library.h"

namespace cudatidy::engine {

using models::Action;

Library::Operands Library::copyOperands() {
  Value One = Value::of(1);
  if (Row.Does == Action::Copy3D) {
    // Fields of cudaMemcpy3DParms. Its positions and its units vary, so only
    // the pointers and the kind are used.
    constexpr int64_t SourcePointer = 32, DestinationPointer = 96, Kind = 152;
    Value Parameters = argument(Role::Pointer);
    auto Anywhere = [&](int64_t Field) {
      Value Base = M.load(Parameters.plus(Field), 8);
      return Base.is(0) ? Value() : M.Algebra.add(Base, M.Algebra.fresh());
    };
    return {Anywhere(DestinationPointer),
            Anywhere(SourcePointer),
            {},
            One,
            {},
            {},
            M.load(Parameters.plus(Kind), 4)};
  }
  auto End = [&](Role Plain, Role Named) {
    return find(Named) ? M.Algebra.add(onDevice(argument(Named)),
                                       argument(Role::Offset, Value::of(0)))
                       : argument(Plain);
  };
  return {End(Role::Destination, Role::ToSymbol),
          End(Role::Source, Role::FromSymbol),
          bytes(),
          argument(Role::Height, One),
          argument(Role::DestinationPitch),
          argument(Role::SourcePitch),
          argument(Role::Kind)};
}

Transfer Library::describe(const Operands &O) {
  Transfer T{At, &Row};
  T.Bytes = M.resolve(O.Bytes);
  if (std::optional<size_t> Index = find(Role::Bytes))
    T.BytesText = At.module().text(Written[*Index].Text);
  auto Fill = [&](Transfer::End &E, Value Address, Value Pitch, Role Plain,
                  Role Named) {
    std::optional<size_t> Index = find(Plain) ? find(Plain) : find(Named);
    E.At = M.describe(Address);
    E.IsSymbol = find(Named).has_value();
    E.IsPresent = Index || (Row.Does == Action::Copy3D && Address.isTracked());
    if (Index) {
      E.At.Written = &Written[*Index];
      E.At.Text = At.module().text(Written[*Index].Text);
    }
    E.Extent = T.Bytes;
    if (!O.Height.is(1) && Pitch.isTracked() && T.Bytes.isTracked())
      E.Extent = M.resolve(
          M.Algebra.add(M.Algebra.multiply(Pitch, O.Height.plus(-1)), T.Bytes));
  };
  Fill(T.To, O.To, O.ToPitch, Role::Destination, Role::ToSymbol);
  Fill(T.From, O.From, O.FromPitch, Role::Source, Role::FromSymbol);

  auto ByTrait = [&](models::Trait Host, models::Trait OnDevice) {
    return Row.has(Host)       ? Side::Host
           : Row.has(OnDevice) ? Side::Device
                               : Side::Either;
  };
  T.To.Claimed = ByTrait(models::ToHost, models::ToDevice);
  T.From.Claimed = ByTrait(models::FromHost, models::FromDevice);
  // cudaMemcpyKind has the source's side in bit 1 and the destination's in bit
  // 0.
  if (Value Kind = M.resolve(O.Kind);
      Kind.isConstant() && Kind.Constant >= 0 && Kind.Constant < 4) {
    T.To.Claimed = Kind.Constant & 1 ? Side::Device : Side::Host;
    T.From.Claimed = Kind.Constant & 2 ? Side::Device : Side::Host;
  }
  return T;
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

void Library::transfer() {
  Operands O = copyOperands();
  M.forEachSpace(O.To, M.Now.Path, [&] {
    M.forEachSpace(O.From, M.Now.Path,
                   [&] { M.tell(&Listener::onTransfer, describe(O)); });
  });
  Transfer T = describe(O);
  for (const Transfer::End *End : {&T.To, &T.From})
    Gpu.Modes.noteUse(End->At.Id, End->At.Kind, End->Claimed, At);
  if (T.From.IsPresent && O.Height.is(1))
    M.copy(O.To, O.From, T.Bytes);
  else
    M.forget(O.To, O.Height.is(1) ? T.Bytes : Value());

  StreamArgument On = stream();
  bool IsCaptured = Gpu.mayBeCaptured(On);
  // A pageable source is staged, and past this size that waits for the stream.
  constexpr int64_t LargestStaged = 64 << 10;
  if (!IsCaptured && mayBePageable(T.From) && T.Bytes.isConstant() &&
      T.Bytes.Constant > LargestStaged)
    M.Now.Queued.hostWaitsForStream(On.Is);
  Work &W = Gpu.begin(Row.Does == Action::Fill ? Work::Fill : Work::Copy,
                      Row.Name, At, On);
  W.Content = Row.Does == Action::Fill ? argument(Role::Value)
                                       : M.Algebra.subtract(O.From, O.To);
  Gpu.touch(T.To.At, T.Bytes, true, At);
  if (!mayBePageable(T.From))
    Gpu.touch(T.From.At, T.Bytes, false, At);
  Gpu.finish();
  if (IsCaptured && Row.has(models::Async))
    return;
  if (hostWaits(T))
    Gpu.waitForStream(On, At, Row.Name);

  if (Row.has(models::OldThrustReturnsEarly) && T.To.At.Kind == Space::Pinned &&
      isOnDevice(T.From)) {
    Gpu.begin(Work::Copy, Row.Name, At, On).OnOldThrustOnly = true;
    Gpu.touch(T.To.At, T.Bytes, true, At);
    Gpu.finish();
  }
}

Value Library::onCallingSide() {
  Value Size = bytes();
  for (size_t I = 0; I < std::min(Row.Roles.size(), Arguments.size()); ++I) {
    Role R = Row.Roles[I];
    if (R == Role::Read || R == Role::Source)
      use(I, Size, false);
    if (R == Role::Write || R == Role::Update || R == Role::Destination)
      use(I, Size, true);
    if (R == Role::Write || R == Role::Update)
      M.forget(Arguments[I], Written[I].Extent && !Size.isConstant()
                                 ? Value::of(Written[I].Extent)
                                 : Size);
  }
  Value To = argument(Role::Destination);
  if (Row.Does == Action::MoveBytes)
    M.copy(To, argument(Role::Source), Size);
  else if (Row.Does == Action::SetBytes &&
           (Row.has(models::Zeroes) || argument(Role::Value).is(0)))
    M.zero(To, Size);
  else if (Row.Does == Action::SetBytes)
    M.forget(To, Size);
  return Row.Does == Action::Touch ? M.Algebra.unfollowed(false) : To;
}

} // namespace cudatidy::engine
