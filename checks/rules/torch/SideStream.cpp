#include "check/Wording.h"
#include "torch/TensorCheck.h"

namespace cudatidy {

using namespace engine;

namespace {

class SideStreamCheck : public TensorCheck {
public:
  using TensorCheck::TensorCheck;

private:
  static constexpr llvm::StringRef Pool = "getStreamFromPool";

  /// Work on a tensor that nothing has waited for since.
  struct Use {
    Site At;
    std::string Name;
    Value On;
    bool IsOnSide = false;
  };

  void startRun() override {
    InUse.clear();
    Unjoined.clear();
    Ordered.clear();
    Written.clear();
    UsesPool = HostHasWaited = false;
  }

  /// It takes no turns with the current stream, whichever that is.
  static bool isSide(const Pointer &Stream) {
    return Stream.Block && models::isStream(Stream.Kind) &&
           Stream.Block->Allocator != "getCurrentCUDAStream" &&
           (Stream.Kind == Space::NonBlockingStream ||
            !Stream.Block->Preexists);
  }

  void onWork(const TensorWork &W, ProgramPoint &Now) override {
    Value On = W.Stream.Raw;
    // An extension keeps its side streams where they are hard to follow.
    bool IsSide = isSide(W.Stream),
         MayBeSide = UsesPool && On.isTracked() && !On.isConstant() &&
                     !models::isStream(W.Stream.Kind);
    for (RegionId Block : W.Blocks) {
      const OpenTensor &T = *tensorIn(Block);
      Value Home = read(T, LifeField::Home, Now);
      if (Home.isTracked() && Home != On &&
          !models::isPageLocked(Now.region(Block).Kind) &&
          (IsSide || MayBeSide || isSide(Now.describe(Home))))
        InUse[Block] = {W.At, W.Name, On, IsSide || MayBeSide};
      if (IsSide || MayBeSide)
        checkOrder(W, T, Block, Now);
      if (IsSide && Home.isTracked())
        Unjoined[Block] = {W.At, W.Name, On};
    }
  }

  void checkOrder(const TensorWork &W, const OpenTensor &T, RegionId Block,
                  ProgramPoint &Now) {
    auto Write = Written.find(Block);
    bool IsOrdered = llvm::any_of(Ordered, [&](Value Waiter) {
      return mayBeOne(Waiter, W.Stream.Raw, Now);
    });
    bool IsCallers = T.Life.is(0) && T.PlacedBy.isConstant() &&
                     !T.PlacedBy.is(0) && !IsOrdered && !HostHasWaited;
    if (IsCallers ||
        (Write != Written.end() && !mayBeOne(Write->second, W.Stream.Raw, Now)))
      reportOnce(
          {W.At,
           W.Name + " uses " + T.Name +
               " on a side stream that does not wait for the current one, so "
               "it races when " +
               (IsCallers ? "the caller's work" : "PyTorch's work on it") +
               " is still queued",
           "record an at::cuda::CUDAEvent on the current stream, and let it "
           "block the side stream"},
          Now);
  }

  static bool mayBeOne(Value A, Value B, ProgramPoint &Now) {
    Pointer First = Now.describe(A), Second = Now.describe(B);
    auto IsCurrent = [](const Pointer &P) {
      return models::isStream(P.Kind) && !isSide(P);
    };
    return A == B || (IsCurrent(First) == IsCurrent(Second) &&
                      (!First.Id || !Second.Id || !First.Block->MadeBy ||
                       !Second.Block->MadeBy));
  }

  void onOtherCall(const LibraryCall &C, ProgramPoint &Now) override {
    using enum models::Action;
    UsesPool |= C.Row->Name == Pool;
    const Pointer *On = C.find(models::Role::Stream);
    Value Stream = On ? On->Raw : Value();
    auto IsOnIt = [&](const auto &Entry) {
      return !On || mayBeOne(Entry.second.On, Stream, Now);
    };
    if (C.Row->Does == Record) {
      // Whoever is given the event may wait for it.
      std::erase_if(Unjoined, IsOnIt);
    } else if (C.Row->Does == StreamWaitEvent) {
      Ordered.push_back(Stream);
      std::erase_if(
          InUse, [&](const auto &Entry) { return Entry.second.On != Stream; });
      std::erase_if(Written,
                    [&](const auto &Entry) { return Entry.second != Stream; });
    } else if (llvm::is_contained({WaitForStream, WaitForEvent, WaitForDevice},
                                  C.Row->Does)) {
      std::erase_if(InUse, IsOnIt);
      std::erase_if(Unjoined, IsOnIt);
      if (!On || !isSide(*On)) {
        HostHasWaited = true;
        Written.clear();
      }
    }
  }

  void onNote(llvm::StringRef Kind, Site At, Arguments A,
              ProgramPoint &Now) override {
    if (!llvm::is_contained({"write", "recorded", "death"}, Kind))
      return;
    RegionId Block = Now.describe(A[0].Raw).Id;
    if (Kind == "write") {
      if (Block && Now.region(Block).Kind == Space::Device)
        Written[Block] = A[1].Raw;
      return;
    }
    auto Last = InUse.extract(Block);
    if (Kind == "death")
      Unjoined.erase(Block);
    if (!Last || Kind == "recorded")
      return;
    const Use &U = Last.mapped();
    reportOnce(
        {U.At,
         U.Name + " uses " + tensorIn(Block)->Name +
             (U.IsOnSide ? " on a side stream"
                         : ", which was made on a side stream") +
             ", and the tensor dies with no wait; the next tensor may be given "
             "its memory while the work runs",
         "call record_stream on the tensor, with the stream that uses it", At,
         "it dies here"},
        Now);
  }

  void endRun(ProgramPoint &Now) override {
    for (const auto &[Block, U] : Unjoined)

      reportOnce({U.At,
                  U.Name + " uses " + tensorIn(Block)->Name +
                      " on a side stream that the current one does not wait "
                      "for, so the caller may read it too early",
                  "record an at::cuda::CUDAEvent on the side stream, and let "
                  "it block the current stream"},
                 Now);
  }

  std::map<RegionId, Use> InUse;
  /// The new tensors that a side stream uses, and that may be returned.
  std::map<RegionId, Use> Unjoined;
  /// The stream on which PyTorch last wrote each block, until a wait.
  std::map<RegionId, Value> Written;
  /// The streams that have waited for an event.
  std::vector<Value> Ordered;
  bool UsesPool = false, HostHasWaited = false;
};

} // namespace

const CheckDefinition checks::SideStream = {
    {"cuda-torch-side-stream", Level::Portability,
     "A tensor is used on a side stream with no wait before or after, or dies "
     "there with no record_stream."},
    create<SideStreamCheck>};

} // namespace cudatidy
