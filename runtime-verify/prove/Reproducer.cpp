#include "prove/Reproducer.h"
#include "prove/Embedded.h"
#include "prove/Source.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudatidy::prove {

static std::optional<uint64_t> allocatedBytes(const Suspect &S) {
  for (const Place &Note : S.Notes) {
    StringRef Text = Note.Message;
    uint64_t Bytes = 0;
    if (Text.consume_front("its ") && !Text.consumeInteger(10, Bytes) &&
        Text.starts_with(" bytes are allocated"))
      return Bytes;
  }
  return std::nullopt;
}

/// Which parameter is the witness's memory, by the host's name or the kernel's.
static size_t positionOfMemory(const Suspect &S, const Witness &W,
                               ArrayRef<std::string> Parameters) {
  for (const Place &Note : S.Notes) {
    if (!Note.Message.starts_with("launched here"))
      continue;
    if (auto File = expectedToOptional(Source::read(S.pathOf(Note))))
      if (std::optional<Call> Launch = File->cudaCallAt(Note))
        for (auto [Index, Argument] : enumerate(Launch->Arguments))
          if (File->spelling(Argument) == W.Memory)
            return Index;
  }
  return find(Parameters, W.Memory) - Parameters.begin();
}

/// The witness's name for the kernel, as code at the end of its file writes it.
static std::string spelled(StringRef Kernel) {
  return join(split(Kernel, "(anonymous namespace)::"), "");
}

Expected<Reproducer> writeReproducer(const Suspect &S, const Witness &W) {
  std::vector<Place> Places = {S.At};
  append_range(Places, S.Notes);
  std::optional<std::vector<std::string>> Parameters;
  auto Definition = find_if(Places, [&](const Place &At) {
    if (auto File = expectedToOptional(Source::read(S.pathOf(At))))
      Parameters = File->parametersOf(spelled(W.Kernel));
    return Parameters.has_value();
  });
  if (!Parameters)
    return createStringError(
        "no file of the finding shows the definition of '" + W.Kernel + "'");
  // A header may need what comes before it in the file that includes it.
  auto Unit = std::find_if(Definition, Places.end(), [](const Place &At) {
    return At.File.ends_with(".cu");
  });
  std::string Included = S.pathOf(Unit == Places.end() ? *Definition : *Unit);
  if (Included.find_first_of("\"\r\n") != std::string::npos)
    return createStringError("an #include cannot name '" + Included + "'");

  Reproducer Result;
  raw_string_ostream OS(Result.Text);
  OS << ReproducerBanner << " It replays a finding of " << S.Check << ".\n"
     << "#define main cuda_tidy_original_main\n#include \"" << Included
     << "\"\n#undef main\n\n"
     << embeddedFile("replay.cuh")
     << "\nint main() {\n  const cuda_tidy::Argument Arguments[] = {\n";
  size_t Memory = positionOfMemory(S, W, *Parameters);
  for (auto [Index, Name] : enumerate(*Parameters)) {
    std::optional<int64_t> Value;
    if (auto Known = W.Arguments.find(Name); Known != W.Arguments.end())
      Value = Known->second;
    else if (Index == Memory)
      Value = Result.ExactBytes = allocatedBytes(S);
    OS << formatv("      {{{0}, {1}}, // {2}\n", Value.has_value(),
                  Value.value_or(0), Name);
  }
  // A kernel may have no parameter, and an array must have an element.
  OS << formatv("      {{}};\n  return cuda_tidy::replay({0}, dim3({1}), "
                "dim3({2}), {3},\n"
                "                           Arguments, "
                "std::make_index_sequence<{4}>());\n}\n",
                spelled(W.Kernel), iterator_range(W.Grid),
                iterator_range(W.Block), W.SharedBytes.value_or(0),
                Parameters->size());
  return Result;
}

} // namespace cudatidy::prove
