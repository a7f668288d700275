#include "kernel/Checker.h"
#include "ir/Limits.h"
#include "models/DeviceProperties.h"

namespace cudatidy::kernel {

using engine::Routine;
using engine::Value;

Checker::Checker(const engine::Program &Host, const engine::Program &Device,
                 const AnalysisCache *Cache)
    : Host(Host), Device(Device), Cache(Cache) {
  for (const Routine &R : Device.routines())
    if (R.F->Kind == ir::FunctionKind::Kernel)
      DeviceKernels[{R.M, R.M->text(R.F->Symbol)}] = &R;
}

Checker::Progress &Checker::progressOf(const Routine &Kernel) {
  const ir::Module &M = *Kernel.M;
  llvm::StringRef Symbol = M.text(Kernel.F->Symbol);
  Location Where = M.locate(Kernel.F->Where);
  auto [It, IsNew] = Kernels.try_emplace({Symbol, Where});
  Progress &Of = It->second;
  if (!IsNew)
    return Of;
  Of.Steps = &StepsByPlace[Where];
  // The host's view of such a file may lack a barrier, or have another size.
  if ((M.TestsArch && M.DeviceSide.empty()) ||
      *Of.Steps > limits::StepsInKernel)
    return Of;
  auto Twin =
      DeviceKernels.find({M.TestsArch ? M.DeviceSide.data() : &M, Symbol});
  if (Twin != DeviceKernels.end())
    if (std::optional<Code> Prepared = prepare(Device, *Twin->second))
      Of.Prepared = std::make_shared<const Code>(std::move(*Prepared));
  return Of;
}

void Checker::search(Progress &Of, Caller &From) {
  if (!Of.Earlier) {
    std::string Key = "kernel " + fingerprint(*Of.Prepared);
    std::optional<std::string> Kept =
        Cache && !Runs.contains(Key) ? Cache->get(Key) : std::nullopt;
    Of.Earlier = &Runs.try_emplace(Key, Kept.value_or("")).first->second;
  }
  SearchResult Result = kernel::search(Of.Prepared, From, *Of.Earlier);
  *Of.Steps += Result.Steps;
  Of.Covered = std::max(Of.Covered, Result.Covered);
  llvm::append_range(Verdicts, Result.Verdicts);
}

void Checker::onLaunch(const engine::Launch &L, engine::ProgramPoint &Now) {
  if (!L.Kernel || L.Kernel->F->Kind != ir::FunctionKind::Kernel)
    return;
  bool HasFixedBlock =
      llvm::all_of(L.Block, [](Value V) { return V.isConstant(); });
  // The tests that tie an instantiation to its block may be among those
  // dropped.
  if (!HasFixedBlock && Now.get<engine::History>().hasDroppedTests())
    return;
  Progress &Of = progressOf(*L.Kernel);
  if (!Of.Prepared || *Of.Steps > limits::StepsInKernel ||
      Of.Launches.size() >= (*Of.Steps < limits::StepsForMoreLaunches
                                 ? limits::LaunchesOfCheapKernel
                                 : limits::LaunchesOfKernel))
    return;
  std::vector<std::optional<int64_t>> Key = {L.At.location().Offset};
  for (llvm::ArrayRef<Value> Values :
       {llvm::ArrayRef(L.Grid), llvm::ArrayRef(L.Block), L.Passed})
    for (Value V : Values)
      Key.push_back(V.isConstant() ? std::optional(V.Constant) : std::nullopt);
  if (!Of.Launches.insert(Key).second)
    return;
  if (HasFixedBlock)
    Of.Block = {uint32_t(L.Block[0].Constant), uint32_t(L.Block[1].Constant),
                uint32_t(L.Block[2].Constant)};
  search(Of, *callerOf(*Of.Prepared, L, Now));
}

static bool isValidBlock(const Witness::Extent &Block) {
  uint64_t Threads = 1;
  for (uint32_t Size : Block)
    Threads = std::min<uint64_t>(Threads * Size, UINT32_MAX);
  return Threads > 0 && Threads <= models::MostThreads;
}

/// A kernel may be launched if a function names it, or if its file has no main.
static void markUnlaunched(const engine::Program &P,
                           llvm::MutableArrayRef<Verdict> Verdicts) {
  if (Verdicts.empty())
    return;
  llvm::StringSet<> Launchable;
  for (const Routine &R : P.routines()) {
    if (R.F->Kind == ir::FunctionKind::Kernel && !R.In->Main)
      Launchable.insert(R.M->text(R.F->Symbol));
    for (const ir::Instruction &I : R.F->Body)
      if (I.Op == ir::Opcode::Function)
        Launchable.insert(R.M->text(I.Name));
  }
  for (Verdict &V : Verdicts) {
    const Routine &Kernel = V.Kernel->kernel();
    V.NeedsUnseenCaller |=
        !Launchable.contains(Kernel.M->text(Kernel.F->Symbol));
  }
}

std::vector<Verdict> Checker::finish() {
  for (const Routine &R : Host.routines()) {
    if (R.F->Kind != ir::FunctionKind::Kernel || R.In->IsContext)
      continue;
    Progress &Of = progressOf(R);
    if (Of.Prepared && Of.Covered == Coverage::None &&
        *Of.Steps <= limits::StepsInKernel &&
        (!Of.Block || isValidBlock(*Of.Block)))
      search(Of, *unseenCallerOf(*Of.Prepared, Of.Block));
    Of.Prepared.reset();
  }
  markUnlaunched(Host, Verdicts);
  for (const auto &[Key, Made] : Runs)
    if (Cache && Made.NewSteps >= limits::StepsWorthKeeping)
      Cache->put(Key, Made.save());
  return std::move(Verdicts);
}

KernelCounts Checker::counts() const {
  KernelCounts Counts;
  for (const Progress &Of : llvm::make_second_range(Kernels))
    ++(Of.Covered == Coverage::Full   ? Counts.Full
       : Of.Covered == Coverage::Part ? Counts.Part
                                      : Counts.Unchecked);
  for (const Replays &Made : llvm::make_second_range(Runs))
    Counts.Steps += Made.NewSteps;
  return Counts;
}

} // namespace cudatidy::kernel
