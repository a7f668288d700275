#include "check/Check.h"
#include "check/Defaults.h"
#include "check/Wording.h"
#include "transfers/SizeOfPointer.h"

using namespace cudatidy::engine;

namespace cudatidy {
namespace {

class TransferSizeCheck : public Check {
public:
  using Check::Check;

  void onTransfer(const Transfer &T, ProgramPoint &Now) override {
    for (const Transfer::End *End : {&T.To, &T.From})
      if (isNarrowerThanRow(End->Pitch, T, Now))
        return reportPitch(T, *End);
    if (hasWrapped(T.Bytes, T.At))
      return reportWrapped(T.At, *T.Row, T.Bytes);
    for (const Transfer::End *End : {&T.To, &T.From})
      withDefaults(Now, {End->Extent, End->At.Size}, [&] {
        Pointer P = End->At;
        Value Extent = End->Extent;
        for (Value *Number : {&Extent, &P.Size, &P.Offset})
          *Number = Now.values().resolve(*Number, Now.path());
        if (overruns(T.At, P, Extent, Now))
          reportOverrun(T.At, *T.Row, P, Extent);
      });
    for (const Transfer::End *End : {&T.To, &T.From})
      if (End->Extent == T.Bytes &&
          countsElements(End->At, T.Bytes, Now.values()))
        return reportCount(T.At, *T.Row, End->At, T.BytesText);
  }

  void onCall(const LibraryCall &C, ProgramPoint &Now) override {
    const Pointer *P = C.find(models::Role::Pointer),
                  *Bytes = C.find(models::Role::Bytes);
    if (C.Row->Does == models::Action::Allocate && C.Row->usesCuda() && Bytes &&
        hasWrapped(Bytes->Raw, C.At))
      reportWrapped(C.At, *C.Row, Bytes->Raw);
    if (C.Row->Does != models::Action::Register || !P || !Bytes)
      return;
    if (overruns(C.At, *P, Bytes->Raw, Now))
      reportOverrun(C.At, *C.Row, *P, Bytes->Raw);
    else if (countsElements(*P, Bytes->Raw, Now.values()))
      reportCount(C.At, *C.Row, *P, Bytes->Text);
  }

  void onArray(const ArrayUse &A, ProgramPoint &Now) override {
    Values &V = Now.values();
    Value Lack = V.subtract(A.Rows, A.Leading);
    if (Lack.isTracked() &&
        (V.bounds(Lack).Min > 0 || (!Lack.isConstant() && V.isOfInputs(Lack) &&
                                    Now.canHold(V.less(Value::of(0), Lack)))))
      report(A.At, A.Row->Name + " fails, because the leading dimension of " +
                       nameOf(A.Array, "a matrix") +
                       (Lack.isConstant() ? " is" : " can be") +
                       " less than its number of rows")
          .advise("give the length of a column, since matrices are stored "
                  "column by column");
    else if (overruns(A.At, A.Array, A.Extent, Now))
      reportOverrun(A.At, *A.Row, A.Array, A.Extent);
  }

private:
  static bool isNarrowerThanRow(Value Pitch, const Transfer &T,
                                ProgramPoint &Now) {
    Values &V = Now.values();
    if (!Pitch.isTracked() || V.bounds(T.Height).Max <= 1)
      return false;
    // Where they are not known, the width must be a multiple of the pitch.
    Value Excess = V.subtract(T.Bytes, Pitch);
    return V.bounds(Excess).Min > 0 ||
           (V.stride(Pitch) > 0 && V.stride(T.Bytes) > V.stride(Pitch) &&
            V.scale(Pitch, V.stride(T.Bytes) / V.stride(Pitch)) == T.Bytes &&
            Now.canHold(V.less(Pitch, T.Bytes)));
  }

  void reportPitch(const Transfer &T, const Transfer::End &E) {
    report(T.At,
           T.Row->Name +
               " fails, because its rows are wider than the pitch of " +
               nameOf(E.At, &E == &T.To ? "its destination" : "its source"))
        .advise(T.Row->has(models::Role::DestinationLeading)
                    ? "give a leading dimension that is no less than the "
                      "number of rows"
                    : "give the pitch in bytes, like the width");
  }

