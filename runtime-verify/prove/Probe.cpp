#include "prove/Probe.h"
#include "prove/Embedded.h"
#include "prove/Source.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy::prove {
namespace {

class Prober {
public:
  explicit Prober(const Suspect &S) : S(S) {}

  Error probe() {
    for (const Place &At : {S.At, earlierWork()})
      if (Error E = Source::read(S.pathOf(At)).moveInto(Files[At.File].Old))
        return E;
    if (S.Check == "cuda-device-pointer-on-host")
      return atPointer("cuda_tidy_pointer(({0}), 1)");
    if (S.Check == "cuda-host-pointer-on-device")
      return atPointer("cuda_tidy_pointer(({0}), 0)");
    if (S.Check == "cuda-transfer-size")
      atAllocations();
    if (!isRace())
      return atCall();
    if (Error E = S.Check == "cuda-stream-race"
                      ? atStream(S.At, "cuda_tidy_stream_arrives")
                      : atPointer("cuda_tidy_host_arrives()"))
      return E;
    return atStream(earlierWork(), "cuda_tidy_hold");
  }

  std::map<std::string, std::string> texts() const {
    std::map<std::string, std::string> Texts;
    for (const auto &[Name, File] : Files) {
      std::string Text = File.Old.text();
      for (const auto &[Offset, Code] : reverse(File.Insertions))
        Text.insert(Offset, Code);
      Texts[Name] = (embeddedFile("probe.h") + "#line 1\n" + Text).str();
    }
    return Texts;
  }

private:
  struct ProbedFile {
    Source Old;
    std::map<size_t, std::string> Insertions;

    void wrap(Span Code, const std::string &Before, const std::string &After) {
      Insertions[Code.Begin].insert(0, Before);
      Insertions[Code.End] += After;
    }
  };

  bool isRace() const {
    return S.Check == "cuda-stream-race" ||
           S.Check == "cuda-unsynchronized-host-access";
  }
  const Place &earlierWork() const {
    return isRace() && !S.Notes.empty() ? S.Notes.front() : S.At;
  }

  static Error noProbe(const Place &At, const Twine &Why) {
    return createStringError("no probe fits " + At.name() + ": " + Why);
  }
  /// A probe evaluates some of the program's expressions a second time.
  static bool hasEffect(StringRef Code) {
    return Code.contains("++") || Code.contains("--") || Code.contains('=');
  }

  /// Evaluates Probe just before the pointer that the message names.
  Error atPointer(const char *Probe) {
    ProbedFile &File = Files[S.At.File];
    std::string Pointer =
        StringRef(S.At.Message).split('\'').second.split('\'').first.str();
    std::optional<Span> Use = File.Old.find(Pointer, S.At);
    if (!Use || hasEffect(Pointer))
      return noProbe(S.At, "the line does not name the pointer plainly");
    File.wrap(*Use,
              "(" + formatv(/*Validate=*/false, Probe, Pointer).str() + ", ",
              ")");
    return Error::success();
  }

  /// Passes the stream of a launch, a copy or a fill through Probe.
  Error atStream(const Place &At, const std::string &Probe) {
    ProbedFile &File = Files[At.File];
    std::optional<Call> Work = File.Old.cudaCallAt(At);
    size_t Position =
        StringSwitch<size_t>(Work ? Work->Name : "none")
            .Cases({"", "cudaMemsetAsync"}, 3)
            .Case("cudaMemcpyAsync", 4)
            .Cases({"cudaMemset2DAsync", "cudaMemcpyPeerAsync",
                    "cudaMemcpyToSymbolAsync", "cudaMemcpyFromSymbolAsync"},
                   5)
            .Case("cudaMemcpy2DAsync", 7)
            .Default(0);
    bool IsInDefaultStream =
        Work &&
        is_contained({"cudaMemcpy", "cudaMemset", "cudaMemcpy2D"}, Work->Name);
    if (!Work || !(Position || IsInDefaultStream))
      return noProbe(At, "the line shows no launch, copy or fill");
    const std::vector<Span> &List =
        Work->Name.empty() ? Work->Configuration : Work->Arguments;
    if (Position && Position < List.size())
      File.wrap(List[Position], Probe + "(", ")");
    else
      File.wrap(Work->Whole, "(" + Probe + "(0), ", ")");
    return Error::success();
  }

  /// Compares the buffers of a copy or a fill with its size.
  static std::string sizeProbes(const Call &C, const Source &Code) {
    ArrayRef<Span> Buffers = C.Arguments;
    if (Buffers.size() < 3 || hasEffect(Code.spelling(C.Whole)))
      return "";
    if (C.Name == "cudaMemcpy" || C.Name == "cudaMemcpyAsync")
      Buffers = Buffers.take_front(2);
    else if (C.Name.starts_with("cudaMemcpyToSymbol"))
      Buffers = Buffers.slice(1, 1);
    else if (C.Name.starts_with("cudaMemcpyFromSymbol") ||
             C.Name == "cudaMemset" || C.Name == "cudaMemsetAsync")
      Buffers = Buffers.take_front();
    else
      return "";
    std::string Probes;
    for (Span Buffer : Buffers)
      Probes +=
          formatv("cuda_tidy_fits({0}, __builtin_object_size({0}, 0), {1}), ",
                  Code.spelling(Buffer), Code.spelling(C.Arguments[2]));
    return Probes;
  }

  /// Only the call that makes a block of the heap knows its size.
  void atAllocations() {
    for (const Place &Note : S.Notes) {
      if (!StringRef(Note.Message).contains("allocated here") ||
          sys::path::is_absolute(Note.File))
        continue;
      std::optional<Source> Code =
          expectedToOptional(Source::read(S.pathOf(Note)));
      std::optional<Call> C = Code ? Code->allocationAt(Note) : std::nullopt;
      if (!C)
        continue;
      ProbedFile &File = Files[Note.File];
      File.Old = *Code;
      for (Span Factor : C->Arguments)
        File.wrap(Factor, "cuda_tidy_factor(", ")");
      File.wrap(C->Whole, "cuda_tidy_allocated(", ")");
    }
  }

  /// Records what the runtime answers.
  Error atCall() {
    ProbedFile &File = Files[S.At.File];
    std::optional<Call> C = File.Old.cudaCallAt(S.At);
    if (!C)
      return noProbe(S.At, "the line shows no call of the CUDA runtime");
    std::string Before = "(cuda_tidy_before_call(), ";
    if (S.Check == "cuda-transfer-size")
      Before += sizeProbes(*C, File.Old);
    if (C->Name.empty())
      File.wrap(C->Whole, Before,
                ", cuda_tidy_after_call(cudaPeekAtLastError()))");
    else
      File.wrap(C->Whole, Before + "cuda_tidy_after_call(", "))");
    return Error::success();
  }

  const Suspect &S;
  std::map<std::string, ProbedFile> Files;
};

} // namespace

Expected<std::map<std::string, std::string>> insertProbes(const Suspect &S) {
  Prober Probes(S);
  if (Error E = Probes.probe())
    return E;
  return Probes.texts();
}

} // namespace cudatidy::prove
