#include "check/Check.h"
#include "check/Wording.h"

using namespace cudatidy::engine;

namespace cudatidy {
namespace {

class HostPointerOnDeviceCheck : public Check {
public:
  using Check::Check;

  void onAccess(const Access &A, ProgramPoint &Now) override {
    if (!A.During)
      return;
    if (A.Target.Kind == Space::HostCode)
      return reportCode(A);
    std::optional<bool> Tested = Now.deviceHas(Feature::PageableMemoryAccess);
    if (!models::isPageable(A.Target.Kind) || Tested == true)
      return;
    bool Works = Tested.value_or(Gpu.PageableMemoryAccess);
    std::string Name = nameOf(A);
    Report R = report(
        placeOf(A),
        describe(*A.During) +
            (A.Writes ? " writes through " : " reads through ") + Name +
            ", which points to " + describe(A.Target.Kind) +
            (Works ? "; this fails on a device without pageable memory access"
                   : ", and fails with an illegal address"),
        causeOf(*A.Target.Block));
    if (A.At.location() != placeOf(A).location())
      R.note(A.At.location(), nameOf(A.Target, "the pointer") +
                                  " is followed here, on the device");
    R.asRemark(Works).origin(A.Target.Block).advise(advice(A));
  }

private:
  static bool isArgument(const Access &A) {
    return !A.Launched ||
           llvm::any_of(A.Launched->Arguments, [&](const Pointer &P) {
             return P.Block == A.Target.Block;
           });
  }

  static llvm::StringRef advice(const Access &A) {
    if (A.Target.Text == "this")
      return "'this' is a host object: copy the members into local variables "
             "and capture those, or capture *this";
    if (isArgument(A))
      return A.Target.Kind == Space::Heap
                 ? "pass memory from cudaMalloc, cudaMallocManaged or "
                   "cudaMallocHost"
                 : "pass it by value, or copy it to memory from cudaMalloc";
    return "copying an object to the device does not copy what it points to: "
           "allocate that with "
           "cudaMallocManaged, or copy it too and store its device address";
  }

  void reportCode(const Access &A) {
    bool IsCall = A.Purpose == Access::Call;
    report(placeOf(A),
           describe(*A.During) +
               (IsCall ? " calls " + nameOf(A.Target, "a pointer") +
                             ", which holds a host function's address"
                       : " uses the virtual table of an object that was built "
                         "on the host") +
               ", and fails",
           causeOf(*A.Target.Block))
        .note(A.At.location(), IsCall ? "it is called here, on the device"
                                      : "the table is read here, on the device")
        .origin(A.Target.Block)
        .advise(IsCall ? "pass a functor, or take the address in device code"
                       : "construct the object in device code, or do without "
                         "virtual functions and virtual bases");
  }
};

} // namespace

const CheckDefinition checks::HostPointerOnDevice = {
    {"cuda-host-pointer-on-device", Level::Bug,
     "Device code follows a pointer to pageable host memory, or to host code."},
    create<HostPointerOnDeviceCheck>};

} // namespace cudatidy
