#include "check/Check.h"
#include "check/Wording.h"

using namespace cudatidy::engine;

namespace cudatidy {
namespace {

class DivergentConstantAccessCheck : public Check {
public:
  using Check::Check;

  void onAccess(const Access &A, ProgramPoint &) override {
    if (A.Diverges && A.Target.Block->Variable)
      report(A.At,
             "the threads of a warp read " +
                 quoted(A.Target.Block->Name, "constant memory") +
                 " at different addresses, which are served one after another",
             causeOf(*A.Target.Block))
          .origin(A.Target.Block)
          .advise("keep it in __device__ or __shared__ memory, or index it the "
                  "same way in every thread");
  }
};

} // namespace

const CheckDefinition checks::DivergentConstantAccess = {
    {"cuda-divergent-constant-access", Level::Advice,
     "__constant__ memory is indexed by thread, so a warp reads it one address "
     "at a time."},
    create<DivergentConstantAccessCheck>};

} // namespace cudatidy