  /// Extent is Size times one more of the program's numbers: a volume, where
  /// the buffer has room for a plane.
  /// Another function may know that number to be 1.
  static bool isMultiple(Value Extent, Value Size, bool IsInOneFunction,
                         Values &V) {
    llvm::ArrayRef<Term> Terms = V.terms(Extent);
    return Terms.size() == 1 && !Size.isConstant() &&
           llvm::any_of(V.symbol(Terms[0].Symbol).Factors, [&](int64_t Id) {
             const Symbol &Factor = V.symbol(Id);
             return (Factor.Kind == Symbol::Opaque ||
                     Factor.Kind == Symbol::Choice) &&
                    (IsInOneFunction || Factor.IsInput) &&
                    V.multiply(Size, {0, Factor.Self}) == Extent;
           });
  }

  /// A call that is allowed to fail may be given too much on purpose.
  static bool hasWrapped(Value Bytes, Site At) {
    return Bytes.isConstant() && (Bytes.HasWrapped || Bytes.Constant < -1) &&
           !At.At->has(ir::Probing);
  }

  void reportWrapped(Site At, const models::Function &Row, Value Bytes) {
    report(At,
           Row.Name +
               " is given a size that has overflowed a 32-bit integer, and has "
               "become " +
               llvm::Twine(Bytes.Constant),
           "wrapped")
        .advise("compute and keep the size in size_t");
  }

  static bool overruns(Site At, const Pointer &P, Value Extent,
                       ProgramPoint &Now) {
    // A later iteration of a loop whose bound is not known may never come.
    if (!P.Size.isTracked() || !Extent.isTracked() || Extent.is(0) ||
        (!P.Offset.is(0) && Now.assumesIterations()))
      return false;
    Values &V = Now.values();
    Value Excess = V.subtract(V.add(P.Offset, Extent), P.Size);
    // Of the unknown numbers, only the buffer's own size is sure not to be
    // zero.
    auto IsInSize = [&](const Term &T) {
      return llvm::any_of(V.terms(P.Size),
                          [&](const Term &S) { return S.Symbol == T.Symbol; });
    };
    bool IsLarger = !Excess.isConstant() && V.hasNoNegativePart(Excess) &&
                    llvm::all_of(V.terms(Excess), IsInSize);
    return V.bounds(Excess).Min > 0 ||
           ((IsLarger ||
             isMultiple(Extent, P.Size, P.Block->Origin.In == At.In, V)) &&
            Now.canHold(V.less(Value::of(0), Excess)));
  }

  static bool countsElements(const Pointer &P, Value Bytes, Values &V) {
    int64_t Element = P.Written ? P.Written->PointeeSize : 0;
    if (Element < 2 || Bytes.CountsBytes || !Bytes.isTracked() || Bytes.is(0) ||
        !P.Offset.is(0))
      return false;
    // A block that was sized in plain bytes may be moved a quarter at a time.
    if (!P.Block || (!P.Block->Allocator.empty() && !P.Size.CountsBytes))
      return false;
    // A small number may be the size of an element or two.
    constexpr int64_t Small = 16;
    if (Bytes.isConstant() && Bytes.Constant <= Small &&
        Bytes.Constant % Element == 0)
      return false;
    return V.scale(Bytes, Element) == P.Size;
  }

  void reportOverrun(Site At, const models::Function &Row, const Pointer &P,
                     Value Extent) {
    std::string Numbers;
    if (Extent.isConstant() && P.Size.isConstant() && P.Offset.isConstant())
      Numbers = (Row.Shapes.empty() ? ": it is given " : ": it needs ") +
                std::to_string(Extent.Constant) +
                " bytes, and there is room for " +
                std::to_string(
                    std::max<int64_t>(P.Size.Constant - P.Offset.Constant, 0));
    report(At,
           Row.Name + " runs past the end of " + nameOf(P, "its buffer") +
               Numbers,
           causeOf(*P.Block))
        .origin(P.Block)
        .advise(Row.Shapes.empty()
                    ? "make the two sizes agree; both are in bytes"
                    : "make the buffer agree with the dimensions and the type "
                      "of its elements");
  }

  void reportCount(Site At, const models::Function &Row, const Pointer &P,
                   llvm::StringRef Text) {
    report(At,
           Row.Name + " takes bytes, but " + quoted(Text, "its size") +
               " is the number of elements in " + nameOf(P, "the buffer") +
               ", so it covers only 1/" + llvm::Twine(P.Written->PointeeSize) +
               " of them",
           causeOf(*P.Block))
        .origin(P.Block)
        .advise("multiply it by the size of an element");
  }
};

} // namespace

const CheckDefinition checks::TransferSize = {
    {"cuda-transfer-size", Level::Bug,
     "A copy, memset or registration runs past its buffer, or is given an "
     "element count for bytes."},
    create<TransferSizeCheck>,
    judgeSizeOfPointer};

} // namespace cudatidy
