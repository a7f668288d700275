#include "check/Check.h"
#include "check/Wording.h"
#include "lifetime/DanglingMembers.h"
#include "program/Slots.h"

using namespace cudatidy::engine;

namespace cudatidy {
namespace {

class UseAfterFreeCheck : public Check {
public:
  using Check::Check;

  void onRun(ProgramPoint *) override { Members.clear(); }
  void onMemberStore(const MemberStore &S, ProgramPoint &) override {
    Members.noteStore(S);
  }

  void onUnfollowedCall(const Site &, ProgramPoint &) override {
    Members.noteWork();
  }

  void onReturn(const Return &R, ProgramPoint &Now) override {
    for (const DanglingMembers::Dangling &D : Members.leftBy(R, Now))
      report(D.FreedAt,
             quoted(nameOf(*D.Member), "") +
                 " is freed before any use, and is left dangling when " +
                 quoted(R.From->Code->M->text(R.From->Code->F->Name), "") +
                 " returns, for other functions to read")
          .note(D.At, "it is set here")
          .advise("keep the memory for as long as the member points to it");
  }

  void onAccess(const Access &A, ProgramPoint &) override {
    if (!A.During)
      Members.noteUse(A.Target.First);
    if (!A.Target.FreedAt || !isCudas(A.Target))
      return;
    std::string Use =
        A.During ? "is used by " + describe(*A.During) : verbOf(A);
    reportUse(placeOf(A), A.Target, nameOf(A), Use);
  }

  void onTransfer(const Transfer &T, ProgramPoint &) override {
    Members.noteUse(T.From.At.First);
    for (const Transfer::End *End : {&T.To, &T.From})
      if (End->At.FreedAt && !T.Bytes.is(0))
        reportUse(T.At, End->At, nameOf(End->At),
                  "is used by " + callName(T.Row->Name));
  }

  void onLaunch(const Launch &L, ProgramPoint &) override {
    Members.noteWork();
    if (L.OnStream.FreedAt)
      reportUse(L.At, L.OnStream, nameOf(L.OnStream, "the stream"),
                "is given a launch");
  }

  void onCall(const LibraryCall &C, ProgramPoint &) override {
    using enum models::Action;
    bool Releases = C.Row->Does == Release || C.Row->Does == Destroy;
    if (const Pointer *Block = C.find(models::Role::Pointer); Block && Releases)
      Members.noteRelease(Block->Id, C.At);
    else if (C.Row->Does == Compute || C.Row->Does == Create)
      Members.noteWork();
    for (const LibraryCall::Argument &A : C.Arguments) {
      bool IsUse = A.Is == models::Role::Stream ||
                   A.Is == models::Role::Event ||
                   A.Is == models::Role::Handle ||
                   (A.Is == models::Role::Pointer &&
                    (Releases || C.Row->Does == MapPointer));
      bool IsReleased =
          Releases && (A.Is == models::Role::Pointer || C.Row->Does == Destroy);
      // Tidying up after a reset does no harm if the error is ignored.
      if (IsReleased && A.Is == models::Role::Pointer &&
          C.At.At->has(ir::Discarded) && A.FreedBy &&
          A.FreedBy->Does == ResetDevice)
        continue;
      if (IsUse && A.FreedAt && isCudas(A))
        reportUse(C.At, A, nameOf(A, "the memory"),
                  IsReleased ? "is released again"
                             : "is used by " + callName(C.Row->Name));
    }
  }

  void onStaleReplay(const StaleReplay &R, ProgramPoint &) override {
    report(R.At, "the graph copies " + quoted(R.Block->Name, "host memory") +
                     " at each launch, but that " +
                     (R.Block->Kind == Space::Stack ? "has gone out of scope"
                                                    : "has been freed"))
        .note(
            R.CopiedAt,
            "the copy is recorded here, with its address and not its contents")
        .origin(R.Block)
        .advise("keep the memory alive for as long as the graph");
  }

  void onRace(const Race &R, ProgramPoint &Now) override {
    if (!R.Later || R.Later->Kind != Work::Free ||
        R.Earlier->Kind == Work::Free)
      return;
    if (R.Later->On.Kind == Stream::Unknown) {
      report(R.Later->At, quoted(R.Block->Name, "this memory") +
                              " is freed while " + describe(*R.Earlier) +
                              " may still be using it in " +
                              streamOf(*R.Earlier, Now) + "; " + R.Later->Name +
                              " does not wait for a block from a memory pool")
          .note(R.Earlier->At, "that work is queued here")
          .origin(R.Block)
          .advise("wait for that stream first, or free it there with "
                  "cudaFreeAsync");
      return;
    }
    report(R.Later->At,
           quoted(R.Block->Name, "this memory") + " is freed in " +
               streamOf(*R.Later, Now) + " while " + describe(*R.Earlier) +
               " may still be using it in " + streamOf(*R.Earlier, Now))
        .note(R.Earlier->At, "that work is queued here")
        .advise("free it in the stream that uses it last, or make this stream "
                "wait with cudaStreamWaitEvent");
  }

private:
  static bool isCudas(const Pointer &P) {
    if (P.Kind != Space::Unknown)
      return !models::isPageable(P.Kind);
    return models::isCudas(P.FreedBy->Owner);
  }

  void reportUse(Site At, const Pointer &P, const std::string &Name,
                 const std::string &Use) {
    bool IsOwned = P.FreedBy->Owner == models::Family::Private;
    report(At,
           Name + " " + Use + " after it was " +
               (models::isHandle(P.Kind) ? "destroyed" : "freed"),
           P.FreedBy->Does == models::Action::ResetDevice
               ? causeOf(P.FreedAt)
               : std::to_string(P.First))
        .note(P.FreedAt,
              IsOwned ? "its owner releases it here" : "it is released here")
        .origin(P.Block)
        .advise(IsOwned ? "keep its owner alive, in a named variable, until "
                          "the last use"
                        : "release it once, after its last use");
  }

  DanglingMembers Members;
};

} // namespace

const CheckDefinition checks::UseAfterFree = {
    {"cuda-use-after-free", Level::Bug,
     "A buffer, stream or event is used, or released again, after its "
     "release."},
    create<UseAfterFreeCheck>};

} // namespace cudatidy
