#include "check/Check.h"
#include "check/Wording.h"
#include "ordering/SelfWait.h"

using namespace cudatidy::engine;

namespace cudatidy {
namespace {

class StreamRaceCheck : public Check {
public:
  using Check::Check;

  void onRace(const Race &R, ProgramPoint &Now) override {
    if (!R.Later || R.Later->Kind == Work::Free ||
        R.Earlier->Kind == Work::Free)
      return;
    auto Verb = [](const Touch *T) { return T->Writes ? "writ" : "read"; };
    if (R.IsInGraph) {
      report(R.Later->At,
             describe(*R.Later) +
                 (R.LaterUse->Writes ? " writes " : " reads ") +
                 quoted(R.Block->Name, "memory") + " while " +
                 describe(*R.Earlier) + " may be " + Verb(R.EarlierUse) +
                 "ing it, as no path of the graph leads from one to the other",
             causeOf(R.Earlier->At))
          .note(R.Earlier->At, "the other node is added here")
          .advise("list that node among the dependencies of this one");
      return;
    }
    bool MixesWithDefault = R.Later->On.Kind == Stream::Legacy ||
                            R.Earlier->On.Kind == Stream::Legacy;
    std::string Here = streamOf(*R.Later, Now),
                There = streamOf(*R.Earlier, Now);
    // In a loop over streams, both are spelled alike.
    if (There == Here)
      There = "another stream";
    Report Made = report(
        R.Later->At,
        describe(*R.Later) + (R.LaterUse->Writes ? " writes " : " reads ") +
            quoted(R.Block->Name, "memory") + " in " + Here + " while " +
            describe(*R.Earlier) + " may still be " + Verb(R.EarlierUse) +
            "ing it in " + There,
        causeOf(R.Earlier->At));
    Made.note(R.Earlier->At,
              "the earlier work is queued here, and nothing orders the two");
    if (R.Block->Name.empty())
      Made.origin(R.Block);
    if (MixesWithDefault)
      Made.note(
          Now.region(std::min(R.Later->On.Id, R.Earlier->On.Id)).location(),
          "this stream is non-blocking, so it takes no turns with the default "
          "stream");
    Made.advise("use one stream for both, or record an event after the earlier "
                "work and wait for it with cudaStreamWaitEvent");
  }

  void onThreadRace(const ThreadRace &R, ProgramPoint &) override {
    report(R.Write, "two host threads copy different values to " +
                        quoted(R.Variable->Name, "") +
                        ", of which the device has only one, so a kernel may "
                        "read the other thread's")
        .note(R.Read.location(), "it is read here, on the device")
        .note(R.Started[0].location(), "one thread is started here")
        .note(R.Started[1].location(), "the other is started here")
        .advise("pass the values as an argument of the kernel, or hold a lock "
                "until the kernel has finished");
  }
};

} // namespace

const CheckDefinition checks::StreamRace = {
    {"cuda-stream-race", Level::Bug,
     "Two streams use the same memory, one writing it, with no order between "
     "them."},
    create<StreamRaceCheck>,
    nullptr,
    nullptr,
    judgeSelfWaits};

} // namespace cudatidy
