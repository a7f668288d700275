#include "check/Check.h"
#include "check/Wording.h"

using namespace cudatidy::engine;

namespace cudatidy {
namespace {

class MemcpyDirectionCheck : public Check {
public:
  using Check::Check;

  void onTransfer(const Transfer &T, ProgramPoint &Now) override {
    // The runtime looks at nothing else in an empty copy.
    if (T.Bytes.is(0))
      return;
    bool ReachesPageable = Now.deviceHas(Feature::PageableMemoryAccess)
                               .value_or(Gpu.PageableMemoryAccess);
    for (auto [End, Other] :
         {std::pair(&T.To, &T.From), std::pair(&T.From, &T.To)}) {
      bool IsHostAsDevice = End->Claimed == Side::Device &&
                            models::isPageable(End->At.Kind) &&
                            !ReachesPageable;
      bool IsDeviceAsHost =
          End->Claimed == Side::Host && models::isDeviceMemory(End->At.Kind);
      if (!IsHostAsDevice && !IsDeviceAsHost)
        continue;
      // Between memories that the device can reach, the runtime ignores the
      // kind.
      bool Fails = IsHostAsDevice || End->IsSymbol ||
                   (models::isPageable(Other->At.Kind) &&
                    Other->Claimed == Side::Device);
      if (!Fails && Other->At.Kind == Space::Unknown)
        continue;
      report(T.At, T.Row->Name + " takes its " +
                       (End == &T.To ? "destination " : "source ") +
                       nameOf(End->At, "pointer") + " to be on the " +
                       (IsHostAsDevice ? "device" : "host") +
                       ", but it points to " + describe(End->At.Kind) +
                       (Fails ? "; the call fails with cudaErrorInvalidValue"
                              : "; the runtime documents this as undefined"))
          .asRemark(!Fails)
          .origin(End->At.Block)
          .advise(advice(T));
      return;
    }
  }

private:
  static std::string advice(const Transfer &T) {
    if (T.Row->Does == models::Action::Fill)
      return "for host memory, use memset";
    if (!T.Row->has(models::Role::Kind) || T.Row->has(models::NoStatus))
      return "pass memory that is on the side which the call expects";
    if (T.To.At.Kind == Space::Unknown || T.From.At.Kind == Space::Unknown)
      return "use cudaMemcpyDefault, which goes by the pointers";
    auto SideOf = [](const Transfer::End &E) {
      return models::isDeviceMemory(E.At.Kind) ? "Device" : "Host";
    };
    return std::string("use cudaMemcpy") + SideOf(T.From) + "To" +
           SideOf(T.To) +
           " or cudaMemcpyDefault, if the arguments are in the right order: "
           "destination first";
  }
};

} // namespace

const CheckDefinition checks::MemcpyDirection = {
    {"cuda-memcpy-direction", Level::Bug,
     "A copy's kind, or a memset, contradicts where its pointers point."},
    create<MemcpyDirectionCheck>};

} // namespace cudatidy
