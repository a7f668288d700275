#include "cli/Past.h"
#include "cli/Findings.h"
#include "files/Paths.h"
#include "nvcc/FileKind.h"
#include "run/Lowering.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cudatidy {

using llvm::StringRef;

llvm::Expected<Revision> openRevision(const Arguments &A) {
  std::string Folder = realPath(A.Inputs.empty() ? "." : A.Inputs.front());
  if (!llvm::sys::fs::is_directory(Folder))
    Folder = llvm::sys::path::parent_path(Folder).str();
  llvm::Expected<Revision> Then = Revision::open(Folder, A.Since);
  if (!Then)
    return llvm::createStringError("cannot use --since '" + A.Since +
                                   "': " + toString(Then.takeError()));
  return Then;
}

/// The commit's texts of the code that differs today.
static llvm::Expected<FileTexts> earlierTexts(const Revision &Then,
                                              const Program &Now) {
  llvm::StringSet<> Read;
  for (const Unit &U : Now.Units)
    Read.insert_range(U.Result.Files);
  FileTexts Texts;
  for (const auto &[File, Today] : Then.changed()) {
    if (kindOf(File) == FileKind::Other && !Read.contains(Today))
      continue;
    llvm::Expected<std::string> Text = Then.textOf(File);
    if (!Text)
      return Text.takeError();
    auto Current = llvm::MemoryBuffer::getFile(File);
    if (!Current || (*Current)->getBuffer() != *Text)
      Texts[File] = std::move(*Text);
  }
  return Texts;
}

/// A deleted source file borrows the command of its nearest neighbour.
static void addDeletedUnits(const Revision &Then, const Program &Now,
                            const Arguments &A, std::vector<Unit> &Units) {
  for (const auto &[File, Today] : Then.changed()) {
    if (!Today.empty() || !isSource(File) || Now.Excluded.matches(File))
      continue;
    bool IsAskedFor = A.Inputs.empty();
    for (const std::string &Input : A.Inputs)
      IsAskedFor |= isWithin(File, realPath(Input));
    const Unit *Nearest = nullptr;
    for (const Unit &U : Now.Units)
      if (kindOf(U.file()) == kindOf(File) &&
          (!Nearest || isNearer(U.file(), Nearest->file(), File)))
        Nearest = &U;
    if (!IsAskedFor || !Nearest)
      continue;
    Unit &Deleted = Units.emplace_back(Unit{Nearest->How});
    Deleted.How.Clang.File = File;
    Deleted.How.Output.clear();
  }
}

static std::vector<Unit> earlierUnits(const Revision &Then, const Program &Now,
                                      const Arguments &A) {
  llvm::StringMap<StringRef> EarlierPaths;
  for (const auto &[File, Today] : Then.changed())
    EarlierPaths[Today] = File;
  std::vector<Unit> Units;
  for (const Unit &U : Now.Units) {
    if (Then.lacks(U.file()))
      continue;
    Units.push_back(U);
    if (StringRef Earlier = EarlierPaths.lookup(U.file()); !Earlier.empty())
      Units.back().How.Clang.File = Earlier;
  }
  addDeletedUnits(Then, Now, A, Units);
  return Units;
}

static void lowerChanged(std::vector<Unit> &Units, const FileTexts &Texts,
                         const Revision &Then, Session &S) {
  std::vector<Unit *> Changed;
  for (Unit &U : Units) {
    // A unit does not list the library headers that it reads.
    bool LibraryChanged = llvm::any_of(Texts, [&](const auto &Entry) {
      return llvm::any_of(U.How.Clang.LibraryDirs, [&](StringRef Dir) {
        return isWithin(Entry.first, Dir) && isWithin(Dir, Then.root());
      });
    });
    if (LibraryChanged)
      U.Libraries.clear();
    if (LibraryChanged || Texts.contains(U.file()) ||
        llvm::any_of(U.Result.Files, [&](const std::string &File) {
          return Texts.contains(File);
        }))
      Changed.push_back(&U);
  }
  lowerEdited(Changed, Texts, S);
}

llvm::Expected<Past> analyzePast(const Revision &Then, Program &Now,
                                 const Arguments &A, Configuration &Config,
                                 Session &S, StringRef SourceRoot) {
  llvm::Expected<FileTexts> Texts = earlierTexts(Then, Now);
  if (!Texts)
    return Texts.takeError();
  Program Earlier{earlierUnits(Then, Now, A)};
  lowerChanged(Earlier.Units, *Texts, Then, S);
  for (const Unit &U : Earlier.Units)
    if (!U.Result.Errors.empty() && !Now.Incomplete.contains(U.file()))
      Earlier.Failures.push_back({{U.file()}, U.Result.Errors.front().Message});
  std::erase_if(Earlier.Units,
                [](const Unit &U) { return U.Result.IR.empty(); });

  Past Result{findAllBugs(Earlier, Config, S).Findings,
              report::Sources(SourceRoot)};
  for (const report::Failure &F : Earlier.Failures)
    Now.Failures.push_back(
        {F.Where,
         "not fully analysed at '" + A.Since +
             "', so old findings may show as new: " + F.Message,
         /*FailsRun=*/false});

  SourceView View;
  for (const auto &[File, Text] : *Texts) {
    View.setText(File, Text);
    Result.Files.setText(Then.changed().at(File), Text);
  }
  std::vector<report::Failure> Unpaired;
  std::erase_if(Result.Findings, [&](const Finding &F) {
    return Then.lacks(F.Where.File) || View.isSuppressed(F, Unpaired);
  });
  sortFindings(Result.Findings);
  for (Finding &F : Result.Findings)
    if (Texts->contains(F.Where.File))
      F.Where.File = Then.changed().at(F.Where.File);
  return Result;
}

} // namespace cudatidy
