#include "threads/BarrierInsertion.h"
#include "threads/Explanation.h"

using namespace cudatidy::kernel;

namespace cudatidy {

static llvm::StringRef adviceFor(const Verdict &V, const Party &Reader,
                                 const Party &Writer) {
  bool IsUpdate = Reader.Does == AccessKind::Read &&
                  placeOf(V, Reader).Line == placeOf(V, Writer).Line;
  if (V.Memory.In != Space::Shared &&
      (IsUpdate || Reader.Does == AccessKind::Write))
    return "update it with an atomic function, or leave each element to one "
           "thread";
  if (V.distance() == Distance::OtherBlock)
    return "no barrier orders blocks, so do one of the two in an earlier "
           "launch";
  if (insertBarrier(V))
    return "call __syncthreads() here";
  if (IsUpdate)
    return "read into a variable, wait at a barrier, and then write; or use an "
           "atomic function";
  return V.distance() == Distance::SameWarp
             ? "call __syncwarp() between the two"
             : "call __syncthreads() between the two";
}

static std::optional<KernelFinding> judge(const Verdict &V) {
  const CheckInfo &Info = checks::KernelRace.Info;
  if (!V.There ||
      (V.Kind != FaultKind::Race && V.Kind != FaultKind::UnfinishedCopy))
    return std::nullopt;
  bool HereWrites =
      V.There->Does != AccessKind::Write && V.Here.Does != AccessKind::Read;
  const Party &Reader = HereWrites ? *V.There : V.Here,
              &Writer = HereWrites ? V.Here : *V.There;
  std::string Opening =
      threadOf(V, Reader) + " " + verbOf(Reader).str() + " " + elementOf(V);
  Location Written = placeOf(V, Writer);
  std::string Cause = Written.File + memoryOf(V);
  if (V.Kind == FaultKind::UnfinishedCopy)
    return Explanation(
               Info, V, Reader,
               Opening + " while an asynchronous copy may still be writing it")
        .note(Writer, threadOf(V, Writer) +
                          " starts the copy here, and has not waited for it")
        .advise("make the thread that copies wait for its copy, and then pass "
                "a barrier",
                Cause + std::to_string(Written.Line));

  // Code that counts on lockstep does so throughout, and one finding says it.
  bool IsInWarp = V.distance() == Distance::SameWarp;
  bool MayWork = IsInWarp && Reader.Does == AccessKind::Read && V.AddressVaries;
  // So does code that lets threads overwrite each other's elements.
  bool IsOnceInKernel = IsInWarp || V.Memory.In != Space::Shared ||
                        Reader.Does == AccessKind::Write;
  return Explanation(
             Info, V, Reader,
             Opening + " while " + threadOf(V, Writer) + " may be writing it" +
                 (MayWork ? "; this works only while their warp runs in "
                            "lockstep, which GPUs since Volta do not promise"
                          : ""))
      .note(Writer, threadOf(V, Writer) + " " + verbOf(Writer) + " it here")
      .fix(insertBarrier(V))
      .advise(adviceFor(V, Reader, Writer),
              Cause + (IsOnceInKernel ? V.Launch.Kernel
                                      : std::to_string(Written.Line)));
}

const CheckDefinition checks::KernelRace = {
    .Info = {"cuda-kernel-race", Level::Bug,
             "Two threads use one address, at least one writes, and nothing "
             "orders them."},
    .JudgeFault = judge};

} // namespace cudatidy
