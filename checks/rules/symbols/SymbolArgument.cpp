#include "check/Check.h"
#include "check/Wording.h"

using namespace cudatidy::engine;

namespace cudatidy {
namespace {

class SymbolArgumentCheck : public Check {
public:
  using Check::Check;

  void onCall(const LibraryCall &C, ProgramPoint &) override {
    using enum models::Role;
    for (const LibraryCall::Argument &A : C.Arguments) {
      if ((A.Is != Symbol && A.Is != ToSymbol && A.Is != FromSymbol) ||
          !isNoSymbol(A))
        continue;
      report(C.At, C.Row->Name + " is given " + nameOf(A, "an address") +
                       ", which is not a device variable, and fails with "
                       "cudaErrorInvalidSymbol")
          .origin(A.Block->Name.empty() && A.Kind == Space::Stack ? nullptr
                                                                  : A.Block)
          .advise(advice(A));
    }
  }

private:
  static bool isNoSymbol(const Pointer &P) {
    if (P.Kind == Space::Shadow)
      return P.Offset.isConstant() && !P.Offset.is(0);
    // In a file that is not CUDA, a declaration loses its __device__.
    if (P.Block && P.Block->Variable &&
        (P.Kind == Space::Managed || !P.Block->IsDefined))
      return false;
    return P.Kind != Space::Unknown && P.Kind != Space::HostCode;
  }

  static llvm::StringRef advice(const Pointer &P) {
    if (P.Kind == Space::Shadow ||
        (P.Holds == Space::Shadow && P.Block->Name.empty()))
      return "pass the variable itself, with no '&' or cast; a part of it is "
             "chosen by the offset argument";
    if (P.Holds == Space::Shadow)
      return "pass the variable itself, or cast the pointer to 'const void *'";
    if (models::isDeviceMemory(P.Kind) || models::isDeviceMemory(P.Holds))
      return "for a device pointer, use cudaMemcpy";
    return "pass a __device__ or __constant__ variable itself, and not its "
           "name or a host variable";
  }
};

} // namespace

const CheckDefinition checks::SymbolArgument = {
    {"cuda-symbol-argument", Level::Bug,
     "Something other than a device variable is given where a symbol is "
     "expected."},
    create<SymbolArgumentCheck>};

} // namespace cudatidy
