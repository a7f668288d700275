#include "report/RacePicture.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cudatidy::report {

/// The stream that Text names just before Follows.
static std::string streamIn(StringRef Text, StringRef Follows) {
  SmallVector<StringRef> Groups;
  Regex Pattern(
      (" [io]n (stream '[^']*'|the [a-z -]*stream|another stream)" + Follows)
          .str());
  return Pattern.match(Text, &Groups) ? Groups[1].str() : "a stream";
}

/// With as many coordinates as the launch has.
static std::string indexIn(ArrayRef<uint32_t> Index, ArrayRef<uint32_t> Shape) {
  while (Shape.size() > 1 && Shape.back() == 1)
    Shape = Shape.drop_back();
  return formatv(Shape.size() > 1 ? "({0})" : "{0}",
                 iterator_range(Index.take_front(Shape.size())));
}

static std::optional<RacePicture> pictureOfThreads(const Finding &F,
                                                   const Witness &W) {
  auto Other = find_if(F.Notes, [](const Note &N) {
    return StringRef(N.Message).starts_with("thread ");
  });
  if (W.Threads.size() != 2 || Other == F.Notes.end())
    return std::nullopt;
  bool IsOneBlock = W.Threads[0].BlockIndex == W.Threads[1].BlockIndex;
  auto NameOf = [&](const Witness::Thread &T) {
    return "thread " + indexIn(T.ThreadIndex, W.Block) +
           (IsOneBlock ? "" : " of block " + indexIn(T.BlockIndex, W.Grid));
  };
  return RacePicture{
      {{{NameOf(W.Threads[1]), Other->Where}, {NameOf(W.Threads[0]), F.Where}}},
      IsOneBlock ? "last barrier, or the start" : "the kernel starts",
      IsOneBlock ? "next barrier, or the end" : "the kernel ends",
      "Both threads use " +
          (W.Memory.empty() ? "one address" : "'" + W.Memory + "'") +
          ", and no barrier lies between them, so either may come first."};
}

std::optional<RacePicture> pictureOf(const Finding &F) {
  if (F.Check == "cuda-kernel-race" && F.Replayed)
    return pictureOfThreads(F, *F.Replayed);
  if (F.Notes.empty())
    return std::nullopt;
  const Note &Earlier = F.Notes.front();
  if (F.Check == "cuda-stream-race")
    return RacePicture{
        .Lanes = {{{streamIn(F.Message, "$"), Earlier.Where},
                   {streamIn(F.Message, " while"), F.Where}}},
        .Caption = "Nothing makes the second stream wait for the first, so "
                   "the two can run at the same time."};
  if (F.Check == "cuda-unsynchronized-host-access")
    return RacePicture{
        .Lanes = {{{streamIn(Earlier.Message, " here"), Earlier.Where},
                   {"the host", F.Where}}},
        .Caption = "The host only queues the work and goes on, so it can get "
                   "to the memory before the GPU has finished."};
  return std::nullopt;
}

} // namespace cudatidy::report
