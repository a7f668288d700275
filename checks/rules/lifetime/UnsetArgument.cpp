#include "check/Check.h"
#include "check/Wording.h"

namespace cudatidy {

using namespace engine;

namespace {

class UnsetArgumentCheck : public Check {
public:
  using Check::Check;

  void onCall(const LibraryCall &C, ProgramPoint &Now) override {
    using enum models::Role;
    if (!C.Row->usesCuda() || C.Row->has(models::NoStatus))
      return;
    for (const LibraryCall::Argument &A : C.Arguments) {
      bool NeedsHandle =
          A.Is == Event ||
          (A.Is == Stream && C.Row->Does == models::Action::Destroy);
      if (NeedsHandle && A.Raw.is(0))
        say(C.At, A, C.Row->Name,
            "is null; the call fails with cudaErrorInvalidResourceHandle",
            "create it first, or skip the call where it is null");
      else if (A.Is == Bytes && A.Raw.isUndefined())
        say(C.At, A, C.Row->Name, "comes from a number that was never set",
            "set it first; members are initialised in the order in which they "
            "are declared");
      else if (A.Is == Stream || A.Is == Event || A.Is == Handle ||
               A.Is == Pointer)
        checkIsSet(C.At, A, C.Row->Name, Now);
    }
  }

  void onTransfer(const Transfer &T, ProgramPoint &Now) override {
    if (T.Bytes.is(0) || T.Row->has(models::NoStatus))
      return;
    for (const Transfer::End *End : {&T.To, &T.From})
      if (End->IsPresent && End->At.Raw.is(0) &&
          Now.values().bounds(T.Bytes).Max > 0 &&
          !Now.values().hasChoice(T.Bytes) &&
          Now.canHold(Now.values().less(Value::of(0), T.Bytes)))
        say(T.At, End->At, T.Row->Name,
            "is null; the call fails with cudaErrorInvalidValue",
            "allocate it first");
      else if (End->IsPresent)
        checkIsSet(T.At, End->At, T.Row->Name, Now);
  }

  void onLaunch(const Launch &L, ProgramPoint &Now) override {
    checkIsSet(L.At, L.OnStream, "the launch", Now);
  }

  void onAccess(const Access &A, ProgramPoint &) override {
    if (!A.During || !A.IsCertain || A.Purpose != Access::Data ||
        !A.Target.isUnset())
      return;
    report(placeOf(A), describe(*A.During) +
                           (A.Writes ? " writes through " : " reads through ") +
                           nameOf(A.Target, "a pointer") +
                           (A.Target.Raw.isUndefined() ? ", which was never set"
                                                       : ", which is null") +
                           ", and fails with an illegal address")
        .note(A.At.location() == placeOf(A).location() ? Location()
                                                       : A.At.location(),
              "it is followed here, on the device")
        .advise("allocate it with cudaMalloc before the launch");
  }

private:
  void checkIsSet(Site At, const Pointer &P, llvm::StringRef User,
                  ProgramPoint &Now) {
    if (P.Raw.isUndefined())
      say(At, P, User, "was never set; the call fails or crashes",
          "create or allocate it first, or initialise it to null");
    else if (P.Id && !Now.values().hasChoice(P.Raw) &&
             // Tests that the path has dropped may have chosen among other
             // values.
             (!Now.get<History>().hasDroppedTests() ||
              (P.Block->Origin.In == At.In && P.Block->Name == P.Text)) &&
             isMadeOnlyElsewhere(P.Id, Now))
      say(At, P, User, "is set only on another path; the call fails or crashes",
          "initialise it to null, or use the same test in both places",
          P.Block);
  }

  /// The engine takes a variable that is set in one arm of a test to be set. It
  /// is not where the program tests the same numbers again, and goes another
  /// way.
  static bool isMadeOnlyElsewhere(RegionId Id, ProgramPoint &Now) {
    Values &V = Now.values();
    const Object *Block = Now.get<Memory>().find(Id);
    if (!Block || V.Logic.both(Now.path(), Block->UnsetWhere) == Never)
      return false;
    Condition Unset = V.Logic.simplify(Block->UnsetWhere, Now.path());
    llvm::SmallVector<TermsId> Tested;
    V.Logic.forEachAtom(Now.path(), 0, [&](Atom A) {
      Tested.push_back(V.comparison(A).Terms);
    });
    if (!V.Logic.implies(Now.path(), Block->UnsetWhere)) {
      Condition Sizes = Always;
      V.Logic.forEachAtom(Unset, 0, [&](Atom A) {
        Value X{0, V.comparison(A).Terms};
        // A program need not expect a count of zero or less.
        Sizes = X.isTracked() && llvm::is_contained(Tested, X.Terms)
                    ? V.Logic.both(Sizes, V.less(Value::of(0), X))
                    : Never;
      });
      Unset = V.Logic.both(Unset, Sizes);
    }
    return Now.canHold(Unset);
  }

  void say(Site At, const Pointer &P, llvm::StringRef User, llvm::StringRef Why,
           llvm::StringRef Advice, const Region *Origin = nullptr) {
    std::string Name = nameOf(P, "an argument");
    report(At, User + " is given " + Name + ", which " + Why, Name)
        .origin(Origin)
        .advise(Advice);
  }
};

} // namespace

const CheckDefinition checks::UnsetArgument = {
    {"cuda-unset-argument", Level::Bug,
     "A pointer, stream or event that is null, or was never set, is given to "
     "CUDA.",
     /*RestsOnAbsence=*/true},
    create<UnsetArgumentCheck>};

} // namespace cudatidy
