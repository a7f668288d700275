#include "cli/Fixes.h"
#include "cli/Findings.h"
#include "files/Text.h"
#include "report/Diff.h"
#include "run/Lowering.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cudatidy {

namespace fs = llvm::sys::fs;

static bool overlap(const Edit &A, const Edit &B) {
  return A != B && A.Where.Offset < B.Where.Offset + B.Length &&
         B.Where.Offset < A.Where.Offset + A.Length;
}

static bool editsFile(const Finding &F, llvm::StringRef File) {
  return llvm::any_of(F.Fix,
                      [&](const Edit &E) { return E.Where.File == File; });
}

namespace {

/// What a place in an edited file was before.
struct Origin {
  unsigned Offset;
  /// Set when it lies in this edit's own text.
  const Edit *Within = nullptr;
};

} // namespace

static Origin originOf(unsigned Offset, const std::set<Edit> &Edits) {
  for (const Edit &E : Edits) {
    if (Offset < E.Where.Offset)
      break;
    if (Offset < E.Where.Offset + E.Text.size())
      return {E.Where.Offset, &E};
    Offset = Offset + E.Length - E.Text.size();
  }
  return {Offset};
}

Fixer::EditsByFile Fixer::edits() const {
  EditsByFile ByFile;
  for (const Finding *F : Chosen)
    for (const Edit &E : F->Fix)
      ByFile[E.Where.File].insert(E);
  return ByFile;
}

bool Fixer::dropIf(llvm::function_ref<bool(const Finding &)> IsBad,
                   const llvm::Twine &Why, bool FailsRun) {
  return std::erase_if(Chosen, [&](const Finding *F) {
           if (!IsBad(*F))
             return false;
           Reasons.push_back({F->Where, ("not fixed: " + Why).str(), FailsRun});
           return true;
         }) > 0;
}

/// Empty when File is still as it was analysed, and may be written.
std::string Fixer::obstacleIn(const std::string &File) {
  fs::file_status Status;
  if (std::error_code Failure = fs::status(File, Status))
    return Failure.message();
  auto Buffer = llvm::MemoryBuffer::getFile(File);
  if (!Buffer)
    return Buffer.getError().message();
  llvm::StringRef Text = (*Buffer)->getBuffer();
  auto Saved = Status.getLastModificationTime();
  if ((Saved > Since && Saved <= std::chrono::system_clock::now()) ||
      Originals.try_emplace(File, Text).first->second != Text)
    return "the file was changed during the run";
  return "";
}

/// Drops the fixes that fail, and is true if none did.
bool Fixer::survivesTrial() {
  EditsByFile ByFile = edits();
  Program Trial = P;
  Trial.Failures.clear();
  FileTexts Edited;
  for (const auto &[File, Edits] : ByFile)
    Edited[File] = report::applyEdits(Originals[File], Edits);
  std::vector<Unit *> Affected;
  for (Unit &U : Trial.Units)
    if (llvm::any_of(U.Result.Files,
                     [&](const std::string &F) { return Edited.contains(F); }))
      Affected.push_back(&U);
  auto Before = llvm::to_vector_of<Unit, 0>(llvm::make_pointee_range(Affected));
  lowerEdited(Affected, Edited, S);

  auto Made = [&](const Location &Where) {
    const Edit *Cause = originOf(Where.Offset, ByFile[Where.File]).Within;
    return [Cause](const Finding &F) {
      return Cause && llvm::is_contained(F.Fix, *Cause);
    };
  };
  size_t Tried = Chosen.size();
  for (auto [U, Old] : llvm::zip(Affected, Before)) {
    if (U->Result.Errors.size() <= Old.Result.Errors.size())
      continue;
    const ParseError &First = U->Result.Errors.front();
    std::string Why = "with the fix it does not compile: " + First.Message;
    auto IsRead = [&Files = Old.Result.Files](const Finding &F) {
      return llvm::is_contained(Files, F.Fix.front().Where.File);
    };
    if (!dropIf(Made(First.Where), Why) && Chosen.size() == Tried)
      dropIf(IsRead, Why);
  }
  if (Chosen.size() != Tried)
    return false;

  std::vector<Finding> After = findAllBugs(Trial, Config, S).Findings;
  if (!Trial.Failures.empty())
    dropIf([](const Finding &) { return true; },
           "with the fixes, " + Trial.Failures.front().Message);
  for (const Finding &Left : After) {
    dropIf(Made(Left.Where), "the fix causes a finding of " + Left.Check);
    unsigned Offset =
        originOf(Left.Where.Offset, ByFile[Left.Where.File]).Offset;
    dropIf(
        [&](const Finding &F) {
          return F.Check == Left.Check && F.Where.File == Left.Where.File &&
                 F.Where.Offset == Offset;
        },
        "the fix does not remove the finding");
  }
  return Chosen.size() == Tried;
}

void Fixer::choose(llvm::ArrayRef<Finding> Findings) {
  for (const Finding &F : Findings)
    Chosen.push_back(&F);
  dropIf([](const Finding &F) { return F.Fix.empty(); },
         "no fix is certain to be right here");
  dropIf([&](const Finding &F) { return P.Broken.contains(F.Where.File); },
         "the file has errors");
  for (const std::string &File :
       llvm::to_vector(llvm::make_first_range(edits()))) {
    auto IsHere = [&](const Finding &F) { return editsFile(F, File); };
    if (P.Broken.contains(File))
      dropIf(IsHere, "'" + displayName(File) + "' has errors");
    else if (P.Excluded.matches(File) || (P.Scope && !P.Scope->contains(File)))
      dropIf(IsHere, "the fix is in '" + displayName(File) +
                         "', which is not among the files to analyse");
    else if (std::string Cause = obstacleIn(File); !Cause.empty())
      dropIf(IsHere, Cause, /*FailsRun=*/true);
  }
  EditsByFile Earlier;
  dropIf(
      [&](const Finding &F) {
        for (const Edit &E : F.Fix)
          for (const Edit &Other : Earlier[E.Where.File])
            if (overlap(E, Other))
              return true;
        for (const Edit &E : F.Fix)
          Earlier[E.Where.File].insert(E);
        return false;
      },
      "its fix overlaps another; run --fix again");

  // One fix may have hidden the failure of another, so the rest is tried again.
  constexpr int MaxTrials = 5;
  for (int Count = 0; Count < MaxTrials; ++Count)
    if (Chosen.empty() || survivesTrial())
      return;
  dropIf([](const Finding &) { return true; }, "too many other fixes failed");
}

void Fixer::printDiff(llvm::raw_ostream &OS) const {
  for (const auto &[File, Edits] : edits())
    report::printDiff(displayName(File), Originals.at(File), Edits, OS);
}

void Fixer::write() {
  for (const auto &[File, Edits] : edits()) {
    std::string Cause =
        fs::can_write(File) ? obstacleIn(File) : "the file is read-only";
    if (Cause.empty())
      Cause =
          toString(writeFile(File, report::applyEdits(Originals[File], Edits)));
    if (!Cause.empty())
      dropIf([&, Name = File](const Finding &F) { return editsFile(F, Name); },
             Cause, /*FailsRun=*/true);
  }
}

} // namespace cudatidy
