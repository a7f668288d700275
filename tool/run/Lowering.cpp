#include "run/Lowering.h"
#include "cache/Record.h"
#include "files/Paths.h"
#include "ir/File.h"
#include "models/Table.h"
#include "run/Precompile.h"
#include "run/TimeLimit.h"
#include "run/Workers.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Path.h"
#include <set>

namespace cudatidy {

using llvm::StringRef;

static std::string entryKey(const Unit &U) {
  return "unit" + flagsKey(U.How.Clang) +
         RecordWriter().texts(U.How.Clang.Models).Bytes + U.file();
}

/// "gpu::Buffer::fill(int)" is "fill", and a C name stays as it is.
static std::string plainName(const std::string &Symbol) {
  llvm::ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Symbol.c_str()))
    return Symbol;
  std::unique_ptr<char, void (*)(void *)> Name(
      Demangler.getFunctionBaseName(nullptr, nullptr), std::free);
  return Name ? Name.get() : Symbol;
}

static void listSharedFunctions(const ir::Module &M, Lowered &Result) {
  std::set<StringRef> Called;
  for (const ir::Function &F : M.Functions)
    for (const ir::Instruction &I : F.Body)
      if ((I.Op == ir::Opcode::Call || I.Op == ir::Opcode::Function) &&
          !I.has(ir::Library))
        Called.insert(M.text(I.Name));
  for (const ir::Function &F : M.Functions) {
    Called.erase(M.text(F.Symbol));
    Result.HasMain |= M.text(F.Symbol) == "main";
    if (F.Link == ir::Linkage::External && M.text(F.Symbol) != "main")
      Result.Defines.push_back(plainName(M.text(F.Symbol).str()));
  }
  for (StringRef Symbol : Called)
    Result.Calls.push_back(plainName(Symbol.str()));
}

/// An edited file need not be on the disk, and an #include must still find it.
static FileSystem withEditedFiles(FileSystem Disk, const FileTexts &Edited) {
  if (Edited.empty())
    return Disk;
  auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  llvm::cantFail(llvm::errorCodeToError(
      Memory->setCurrentWorkingDirectory(absolutePath("."))));
  for (const auto &[File, Text] : Edited)
    Memory->addFile(File, 0, llvm::MemoryBuffer::getMemBuffer(Text, File));
  auto Both = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(Memory);
  Both->pushOverlay(std::move(Disk));
  return Both;
}

/// Runs in a worker.
static std::string lowerAndStore(const Unit &U, const HeaderChoices &Choices,
                                 const FileTexts &Edited, const Store &Cache) {
  auto Files = llvm::makeIntrusiveRefCnt<RecordingFileSystem>();
  ParseRequest Request{U.How.Clang,
                       restartingTimeLimit(withEditedFiles(Files, Edited)),
                       Edited, restartTimeLimit};
  std::optional<Parsed> Done;
  std::vector<std::string> SharedInputs;
  size_t Safe = SIZE_MAX;
  for (const auto &Choice : Choices) {
    if (Done || Choice->Headers.Headers.size() > Safe)
      continue;
    Files->ignore(Choice->Headers.Path);
    Parsed Tried = parseFile(Request, &Choice->Headers);
    if (Tried.SafeHeaders) {
      Safe = *Tried.SafeHeaders;
      if (Edited.empty())
        limitReadAhead(U, Safe, Cache);
    } else {
      Done = std::move(Tried);
      SharedInputs.push_back(Choice->InputsKey);
    }
  }
  if (!Done)
    Done = parseFile(Request, nullptr);

  Lowered Result;
  Result.IR = ir::save(Done->Module, "");
  Result.Errors = std::move(Done->Errors);
  listSharedFunctions(Done->Module, Result);
  const ClangCommand &C = U.How.Clang;
  for (const std::string &File : Files->filesRead()) {
    auto Holds = [&](StringRef Dir) {
      return isWithin(File, Dir) && !isWithin(C.File, Dir);
    };
    if (llvm::none_of(C.LibraryDirs, Holds) ||
        llvm::any_of(C.ProjectDirs, Holds))
      Result.Files.push_back(realPath(File));
  }
  std::string Bytes = Result.save();
  if (Edited.empty())
    Cache.put(entryKey(U), RecordWriter()
                               .text(Files->save())
                               .texts(SharedInputs)
                               .text(Bytes)
                               .Bytes);
  return Bytes;
}

