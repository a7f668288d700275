#include "check/Check.h"
#include "check/Wording.h"

using namespace cudatidy::engine;

namespace cudatidy {
namespace {

class HostRegistrationCheck : public Check {
public:
  using Check::Check;

  void onCall(const LibraryCall &C, ProgramPoint &Now) override {
    using enum models::Action;
    const Pointer *P = C.find(models::Role::Pointer),
                  *Flags = C.find(models::Role::Flags);
    if (!P)
      return;
    bool IsPageable = models::isPageable(P->Kind),
         IsDevices = models::isDeviceMemory(P->Kind);
    if (C.Row->Does == MapPointer && Flags && Flags->Raw.isConstant() &&
        !Flags->Raw.is(0))
      report(C.At, C.Row->Name + " fails unless its flags are 0")
          .advise("pass 0");
    else if (C.Row->Does == MapPointer &&
             (IsDevices || P->Kind == Space::Managed))
      reportKind(C, *P).advise("kernels can use this pointer as it is");
    else if (C.Row->Does == MapPointer && IsPageable &&
             !Now.deviceHas(Feature::PageableMemoryAccess)
                  .value_or(Gpu.PageableMemoryAccess))
      reportKind(C, *P).advise("allocate it with cudaHostAlloc, or call "
                               "cudaHostRegister on it first");
    else if (C.Row->Does == Register &&
             (IsDevices || models::isPageLocked(P->Kind)))
      reportKind(C, *P)
          .note(P->RegisteredAt, "it is registered here")
          .advise("register only pageable host memory, and only once");
    else if (C.Row->Does == Unregister &&
             Now.values().bounds(P->IntoRegistration).Min > 0)
      report(C.At, C.Row->Name + " fails, because " + nameOf(*P) +
                       " points into the middle of what was registered")
          .note(P->RegisteredAt, "it is registered here")
          .advise("pass the pointer that cudaHostRegister was given");
    else if (C.Row->Does == Unregister &&
             (IsPageable || IsDevices || P->Kind == Space::Pinned))
      reportKind(C, *P).advise(P->Kind == Space::Pinned
                                   ? "release it with cudaFreeHost"
                                   : "unregister only what cudaHostRegister "
                                     "was given, and only once");
  }

private:
  Report reportKind(const LibraryCall &C, const Pointer &P) {
    return report(C.At,
                  C.Row->Name + " fails, because " + nameOf(P) + " points to " +
                      describe(P.Kind) +
                      (models::isPageable(P.Kind) ? ", which is not registered"
                                                  : ""),
                  causeOf(*P.Block))
        .origin(P.Block);
  }
};

} // namespace

const CheckDefinition checks::HostRegistration = {
    {"cuda-host-registration", Level::Bug,
     "Memory of the wrong kind is registered, unregistered or given a device "
     "alias."},
    create<HostRegistrationCheck>};

} // namespace cudatidy
