#include "check/Check.h"
#include "check/Wording.h"

using namespace cudatidy::engine;

namespace cudatidy {
namespace {

class DeviceSymbolOnHostCheck : public Check {
public:
  using Check::Check;

  void onAccess(const Access &A, ProgramPoint &) override {
    const Region *Symbol = shadowIn(A.Target);
    // The host's copy of a constant has the right value.
    if (!Symbol || (!A.During && (Symbol->IsReadOnly || Symbol->IsMirrored)))
      return;
    if (A.During) {
      report(placeOf(A),
             describe(*A.During) + " is given the host's address of " +
                 named(*Symbol) + ", and fails with an illegal address",
             causeOf(*Symbol))
          .origin(Symbol)
          .advise(adviceForPointer(*Symbol, A.During->Kind == Work::Library));
      return;
    }
    report(A.At,
           named(*Symbol) + " " + verbOf(A) +
               " in host code, which has its own copy; " +
               (A.Writes ? "the device will not see the value"
                         : "this is not the device's value"),
           causeOf(*Symbol))
        .origin(Symbol)
        .advise(A.Writes ? "set it with cudaMemcpyToSymbol"
                         : "read it with cudaMemcpyFromSymbol");
  }

  void onTransfer(const Transfer &T, ProgramPoint &Now) override {
    for (auto [End, Other] :
         {std::pair(&T.To, &T.From), std::pair(&T.From, &T.To)}) {
      const Region *Symbol = shadowIn(End->At);
      if (!Symbol || ((Symbol->IsReadOnly || Symbol->IsMirrored) &&
                      End->Claimed != Side::Device))
        continue;
      // The program keeps the two copies in step itself, and that works.
      if (!Other->IsSymbol || Other->At.Block != &Now.region(Symbol->Twin))
        reportArgument(T.At, *T.Row, *Symbol);
    }
  }

  void onCall(const LibraryCall &C, ProgramPoint &) override {
    const Pointer *P = C.find(models::Role::Pointer);
    if (const Region *Symbol = P ? shadowIn(*P) : nullptr;
        Symbol && C.Row->Does == models::Action::Release)
      reportArgument(C.At, *C.Row, *Symbol);
  }

private:
  static const Region *shadowIn(const Pointer &P) {
    return P.Kind == Space::Shadow ? P.Block : nullptr;
  }

  static std::string named(const Region &Symbol) {
    return (Symbol.Variable == ir::Storage::Constant ? "__constant__ variable "
                                                     : "__device__ variable ") +
           quoted(Symbol.Name, "");
  }

  static std::string adviceForPointer(const Region &Symbol, bool IsAlgorithm) {
    std::string Advice =
        "get its device address with cudaGetSymbolAddress(&pointer, " +
        Symbol.Name.str() + ")";
    if (Symbol.Variable == ir::Storage::Constant && IsAlgorithm)
      Advice += ", or index " + quoted(Symbol.Name, "it") +
                " in the functor, over a thrust::counting_iterator";
    return Advice;
  }

  void reportArgument(Site At, const models::Function &Row,
                      const Region &Symbol) {
    report(At,
           callName(Row.Name) + " is given the host's address of " +
               named(Symbol) + ", and never reaches the variable on the device",
           causeOf(Symbol))
        .origin(&Symbol)
        .advise(adviceForPointer(Symbol, Row.has(models::NoStatus)) +
                (Row.Does == models::Action::Copy
                     ? ", or use cudaMemcpyToSymbol or cudaMemcpyFromSymbol"
                     : ""));
  }
};

} // namespace

const CheckDefinition checks::DeviceSymbolOnHost = {
    {"cuda-device-symbol-on-host", Level::Bug,
     "Host code uses a __device__ or __constant__ variable, or its address, "
     "directly."},
    create<DeviceSymbolOnHostCheck>};

} // namespace cudatidy
