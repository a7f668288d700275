#include "run/Workers.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"
#include <csignal>
#include <cstring>
#include <fstream>
#include <malloc.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cudatidy {
namespace {

struct Worker {
  size_t Job;
  pid_t Process;
  int Pipe;
  std::string Output;
  bool IsOverMemory = false;
};

} // namespace

char OverLimit::ID;

void restartTimeLimit() {
  // The interval holds the limit. The first signal ends the process.
  itimerval Timer;
  getitimer(ITIMER_PROF, &Timer);
  Timer.it_value = Timer.it_interval;
  setitimer(ITIMER_PROF, &Timer, nullptr);
}

/// A limit on address space would also count what is mapped and never touched.
static uint64_t residentMegabytes(pid_t Process) {
  uint64_t Mapped = 0, Resident = 0;
  std::ifstream("/proc/" + std::to_string(Process) + "/statm") >> Mapped >>
      Resident;
  return Resident * sysconf(_SC_PAGESIZE) >> 20;
}

/// Clang allocates in many small steps, and each would cost a system call or a
/// page fault. So this sets aside a heap of huge pages, which is not yet
/// touched.
static void prepareHeap() {
  constexpr int Bytes = 512 << 20, DefaultMappings = 65536;
  mallopt(M_TOP_PAD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 2 * Bytes);
  mallopt(M_MMAP_MAX, 0);
  void *Heap = valloc(Bytes);
  if (Heap)
    madvise(Heap, Bytes, MADV_HUGEPAGE);
  free(Heap);
  mallopt(M_MMAP_MAX, DefaultMappings);
}

[[noreturn]] static void serve(llvm::function_ref<std::string(size_t)> Work,
                               size_t Job, unsigned Seconds, int Pipe) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGPROF, SIG_DFL);
  itimerval Timer = {{Seconds, 0}, {Seconds, 0}};
  setitimer(ITIMER_PROF, &Timer, nullptr);
  rlimit NoCore = {0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
  mallopt(M_ARENA_MAX, 1);
  // The parser and the engine both recurse as deep as the code that they read.
  constexpr unsigned StackBytes = 256U << 20;
  llvm::thread(std::optional(StackBytes), [&] {
    prepareHeap();
    llvm::raw_fd_ostream Out(Pipe, /*shouldClose=*/false);
    Out << Work(Job);
    Out.flush();
    _exit(Out.has_error());
  }).join();
  _exit(1);
}

static llvm::Expected<Worker>
start(llvm::function_ref<std::string(size_t)> Work, size_t Job,
      unsigned Seconds) {
  int Ends[2];
  if (pipe(Ends) != 0)
    return llvm::createStringError("could not start: " + llvm::sys::StrError());
  pid_t Process = fork();
  if (Process == 0)
    serve(Work, Job, Seconds, Ends[1]);
  std::string Cause = llvm::sys::StrError();
  close(Ends[1]);
  if (Process > 0)
    return Worker{Job, Process, Ends[0]};
  close(Ends[0]);
  return llvm::createStringError("could not start: " + Cause);
}

static llvm::Expected<std::string> finish(Worker &W, WorkerLimits Limits) {
  close(W.Pipe);
  int Status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, W.Process, &Status, 0);
  if (W.IsOverMemory)
    return llvm::make_error<OverLimit>("needed more than " +
                                       llvm::Twine(Limits.Megabytes) +
                                       " MB of memory; see --max-memory");
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGPROF)
    return llvm::make_error<OverLimit>("needed more than " +
                                       llvm::Twine(Limits.Seconds) +
                                       " s of processor time; see --max-time");
  if (WIFSIGNALED(Status))
    return llvm::createStringError(
        WTERMSIG(Status) == SIGKILL
            ? std::string(
                  "was killed, perhaps for lack of memory; try a lower -j")
            : std::string("crashed (") + strsignal(WTERMSIG(Status)) + ")");
  if (WEXITSTATUS(Status) != 0)
    return llvm::createStringError("stopped with a fatal error");
  return std::move(W.Output);
}

void runInWorkers(
    size_t Count, unsigned Jobs, WorkerLimits Limits,
    llvm::function_ref<std::string(size_t)> Work,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done) {
  // Where it is ignored, a worker's status is lost.
  std::signal(SIGCHLD, SIG_DFL);
  std::vector<Worker> Running;
  for (size_t Next = 0; Next < Count || !Running.empty();) {
    if (Next < Count && Running.size() < Jobs) {
      if (llvm::Expected<Worker> Started = start(Work, Next, Limits.Seconds))
        Running.push_back(std::move(*Started));
      else
        Done(Next, Started.takeError());
      ++Next;
      continue;
    }
    std::vector<pollfd> Pipes;
    Pipes.reserve(Running.size());
    for (const Worker &W : Running)
      Pipes.push_back({W.Pipe, POLLIN, 0});
    constexpr int MillisecondsBetweenLooks = 50;
    poll(Pipes.data(), Pipes.size(), MillisecondsBetweenLooks);
    for (size_t I = Running.size(); I-- > 0;) {
      if (Limits.Megabytes && !Pipes[I].revents &&
          residentMegabytes(Running[I].Process) > Limits.Megabytes)
        Running[I].IsOverMemory = kill(Running[I].Process, SIGKILL) == 0;
      if (!Pipes[I].revents)
        continue;
      char Chunk[1 << 16];
      ssize_t Size = llvm::sys::RetryAfterSignal(-1, read, Running[I].Pipe,
                                                 +Chunk, sizeof Chunk);
      if (Size > 0) {
        Running[I].Output.append(Chunk, Size);
        continue;
      }
      Done(Running[I].Job, finish(Running[I], Limits));
      Running.erase(Running.begin() + I);
    }
  }
}

} // namespace cudatidy
