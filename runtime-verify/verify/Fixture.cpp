#include "verify/Fixture.h"
#include "verify/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cudatidy::verify {

using Fixtures = std::vector<Fixture>;

static Expected<std::vector<std::string>> listFolder(StringRef Folder) {
  std::vector<std::string> Entries;
  std::error_code Code;
  for (fs::directory_iterator It(Folder, Code), End; It != End && !Code;
       It.increment(Code))
    if (!path::filename(It->path()).starts_with("."))
      Entries.push_back(It->path());
  if (Code)
    return createFileError(Folder, Code);
  sort(Entries);
  return Entries;
}

static Expected<std::string> hashSources(const Fixture &F) {
  SHA256 Hasher;
  auto Add = [&](StringRef Text) {
    Hasher.update(utostr(Text.size()) + "\n");
    Hasher.update(Text);
  };
  Add(F.Program);
  Add(F.Fixed);
  auto Entries = listFolder(F.Folder);
  if (!Entries)
    return Entries.takeError();
  for (const std::string &Entry : *Entries) {
    if (!is_contained({".h", ".hpp", ".cuh", ".py"}, path::extension(Entry)))
      continue;
    auto Header = readFile(Entry);
    if (!Header)
      return Header.takeError();
    Add(*Header);
  }
  return toHex(Hasher.final(), /*LowerCase=*/true);
}

/// Adds the pair whose bug.cu is File, or the rule in File. Any other program
/// is passed over.
static Error addProgram(StringRef File, Fixtures &Found) {
  Fixture F;
  F.Folder = path::parent_path(File);
  if (Error E = readFile(File).moveInto(F.Program))
    return E;
  if (Error E = parseDeclaration(F.Program).moveInto(F.Declared))
    return createFileError(File, std::move(E));

  bool IsPair = path::filename(File) == "bug.cu";
  if (IsPair && F.isRule())
    return createFileError(
        File, createStringError("'rule' is for a program with no fixed.cu"));
  if (!IsPair && !F.isRule())
    return Error::success();
  F.Name = IsPair ? path::filename(F.Folder) : path::stem(File);
  if (IsPair)
    if (Error E = readFile(F.Folder + "/fixed.cu").moveInto(F.Fixed))
      return E;
  if (IsPair && fs::exists(F.Folder + "/check.py"))
    F.Script = F.Folder + "/check.py";
  if (Error E = hashSources(F).moveInto(F.Hash))
    return E;
  Found.push_back(std::move(F));
  return Error::success();
}

static Error addAll(StringRef Path, Fixtures &Found) {
  // Links to folders are not followed: they may form a loop.
  if (fs::get_file_type(Path, /*Follow=*/false) !=
      fs::file_type::directory_file)
    return path::extension(Path) == ".cu" ? addProgram(Path, Found)
                                          : Error::success();
  if (fs::exists(Path + "/fixed.cu") && !fs::exists(Path + "/bug.cu"))
    return createFileError(Path,
                           createStringError("has a fixed.cu but no bug.cu"));
  auto Entries = listFolder(Path);
  if (!Entries)
    return Entries.takeError();
  for (const std::string &Entry : *Entries)
    if (Error E = addAll(Entry, Found))
      return E;
  return Error::success();
}

Expected<Fixtures> findFixtures(ArrayRef<std::string> Paths) {
  Fixtures Found;
  for (const std::string &Path : Paths) {
    SmallString<128> Real;
    if (std::error_code Code = fs::real_path(Path, Real))
      return createFileError(Path, Code);
    size_t Before = Found.size();
    if (Error E = addAll(Real, Found))
      return E;
    if (Found.size() == Before)
      return createFileError(
          Path, createStringError("no fixture here: a fixture is a folder "
                                  "with a bug.cu and a fixed.cu"));
  }

  auto Key = [](const Fixture &F) { return std::tie(F.Name, F.Folder); };
  sort(Found, [&](auto &A, auto &B) { return Key(A) < Key(B); });
  Found.erase(unique(Found, [&](auto &A, auto &B) { return Key(A) == Key(B); }),
              Found.end());
  auto Twin = std::ranges::adjacent_find(Found, {}, &Fixture::Name);
  if (Twin != Found.end())
    return createStringError("two fixtures are named '" + Twin->Name +
                             "': in " + Twin[0].Folder + " and " +
                             Twin[1].Folder);
  return Found;
}

} // namespace cudatidy::verify
