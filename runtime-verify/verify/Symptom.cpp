#include "verify/Symptom.h"
#include "verify/Declaration.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <csignal>

using namespace llvm;

namespace cudatidy::verify {

static constexpr std::pair<int, StringLiteral> Signals[] = {
    {SIGABRT, "SIGABRT"}, {SIGBUS, "SIGBUS"},   {SIGFPE, "SIGFPE"},
    {SIGILL, "SIGILL"},   {SIGSEGV, "SIGSEGV"}, {SIGTRAP, "SIGTRAP"}};

static std::string signalName(int Signal) {
  for (const auto &[Number, Name] : Signals)
    if (Number == Signal)
      return Name.str();
  return "signal " + itostr(Signal);
}

static StringRef findCudaError(StringRef Text) {
  static const Regex Name("cudaError[A-Z][A-Za-z0-9]*|CUDA_ERROR_[A-Z0-9_]+");
  SmallVector<StringRef, 1> Match;
  return Name.match(Text, &Match) ? Match[0] : StringRef();
}

bool isSymptom(StringRef Text) {
  return Text == WrongData || Text == Exception ||
         (!Text.empty() && findCudaError(Text) == Text) ||
         is_contained(make_second_range(Signals), Text);
}

Outcome classify(const Exit &End) {
  switch (End.How) {
  case Exit::TimedOut:
    return {Outcome::Unfinished, "timed out"};
  case Exit::Flooded:
    return {Outcome::Unfinished,
            "printed over " + utostr(OutputLimit >> 20) + " MB"};
  case Exit::Interrupted:
    return {Outcome::Unfinished, "was interrupted"};
  case Exit::NotStarted:
    return {Outcome::Unfinished, "did not start: " + End.Output};
  case Exit::Returned:
  case Exit::Signalled:
    break;
  }
  if (End.succeeded())
    return {};
  if (StringRef Name = findCudaError(End.Output); !Name.empty())
    return {Outcome::Failed, Name.str()};
  if (StringRef(End.Output).contains(ExceptionMark))
    return {Outcome::Failed, Exception.str()};
  if (End.How == Exit::Signalled)
    return {Outcome::Failed, signalName(End.Code)};
  return {Outcome::Failed,
          End.Code == 1 ? WrongData.str() : "exit code " + itostr(End.Code)};
}

std::string summarizeSanitizer(const Exit &End) {
  if (Outcome Run = classify(End); Run.How == Outcome::Unfinished)
    return "did not run: it " + Run.What;

  StringRef First;
  for (StringRef Line : split(End.Output, '\n')) {
    if (!Line.consume_front("========= "))
      continue;
    Line = Line.trim();
    if (Line.contains("Device not supported"))
      return "did not run: the device is not supported";
    if (Line.starts_with("ERROR SUMMARY: 0 "))
      return "silent";
    if (Line.starts_with("ERROR SUMMARY: ")) {
      First.consume_front("Program hit ");
      return First.split(" (error ").first.split(" 0x").first.str();
    }
    if (First.empty() && Line != "COMPUTE-SANITIZER")
      First = Line;
  }
  return "did not run: " + (First.empty() ? "no summary" : First.str());
}

} // namespace cudatidy::verify
