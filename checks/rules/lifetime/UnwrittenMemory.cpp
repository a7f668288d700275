#include "check/Check.h"
#include "check/Wording.h"

namespace cudatidy {

using namespace engine;

namespace {

class UnwrittenMemoryCheck : public Check {
public:
  using Check::Check;

  void onAccess(const Access &A, ProgramPoint &) override {
    if (!A.Launched || !A.IsCertain || !A.ReadsUnwritten)
      return;
    report(placeOf(A),
           describe(*A.During) + " reads " + nameOf(A) +
               ", which nothing has written; its result depends on what the "
               "memory held before",
           causeOf(*A.Target.Block))
        .note(A.At.location() == placeOf(A).location() ? Location()
                                                       : A.At.location(),
              "it is read here, on the device")
        .origin(A.Target.Block)
        .advise("fill it first, with cudaMemset or a copy: cudaMalloc does not "
                "clear memory");
  }
};

} // namespace

const CheckDefinition checks::UnwrittenMemory = {
    {"cuda-unwritten-memory", Level::Bug,
     "A kernel reads device memory before anything has written it.",
     /*RestsOnAbsence=*/true},
    create<UnwrittenMemoryCheck>};

} // namespace cudatidy