static bool loadCached(Unit &U, Session &S,
                       llvm::StringMap<bool> &SharedIsUnchanged) {
  std::optional<std::string> Entry = S.Cache.get(entryKey(U));
  if (!Entry)
    return false;
  RecordReader In(*Entry);
  if (!S.Disk.isUnchanged(In.text()))
    return false;
  for (const std::string &Key : In.texts()) {
    auto [Known, IsNew] = SharedIsUnchanged.try_emplace(Key);
    if (IsNew)
      if (std::optional<std::string> Inputs = S.Cache.get(Key))
        Known->second = S.Disk.isUnchanged(*Inputs);
    if (!Known->second)
      return false;
  }
  U.Result = Lowered::load(In.text());
  return true;
}

/// Returns the units whose workers crashed while they used precompiled headers.
static std::vector<Unit *> parseUnits(llvm::ArrayRef<Unit *> Units,
                                      llvm::ArrayRef<HeaderChoices> Choices,
                                      const FileTexts &Edited, Session &S) {
  std::vector<Unit *> Lost;
  size_t Finished = 0;
  runInWorkers(
      Units.size(), S.Jobs, S.Limits,
      [&](size_t I) {
        return lowerAndStore(*Units[I], Choices[I], Edited, S.Cache);
      },
      [&](size_t I, llvm::Expected<std::string> Bytes) {
        Unit &U = *Units[I];
        if (Bytes) {
          U.Result = Lowered::load(*Bytes);
        } else {
          bool MayBeOurs = !Choices[I].empty() && !Bytes.errorIsA<OverLimit>();
          U.Result = {};
          U.Result.Errors = {{{}, "the parser " + toString(Bytes.takeError())}};
          if (MayBeOurs)
            Lost.push_back(&U);
        }
        S.progress("[" + llvm::Twine(++Finished) + "/" +
                   llvm::Twine(Units.size()) + "] " +
                   llvm::sys::path::filename(U.file()));
      });
  return Lost;
}

void lowerEdited(llvm::ArrayRef<Unit *> Units, const FileTexts &Edited,
                 Session &S) {
  S.Count.Parsed += Units.size();
  // Read once here, the rows are inherited by every worker.
  if (!Units.empty())
    models::Table::builtIn();
  std::vector<Unit *> Lost =
      parseUnits(Units, precompileFor(Units, S), Edited, S);
  // Another run may have pruned the precompiled headers.
  parseUnits(Lost, std::vector<HeaderChoices>(Lost.size()), Edited, S);
  S.progress("");
}

void lowerUnits(llvm::MutableArrayRef<Unit> Units, Session &S) {
  llvm::StringMap<bool> SharedIsUnchanged;
  // A file that is built alike into several programs is parsed once.
  llvm::StringMap<Unit *> First;
  std::vector<std::pair<Unit *, const Unit *>> Twins;
  std::vector<Unit *> Stale;
  for (Unit &U : Units) {
    if (auto [Known, IsNew] = First.try_emplace(entryKey(U), &U); !IsNew)
      Twins.emplace_back(&U, Known->second);
    else if (loadCached(U, S, SharedIsUnchanged))
      ++S.Count.Reused;
    else
      Stale.push_back(&U);
  }
  lowerEdited(Stale, {}, S);
  for (auto [Twin, Original] : Twins)
    Twin->Result = Original->Result;
}

} // namespace cudatidy
