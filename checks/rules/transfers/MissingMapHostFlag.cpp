#include "check/Check.h"
#include "check/Wording.h"

using namespace cudatidy::engine;

namespace cudatidy {
namespace {

class MissingMapHostFlagCheck : public Check {
public:
  using Check::Check;

  void onCall(const LibraryCall &C, ProgramPoint &Now) override {
    constexpr int64_t MapHost = 8;
    const Devices &Set = Now.get<Devices>();
    if (!Now.get<History>().isKnownInFull() || Set.mayHaveFlag(MapHost) ||
        !mapsMemory(C))
      return;
    Site Start = outermost(Set.firstUse());
    Report R = report(
        C.At,
        C.Row->Name +
            " maps host memory with no earlier "
            "cudaSetDeviceFlags(cudaDeviceMapHost); " +
            (Gpu.ImplicitMapHost
                 ? "current runtimes set the flag themselves, but with an old "
                   "toolkit, or in a "
                   "driver API context that lacks it, cudaHostGetDevicePointer "
                   "fails"
                 : "on this target cudaHostGetDevicePointer fails without it"),
        Start.module().Source);
    R.asRemark(Gpu.ImplicitMapHost);
    if (Set.flagsSetAt()) {
      R.advise("add cudaDeviceMapHost to these flags",
               Set.flagsSetAt().location());
      return;
    }
    const ir::Statement *First = nullptr;
    for (uint32_t Index = Start.At->Statement; Index; Index = First->Parent)
      First = &Start.function().Statements[Index - 1];
    R.advise("call cudaSetDeviceFlags(cudaDeviceMapHost) before the device is "
             "first used",
             First ? Start.module().locate(First->Begin) : Start.location());
    if (First)
      R.insertBefore(Start.module(), *First,
                     "cudaSetDeviceFlags(cudaDeviceMapHost);");
  }

private:
  static bool mapsMemory(const LibraryCall &C) {
    // cudaHostAllocMapped and cudaHostRegisterMapped
    constexpr int64_t Mapped = 2;
    const Pointer *Flags = C.find(models::Role::Flags);
    return C.Row->has(models::NeedsMapHost) &&
           (C.Row->Does == models::Action::MapPointer ||
            (Flags && Flags->Raw.isConstant() &&
             (Flags->Raw.Constant & Mapped)));
  }

  static Site outermost(Site S) {
    return S.In->Caller ? outermost(S.In->Caller) : S;
  }
};

} // namespace

const CheckDefinition checks::MissingMapHostFlag = {
    {"cuda-missing-map-host-flag", Level::Portability,
     "Mapped memory is used with no earlier "
     "cudaSetDeviceFlags(cudaDeviceMapHost)."},
    create<MissingMapHostFlagCheck>};

} // namespace cudatidy
