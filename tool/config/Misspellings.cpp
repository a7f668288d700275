#include "config/Misspellings.h"
#include "analysis/Catalog.h"
#include "analysis/Options.h"
#include "config/Checks.h"

namespace cudatidy {

using llvm::StringRef;

/// A name that differs by more letters than this was meant for something else.
static constexpr unsigned MostTypos = 3;

static StringRef nearest(StringRef Name, llvm::ArrayRef<std::string> Known) {
  return *llvm::min_element(Known, [&](StringRef A, StringRef B) {
    return Name.edit_distance_insensitive(A) <
           Name.edit_distance_insensitive(B);
  });
}

static std::string nearestCheck(StringRef Name) {
  std::vector<std::string> Names;
  Names.reserve(allChecks().size());
  for (const CheckInfo *Check : allChecks())
    Names.push_back(Check->Name.str());
  std::string Prefixed = "cuda-" + Name.str();
  return findCheck(Prefixed) ? Prefixed : nearest(Name, Names).str();
}

/// They are the names that readOptions asks for.
static std::vector<std::string> optionNames() {
  std::vector<std::string> Names;
  llvm::consumeError(readOptions([&](StringRef Key) {
                       if (!Key.contains('.'))
                         Names.push_back(Key.str());
                       return std::optional<std::string>();
                     }).takeError());
  return Names;
}

std::string noSuchCheck(StringRef Name) {
  return ("no check is named '" + Name + "'; did you mean '" +
          nearestCheck(Name) + "'?")
      .str();
}

std::string misspeltCheck(StringRef Glob) {
  if (!checksMatching(Glob, allChecks()).empty())
    return "";
  std::string Nearest = nearestCheck(Glob);
  bool IsForUs = Glob.starts_with_insensitive("cuda") ||
                 Nearest == "cuda-" + Glob.str() ||
                 Glob.edit_distance_insensitive(Nearest) <= MostTypos ||
                 Glob.edit_distance_insensitive("cuda-*") <= 2;
  return IsForUs ? noSuchCheck(Glob) : "";
}

std::string misspeltOption(StringRef Key) {
  static const std::vector<std::string> Names = optionNames();
  auto [Check, Name] =
      Key.contains('.') ? Key.rsplit('.') : std::pair(StringRef(), Key);
  if (!Check.empty() && !findCheck(Check))
    return misspeltCheck(Check);
  StringRef Nearest = nearest(Name, Names);
  if (Name == Nearest ||
      (Check.empty() && Name.edit_distance_insensitive(Nearest) > MostTypos))
    return "";
  return ("no option is named '" + Name + "'; did you mean '" + Nearest + "'?")
      .str();
}

} // namespace cudatidy
