#include "check/Check.h"
#include "check/Wording.h"
#include "pointers/IndirectionByType.h"

using namespace cudatidy::engine;

namespace cudatidy {
namespace {

class PointerIndirectionCheck : public Check {
public:
  using Check::Check;

  // Types decide most cases. These have passed through a void pointer or a
  // helper.
  void onCall(const LibraryCall &C, ProgramPoint &) override {
    using enum models::Action;
    const Pointer *Out = C.find(models::Role::Out),
                  *P = C.find(models::Role::Pointer);
    bool GivesPointer = C.Row->Does == Allocate || C.Row->Does == MapPointer ||
                        C.Row->Does == SymbolAddress;
    if (Out && GivesPointer && !C.Row->has(models::NoStatus) &&
        C.Row->usesCuda() && (Out->Raw.is(0) || Out->Raw.isUndefined()))
      report(C.At, C.Row->Name + " stores its result through " + nameOf(*Out) +
                       ", which is " +
                       (Out->Raw.is(0) ? "null" : "not initialised"))
          .advise("pass the address of the pointer, with '&'");
    if (!P || C.Row->has(models::NoStatus) || !C.Row->usesCuda())
      return;
    if (C.Row->Does == MapPointer ? models::isPageLocked(P->Holds)
                                  : C.Row->Does == Release && isCudas(P->Holds))
      reportExtra(C.At, *C.Row, *P);
  }

  void onTransfer(const Transfer &T, ProgramPoint &) override {
    for (const Transfer::End *End : {&T.To, &T.From})
      if (End->Claimed == Side::Device && isCudas(End->At.Holds))
        reportExtra(T.At, *T.Row, End->At);
  }

private:
  static bool isCudas(Space Kind) {
    return Kind == Space::Device || Kind == Space::Managed ||
           Kind == Space::Pinned;
  }

  void reportExtra(Site At, const models::Function &Row, const Pointer &P) {
    // A struct that starts with a pointer is another mistake.
    if (!P.Written || P.Written->PointeeSize > PointerSize ||
        P.Block->Name.empty() || !P.Size.is(PointerSize))
      return;
    report(At, Row.Name + " is given the address of the pointer " +
                   quoted(P.Block->Name, "") + ", and not the " +
                   describe(P.Holds) + " that it points to; the call fails")
        .origin(P.Block)
        .advise("pass " + quoted(P.Block->Name, "") + " without '&'");
  }
};

} // namespace

const CheckDefinition checks::PointerIndirection = {
    {"cuda-pointer-indirection", Level::Bug,
     "A CUDA call is given one '&' too many or too few."},
    create<PointerIndirectionCheck>,
    judgeIndirection};

} // namespace cudatidy
