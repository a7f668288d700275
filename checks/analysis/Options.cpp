#include "analysis/Options.h"
#include "analysis/Catalog.h"
#include "models/Annotations.h"
#include "models/Table.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLParser.h"

namespace cudatidy {

static constexpr llvm::StringRef Names[] = {
    "ImplicitMapHost", "PageableMemoryAccess", "ConcurrentManagedAccess",
    "LibraryRows",     "LibraryFunctions",     "LibraryModels",
    "MemorySpaces"};

llvm::Expected<Options> readOptions(
    llvm::function_ref<std::optional<std::string>(llvm::StringRef)> Lookup) {
  auto Find = [&](llvm::StringRef Name) {
    for (const CheckInfo *Check : allChecks())
      if (std::optional<std::string> Text =
              Lookup((Check->Name + "." + Name).str()))
        return Text;
    return Lookup(Name);
  };
  Options Read;
  bool *Switches[] = {&Read.ImplicitMapHost, &Read.PageableMemoryAccess,
                      &Read.ConcurrentManagedAccess};
  for (auto [Switch, Name] : llvm::zip(Switches, Names))
    if (std::optional<std::string> Text = Find(Name)) {
      std::optional<bool> Parsed = *Text == "0" || *Text == "1"
                                       ? *Text == "1"
                                       : llvm::yaml::parseBool(*Text);
      if (!Parsed)
        return llvm::createStringError(
            "option " + Name + " must be true or false, not '" + *Text + "'");
      *Switch = *Parsed;
    }
  Read.LibraryModels = Find("LibraryModels").value_or("");
  Read.MemorySpaces = Find("MemorySpaces").value_or("");
  if (llvm::Error E = models::Annotations::parse(Read.MemorySpaces).takeError())
    return llvm::createStringError("option MemorySpaces: " +
                                   llvm::toString(std::move(E)));
  Read.LibraryRows = Find("LibraryRows").value_or("");
  Read.LibraryFunctions = Find("LibraryFunctions").value_or("");
  if (llvm::Error E = models::Table::parse(Read.LibraryRows, "").takeError())
    return llvm::createStringError("option LibraryRows: " +
                                   llvm::toString(std::move(E)));
  if (llvm::Error E =
          models::Table::parse(Read.LibraryRows, Read.LibraryFunctions)
              .takeError())
    return llvm::createStringError("option LibraryFunctions: " +
                                   llvm::toString(std::move(E)));
  return Read;
}

static std::optional<std::string> findAbove(llvm::StringRef Source,
                                            llvm::StringRef Name) {
  namespace path = llvm::sys::path;
  for (llvm::StringRef Folder = path::parent_path(Source); !Folder.empty();
       Folder = path::parent_path(Folder)) {
    llvm::SmallString<256> Path(Name);
    path::make_absolute(Folder, Path);
    if (llvm::sys::fs::is_regular_file(Path))
      return Path.str().str();
  }
  return std::nullopt;
}

llvm::Expected<std::vector<std::string>> findModels(const Options &Opts,
                                                    llvm::StringRef Source) {
  llvm::SmallString<256> Absolute(Source);
  if (std::error_code Failed = llvm::sys::fs::make_absolute(Absolute))
    return llvm::createFileError(Source, Failed);
  std::vector<std::string> Paths;
  for (llvm::StringRef Name : llvm::split(Opts.LibraryModels, ';')) {
    if (Name = Name.trim(); Name.empty())
      continue;
    std::optional<std::string> Found = findAbove(Absolute, Name);
    if (!Found)
      return llvm::createStringError("option LibraryModels: there is no '" +
                                     Name + "' in the folder of '" + Source +
                                     "' or above it");
    if (!llvm::is_contained(Paths, *Found))
      Paths.push_back(*Found);
  }
  return Paths;
}

} // namespace cudatidy
