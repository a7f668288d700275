#include "check/Check.h"
#include "check/Wording.h"
#include "ordering/WaitInsertion.h"

using namespace cudatidy::engine;

namespace cudatidy {
namespace {

class UnsynchronizedHostAccessCheck : public Check {
public:
  using Check::Check;

  void onRace(const Race &R, ProgramPoint &Now) override {
    if (!R.ByHost)
      return;
    const Access &A = *R.ByHost;
    const Work &W = *R.Earlier;

    constexpr uint32_t FirstThrustThatWaits = 100803;
    uint32_t Thrust = W.At.module().ThrustVersion;
    bool IsOldCodeOnNewThrust =
        W.OnOldThrustOnly && (Thrust == 0 || Thrust >= FirstThrustThatWaits);
    if (IsOldCodeOnNewThrust &&
        !R.Block->Allocator.ends_with("experimental::pinned_allocator"))
      return;

    std::string Doing =
        W.Kind != Work::Copy
            ? describe(W) + " may still be " +
                  (R.EarlierUse->Writes ? "writing" : "reading") + " it"
            : std::string("a copy ") +
                  (R.EarlierUse->Writes ? "into" : "from") +
                  " it may still be running";
    Report Made =
        report(A.At,
               nameOf(A) + " " + verbOf(A) + " while " + Doing +
                   (IsOldCodeOnNewThrust ? ", with a Thrust before 1.8.3" : ""),
               causeOf(W.At));
    Made.asRemark(IsOldCodeOnNewThrust)
        .note(W.At, describe(W) + " is queued on " + streamOf(W, Now) +
                        " here, and does not wait");
    if (A.Target.RegisteredAt)
      Made.note(A.Target.RegisteredAt, "the memory is pinned here");
    else
      Made.origin(R.Block);
    adviseWait(Made, W, A.At);
  }

  void onAccess(const Access &A, ProgramPoint &Now) override {
    if (!A.BesideKernel || A.Target.MayBeAttached ||
        Now.deviceHas(Feature::ConcurrentManagedAccess)
            .value_or(Gpu.ConcurrentManagedAccess))
      return;
    const Work &W = *A.BesideKernel;
    Report Made = report(A.At,
                         "managed memory " + nameOf(A) + " " + verbOf(A) +
                             " while " + describe(W) +
                             " may be running, which crashes on a device "
                             "without concurrent managed access",
                         causeOf(W.At));
    Made.note(W.At, "it is launched here").origin(A.Target.Block);
    adviseWait(Made, W, A.At);
  }
};

} // namespace

const CheckDefinition checks::UnsynchronizedHostAccess = {
    {"cuda-unsynchronized-host-access", Level::Bug,
     "The host uses pinned, mapped or managed memory while a copy or kernel "
     "that conflicts with it may still run."},
    create<UnsynchronizedHostAccessCheck>};

} // namespace cudatidy
