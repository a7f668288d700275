#include "interpreter/HostThreads.h"
#include "interpreter/Interpreter.h"

namespace cudatidy::engine {
namespace {

class Recorder : public Listener {
public:
  explicit Recorder(RegionId FirstOfThread) : FirstOfThread(FirstOfThread) {}

  void onTransfer(const Transfer &T, ProgramPoint &Now) override {
    if (!T.To.IsSymbol || !T.To.At.Id || !T.From.At.Id || !T.Bytes.isConstant())
      return;
    HostThreads::Upload &U = Uploads.emplace_back(
        HostThreads::Upload{.At = T.At,
                            .Variable = T.To.At.Id,
                            .Offset = T.To.At.Offset,
                            .Device = Now.get<Devices>().current(),
                            .Source = T.From.At.Raw,
                            .IsShared = T.From.At.Id < FirstOfThread,
                            .When = Now.path()});
    constexpr int64_t Word = sizeof(int32_t);
    for (int64_t At = 0; At < std::min(T.Bytes.Constant, limits::ComparedBytes);
         At += Word)
      U.Words.push_back(Now.load(U.Source.plus(At), Word));
  }

  void onAccess(const Access &A, ProgramPoint &) override {
    for (HostThreads::Upload &U : Uploads)
      if (A.During && !A.Writes && A.Target.Id == U.Variable && !U.Read)
        U.Read = A.At;
  }

  std::vector<HostThreads::Upload> Uploads;

private:
  RegionId FirstOfThread;
};

} // namespace

std::vector<HostThreads::Upload>
HostThreads::rehearse(const Routine &Body, Value Argument, Site At) {
  if (M.isMuted() || !Allowance)
    return {};
  Recorder Heard(M.regions().size());
  M.noteEscapes();
  llvm::SaveAndRestore Aside(M.state());
  // Each thread has a current device of its own.
  M.get<Devices>() = Devices(Value::of(0));
  uint64_t Before = Waits;
  if (!Runner.rehearse(Body, Argument, At, Allowance, {&Heard}) ||
      Waits != Before)
    return {};
  std::erase_if(Heard.Uploads, [](const Upload &U) { return !U.Read; });
  return std::move(Heard.Uploads);
}

bool HostThreads::collide(const Upload &A, const Upload &B) {
  if (A.Variable != B.Variable || !A.Offset.isTracked() ||
      A.Offset != B.Offset || A.Device != B.Device)
    return false;
  bool Differ =
      A.IsShared && B.IsShared && A.Source != B.Source && A.Words != B.Words;
  for (auto [X, Y] : llvm::zip(A.Words, B.Words))
    Differ |= X.isConstant() && Y.isConstant() && X != Y;
  return Differ && M.canHold(M.logic().both(A.When, B.When));
}

void HostThreads::start(Value Body, Value Argument, Site At) {
  if (Waits != WaitsAtLastStart)
    Running.clear();
  std::vector<Upload> Uploads;
  if (const Routine *R = Runner.calls().functionAt(Body))
    Uploads = rehearse(*R, Argument, At);
  for (Upload &New : Uploads) {
    New.Started = At;
    for (const Upload &Old : Running)
      if (collide(Old, New))
        M.tell(&Listener::onThreadRace,
               {&M.region(New.Variable), New.At, New.Read, {Old.Started, At}});
  }
  if (Running.size() < limits::PendingWork)
    llvm::append_range(Running, Uploads);
  M.memory().havocArgument(Argument, {}, AddressSpace::Callee::CallsCuda);
  M.havoc({.Writes = Havoc::Everything, .MayWait = true, .MayCallCuda = true});
  WaitsAtLastStart = Waits;
}

} // namespace cudatidy::engine
