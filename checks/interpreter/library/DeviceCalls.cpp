// Choosing, asking about and resetting a device.
#include "interpreter/library/Actions.h"

namespace cudatidy::engine::actions {

using models::Role;

Result setDevice(RowCall &C) {
  // Programs often take a negative number to mean the CPU.
  if (Value Number = C.argument(Role::Value);
      Number.isTracked() && !Number.isConstant())
    C.M.get<Assumptions>().add(C.M.values(), C.M.path(),
                               C.M.values().less(Value::of(-1), Number));
  Value Device = C.argument(Role::Value);
  C.forgetOutputs();
  C.M.get<Devices>().select(
      Device.isTracked() ? Device : C.M.values().unfollowed(false));
  return {};
}

Result waitForDevice(RowCall &C) {
  Value Current = C.M.resolve(C.M.get<Devices>().current());
  C.M.get<Timeline>().hostWaitsForDevice([&](const Work &W) {
    // The default streams of all devices go by one name.
    if (W.On.isDefault() || !Current.isConstant())
      return false;
    Value Its = C.M.region(W.On.Id).Device;
    return Its.isConstant() && Its != Current;
  });
  return {};
}

Result deviceAttribute(RowCall &C) {
  Value Kind = C.argument(Role::Kind);
  return C.give(Kind.isConstant() && llvm::isUInt<16>(Kind.Constant)
                    ? C.M.feature(Kind.Constant)
                    : C.M.values().fresh(),
                sizeof(int32_t));
}

Result setKernelAttribute(RowCall &C) {
  // cudaFuncAttributeMaxDynamicSharedMemorySize, and the driver's twin of it
  constexpr int64_t MaxDynamicShared = 8;
  if (Value Kind = C.argument(Role::Kind);
      !Kind.isConstant() || Kind.is(MaxDynamicShared))
    C.M.get<Devices>().raiseSharedLimit(
        C.Runner.calls().functionAt(C.argument(Role::Kernel)));
  return {};
}

static bool isLostInReset(const Region &R) {
  return !R.Variable && !R.Preexists && !R.IsSummary &&
         R.Owner != models::Family::CudaPool &&
         (R.Kind == Space::Device || R.Kind == Space::Managed ||
          R.Kind == Space::Pinned || R.Kind == Space::Event ||
          models::isStream(R.Kind));
}

Result resetDevice(RowCall &C) {
  Machine &M = C.M;
  M.get<Timeline>().hostWaitsForAll();
  Value Device = M.resolve(M.get<Devices>().current());
  llvm::SmallVector<RegionId> Made, Registered;
  M.get<Memory>().forEach([&](RegionId Id, const Object &O) {
    if (!O.Registered.is(0))
      Registered.push_back(Id);
    else if (!O.Freed.is(1) && isLostInReset(M.region(Id)))
      Made.push_back(Id);
  });
  for (RegionId Id : Made)
    if (M.resolve(M.region(Id).Device) == Device)
      markFreed(C, Id);
    else
      M.edit(Id).Freed = {};
  for (RegionId Id : Registered)
    M.edit(Id).Registered =
        M.get<Devices>().hasSwitched() ? Value() : Value::of(0);
  return {};
}

} // namespace cudatidy::engine::actions
