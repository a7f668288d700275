#include "config/Configuration.h"
#include "analysis/Catalog.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/GlobList.h"
#include "config/Checks.h"
#include "config/Misspellings.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

namespace cudatidy {

using llvm::StringRef;
namespace tidy = clang::tidy;

bool Settings::showsHeader(StringRef File) const {
  return (HeaderFilter.empty() || llvm::Regex(HeaderFilter).match(File)) &&
         (ExcludeHeaderFilter.empty() ||
          !llvm::Regex(ExcludeHeaderFilter).match(File));
}

Configuration::Configuration(std::string Checks, std::string WarningsAsErrors)
    : Checks(std::move(Checks)), WarningsAsErrors(std::move(WarningsAsErrors)) {
  // Left to itself, clang-tidy carries on without a file that it cannot parse.
  auto Parse = [this](llvm::MemoryBufferRef File) {
    std::string First;
    auto Read = tidy::parseConfigurationWithDiags(
        File, [&](const llvm::SMDiagnostic &D) {
          if (First.empty() && D.getKind() == llvm::SourceMgr::DK_Error)
            First = "line " + std::to_string(D.getLineNo()) + ": " +
                    D.getMessage().str();
        });
    if (!Read)
      Faults.insert(
          ("cannot use '" + File.getBufferIdentifier() + "': " + First).str());
    if (Read && File.getBuffer().contains(FiltersAreForOthers)) {
      Read->HeaderFilterRegex = Read->ExcludeHeaderFilterRegex = std::nullopt;
      Read->WarningsAsErrors = globsForUs(Read->WarningsAsErrors.value_or(""));
    }
    return Read ? *Read : tidy::ClangTidyOptions();
  };
  struct StrictProvider : tidy::FileOptionsProvider {
    explicit StrictProvider(ConfigFileHandler Handler)
        : FileOptionsProvider({}, {}, {}, llvm::vfs::getRealFileSystem()) {
      ConfigHandlers = {std::move(Handler)};
    }
  };
  Provider = std::make_unique<StrictProvider>(std::pair(".clang-tidy", Parse));
}

Configuration::~Configuration() = default;

void Configuration::checkSpelling(StringRef Globs, StringRef Origin) {
  tidy::GlobList List(Globs);
  for (const auto &Glob : List.getItems())
    if (std::string Fault = misspeltCheck(Glob.Text); !Fault.empty())
      // A check that is turned off in vain hides nothing.
      (Glob.IsPositive ? Faults : Warnings)
          .insert(("in " + Origin + ": " + Fault).str());
}

Settings Configuration::read(StringRef File) {
  Settings Result;
  std::string Globs = defaultChecks(allChecks());
  std::string AsErrors;
  for (const auto &[Layer, Origin] : Provider->getRawOptions(File)) {
    checkSpelling(Layer.Checks.value_or(""), Origin);
    checkSpelling(Layer.WarningsAsErrors.value_or(""), Origin);
    for (StringRef Key : Layer.CheckOptions.keys())
      if (std::string Fault = misspeltOption(Key); !Fault.empty())
        Faults.insert(("in " + llvm::Twine(Origin) + ": " + Fault).str());
    Globs += "," + globsForUs(Layer.Checks.value_or(""));
    std::string Errors = Layer.WarningsAsErrors.value_or("");
    bool IsForUs = namesOurChecks(Layer.Checks.value_or(""));
    AsErrors += "," + (IsForUs ? Errors : globsForUs(Errors));
    if (!IsForUs)
      continue;
    Result.HeaderFilter = Layer.HeaderFilterRegex.value_or(Result.HeaderFilter);
    Result.ExcludeHeaderFilter =
        Layer.ExcludeHeaderFilterRegex.value_or(Result.ExcludeHeaderFilter);
  }
  tidy::ClangTidyOptions Merged = Provider->getOptions(File);
  llvm::Expected<Options> Read =
      readOptions([&](StringRef Key) -> std::optional<std::string> {
        auto Found = Merged.CheckOptions.find(Key);
        return Found == Merged.CheckOptions.end()
                   ? std::nullopt
                   : std::optional(Found->second.Value);
      });
  if (Read)
    Result.Analysis = std::move(*Read);
  else
    Faults.insert(("in the .clang-tidy for '" +
                   llvm::sys::path::parent_path(File) +
                   "': " + toString(Read.takeError()))
                      .str());
  Result.Analysis.Checks = checksMatching(Globs + "," + Checks, allChecks());
  Result.AsErrors =
      checksMatching(AsErrors + "," + WarningsAsErrors, allChecks());
  for (const auto &Extra : {Merged.ExtraArgsBefore, Merged.ExtraArgs})
    if (Extra)
      llvm::append_range(Result.ExtraFlags, *Extra);

  checkSpelling(Checks, "--checks");
  checkSpelling(WarningsAsErrors, "--warnings-as-errors");
  for (StringRef Filter :
       {StringRef(Result.HeaderFilter), StringRef(Result.ExcludeHeaderFilter)})
    if (std::string Cause;
        !Filter.empty() && !llvm::Regex(Filter).isValid(Cause))
      Faults.insert(("the header filter '" + Filter +
                     "' in the .clang-tidy for '" +
                     llvm::sys::path::parent_path(File) +
                     "' is not a regular expression: " + Cause)
                        .str());
  return Result;
}

const Settings &Configuration::of(StringRef File) {
  auto [Entry, IsNew] =
      ByFolder.try_emplace(llvm::sys::path::parent_path(File));
  if (IsNew)
    Entry->second = read(File);
  return Entry->second;
}

llvm::Error Configuration::firstFault() const {
  if (Faults.empty())
    return llvm::Error::success();
  return llvm::createStringError(*Faults.begin());
}

} // namespace cudatidy
