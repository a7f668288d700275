#include "cli/Outputs.h"
#include "files/Paths.h"
#include "nvcc/FileKind.h"
#include "report/Baseline.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cudatidy {

using llvm::StringRef;
namespace fs = llvm::sys::fs;

static bool isIR(StringRef Text) { return Text.starts_with("cuda-tidy-ir "); }

/// One rule with no recipe, on lines that are all continued.
static bool isDepfile(StringRef Text) {
  auto [First, Rest] = Text.rtrim().split('\n');
  return First.ends_with(": \\") && !Text.contains('\t') &&
         Text.rtrim().count('\n') == Text.count("\\\n");
}

static bool isInputName(StringRef Path) {
  return kindOf(Path) != FileKind::Other ||
         llvm::is_contained({"compile_commands.json", ".clang-tidy", ".clangd"},
                            llvm::sys::path::filename(Path));
}

llvm::Error checkOutputs(const Arguments &A) {
  const struct {
    StringRef Option, Path, Kind;
    bool (*IsOfKind)(StringRef Text);
  } Outputs[] = {{"--emit-ir", A.EmitIR, "an IR file", isIR},
                 {"--depfile", A.Depfile, "a dependency file", isDepfile},
                 {"--write-baseline", A.WriteBaseline, "a cuda-tidy baseline",
                  report::Baseline::looksLikeOne}};
  std::vector<std::string> Taken;
  Taken.reserve(A.Inputs.size() + std::size(Outputs));
  for (const std::string &Input : A.Inputs)
    Taken.push_back(realPath(Input));
  for (const auto &[Option, Path, Kind, IsOfKind] : Outputs) {
    if (Path.empty() || Path == "-" ||
        (fs::exists(Path) && !fs::is_regular_file(Path)))
      continue;
    std::string Real = realPath(Path), Cause;
    auto Old = llvm::MemoryBuffer::getFile(Real);
    if (isInputName(Path) || isInputName(Real))
      Cause = "that is the name of a source or of settings";
    else if (llvm::is_contained(Taken, Real))
      Cause = "the command names it twice";
    else if (!Old && fs::exists(Real))
      Cause = Old.getError().message();
    else if (Old && (*Old)->getBufferSize() && !IsOfKind((*Old)->getBuffer()))
      Cause = ("it is not " + Kind + "; delete it first if it may go").str();
    if (!Cause.empty())
      return llvm::createStringError(Option + " will not overwrite '" + Path +
                                     "': " + Cause);
    Taken.push_back(Real);
  }
  return llvm::Error::success();
}

} // namespace cudatidy
