#include "cli/SourceView.h"
#include "clang-tidy/NoLintDirectiveHandler.h"
#include "files/Paths.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/TextDiagnostic.h"
#include "clang/Tooling/Core/Diagnostic.h"

using namespace clang;

namespace cudatidy {

std::string displayName(StringRef File) {
  static const std::string Current = realPath(".");
  return (Current != "/" && File != Current && isWithin(File, Current)
              ? File.substr(Current.size() + 1)
              : File)
      .str();
}

/// clang-tidy's NOLINT code looks at a diagnostic in flight.
struct SourceView::State : DiagnosticConsumer {
  DiagnosticOptions Options;
  DiagnosticsEngine Engine{DiagnosticIDs::create(), Options, this, false};
  FileManager Files{{}};
  SourceManager Sources{Engine, Files};
  llvm::StringMap<FileID> Opened;
  tidy::NoLintDirectiveHandler NoLint;
  llvm::function_ref<void(const Diagnostic &)> InFlight;

  void HandleDiagnostic(DiagnosticsEngine::Level,
                        const Diagnostic &Info) override {
    if (InFlight)
      InFlight(Info);
  }

  /// Invalid when the file is gone, or has changed since it was lowered.
  SourceLocation locate(const Location &Where) {
    if (Where.Line == 0)
      return {};
    auto [Entry, IsNew] = Opened.try_emplace(Where.File);
    FileID &Id = Entry->second;
    if (IsNew)
      if (auto File = Files.getOptionalFileRef(displayName(Where.File)))
        Id = Sources.createFileID(*File, {}, SrcMgr::C_User);
    if (Id.isInvalid() || Where.Offset > Sources.getBufferData(Id).size() ||
        Sources.getLineNumber(Id, Where.Offset) != Where.Line)
      return {};
    return Sources.getComposedLoc(Id, Where.Offset);
  }

  void print(raw_ostream &OS, const Location &Where,
             DiagnosticsEngine::Level Level, const std::string &Message,
             ArrayRef<FixItHint> Hints = {}) {
    Options.ShowColors = OS.has_colors();
    OS.enable_colors(Options.ShowColors);
    SourceLocation At = locate(Where);
    if (At.isInvalid()) {
      OS << (Where.File.empty() ? "cuda-tidy" : displayName(Where.File));
      if (Where.Line)
        OS << ':' << Where.Line << ':' << Where.Column;
      OS << ": ";
    }
    LangOptions Language;
    TextDiagnostic(OS, Language, Options)
        .emitDiagnostic(FullSourceLoc(At, Sources), Level, Message, {}, Hints);
  }
};

SourceView::SourceView() : Self(std::make_unique<State>()) {}
SourceView::~SourceView() = default;

void SourceView::setText(StringRef File, StringRef Text) {
  FileEntryRef Entry =
      Self->Files.getVirtualFileRef(File, off_t(Text.size()), 0);
  Self->Sources.overrideFileContents(
      Entry, llvm::MemoryBuffer::getMemBufferCopy(Text, File));
  Self->Opened[File] = Self->Sources.createFileID(Entry, {}, SrcMgr::C_User);
}

bool SourceView::isSuppressed(const Finding &F,
                              std::vector<report::Failure> &Faults) {
  SourceLocation At = Self->locate(F.Where);
  if (At.isInvalid())
    return false;
  bool Suppressed = false;
  SmallVector<tooling::Diagnostic, 1> Unpaired;
  auto Ask = [&](const Diagnostic &Info) {
    Suppressed = Self->NoLint.shouldSuppress(DiagnosticsEngine::Warning, Info,
                                             F.Check, Unpaired, true, true);
  };
  Self->InFlight = Ask;
  Self->Engine.Report(
      At, Self->Engine.getCustomDiagID(DiagnosticsEngine::Error, "finding"));
  Self->InFlight = nullptr;
  FileID Id = Self->Sources.getFileID(At);
  for (const tooling::Diagnostic &D : Unpaired) {
    unsigned Offset = D.Message.FileOffset;
    Faults.push_back({{F.Where.File, Self->Sources.getLineNumber(Id, Offset),
                       Self->Sources.getColumnNumber(Id, Offset), Offset},
                      D.Message.Message});
  }
  return Suppressed;
}

void SourceView::print(const Finding &F, bool AsError, raw_ostream &OS) {
  std::vector<FixItHint> Hints;
  for (const Edit &E : F.Fix)
    if (SourceLocation Begin = Self->locate(E.Where); Begin.isValid())
      Hints.push_back(FixItHint::CreateReplacement(
          CharSourceRange::getCharRange(Begin,
                                        Begin.getLocWithOffset(E.Length)),
          E.Text));
  Self->print(OS, F.Where,
              AsError                        ? DiagnosticsEngine::Error
              : F.Shown == Severity::Warning ? DiagnosticsEngine::Warning
                                             : DiagnosticsEngine::Remark,
              F.Message + " [" + F.Check +
                  (AsError ? ",-warnings-as-errors]" : "]"),
              Hints);
  for (const Note &N : F.Notes)
    Self->print(OS, N.Where, DiagnosticsEngine::Note, N.Message);
}

void SourceView::print(const report::Failure &F, raw_ostream &OS) {
  Self->print(OS, F.Where,
              F.FailsRun ? DiagnosticsEngine::Error : DiagnosticsEngine::Note,
              F.Message);
}

} // namespace cudatidy
