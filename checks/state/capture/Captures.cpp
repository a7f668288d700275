#include "state/capture/Captures.h"
#include "symbolic/Print.h"

namespace cudatidy::engine {

const Capture *Captures::find(Conditions &Logic, Condition Path,
                              Value Handle) const {
  const Capture *Found = llvm::find_if(Active, [&](const Capture &C) {
    return Handle.isTracked() && C.Handle == Handle && C.isSureOn(Logic, Path);
  });
  return Found == Active.end() ? nullptr : Found;
}

bool Captures::mayHold(Conditions &Logic, Condition Path, Value Handle,
                       Stream On) const {
  return On.Kind != Stream::Legacy &&
         llvm::any_of(Active, [&](const Capture &C) {
           bool MayBeSame =
               C.Handle == Handle || !On.Id || !C.On.Id || C.On.mayBe(On);
           return (MayBeSame || C.MayHaveEnded) &&
                  Logic.both(C.When, Path) != Never;
         });
}

void Captures::leave(Value Handle) {
  llvm::erase_if(Active, [&](const Capture &C) { return C.Handle == Handle; });
}

void Captures::end(RegionId Graph) {
  llvm::erase_if(Active,
                 [&](const Capture &C) { return !Graph || C.Graph == Graph; });
}

void Captures::doubt() {
  for (Capture &C : Active)
    C.MayHaveEnded = true;
}

void Captures::join(const Join &J, const Captures &Other) {
  Conditions &Logic = J.logic();
  ThreadMode = J.select(ThreadMode, Other.ThreadMode);
  GraphLaunches = std::max(GraphLaunches, Other.GraphLaunches);
  for (Capture &C : Active)
    C.When = Logic.both(C.When, J.MyPath);
  for (Capture C : Other.Active) {
    C.When = Logic.both(C.When, J.OtherPath);
    Capture *Twin = llvm::find_if(Active, [&](const Capture &Mine) {
      return Mine.Handle == C.Handle && Mine.Graph == C.Graph;
    });
    if (Twin == Active.end()) {
      Active.push_back(C);
    } else {
      Twin->When = Logic.either(Twin->When, C.When);
      Twin->MayHaveEnded |= C.MayHaveEnded;
    }
  }
  llvm::erase_if(Active, [](const Capture &C) { return C.When == Never; });
}

void Captures::widen(Widening &W, const Captures &Previous, const Captures *) {
  if (ThreadMode != Previous.ThreadMode)
    ThreadMode = W.Blocks.values().fresh();
}

void Captures::print(Regions &Blocks, llvm::raw_ostream &Out) const {
  for (const Capture &C : Active)
    Out << "capture: " << toText(Blocks.values(), C.Handle) << " into &"
        << C.Graph << " when " << toText(Blocks.values(), C.When)
        << (C.MayHaveEnded ? ", may have ended\n" : "\n");
}

} // namespace cudatidy::engine
