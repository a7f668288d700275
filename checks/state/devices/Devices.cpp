#include "state/devices/Devices.h"
#include "symbolic/Print.h"

namespace cudatidy::engine {

void Devices::select(Value Device) {
  HasSwitched |= FirstUse && Device != Current;
  Current = Device;
}

void Devices::setFlags(Value To, Site At) {
  Flags |= To.isConstant() ? To.Constant : ~0;
  FlagsSetAt = At;
}

void Devices::raiseSharedLimit(const Routine *Kernel) {
  if (!llvm::is_contained(WithMoreShared, Kernel))
    WithMoreShared.push_back(Kernel);
}

bool Devices::mayHaveRaisedSharedLimit(const Routine *Kernel) const {
  // Each module has its own copy of a template's instantiation.
  auto SymbolOf = [](const Routine *R) { return R->M->text(R->F->Symbol); };
  return llvm::any_of(WithMoreShared, [&](const Routine *Raised) {
    return !Raised || !Kernel || SymbolOf(Raised) == SymbolOf(Kernel);
  });
}

void Devices::join(const Join &J, const Devices &Other) {
  Current = J.select(Current, Other.Current);
  HasSwitched |= Other.HasSwitched;
  MayHavePeerAccess |= Other.MayHavePeerAccess;
  Flags |= Other.Flags;
  noteUse(Other.FirstUse);
  FlagsSetAt = FlagsSetAt ? FlagsSetAt : Other.FlagsSetAt;
  for (const Routine *Kernel : Other.WithMoreShared)
    raiseSharedLimit(Kernel);
}

void Devices::widen(Widening &W, const Devices &Previous, const Devices *) {
  if (Current != Previous.Current)
    select(W.Blocks.values().unfollowed(false));
}

void Devices::forget(Regions &Blocks, const Havoc &H) {
  MayHavePeerAccess |= H.MaySetDevice;
  if (H.MaySetDevice)
    select(Blocks.values().unfollowed(false));
}

void Devices::print(Regions &Blocks, llvm::raw_ostream &Out) const {
  Out << "device: " << toText(Blocks.values(), Current) << ", flags " << Flags
      << (HasSwitched ? ", one of several\n" : "\n");
}

} // namespace cudatidy::engine
