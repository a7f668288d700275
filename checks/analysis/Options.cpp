#include "analysis/Options.h"
#include "analysis/Catalog.h"
#include "models/Table.h"
#include "llvm/Support/YAMLParser.h"

namespace cudatidy {

static constexpr llvm::StringRef Names[] = {
    "ImplicitMapHost", "PageableMemoryAccess", "ConcurrentManagedAccess",
    "LibraryRows", "LibraryFunctions"};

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

} // namespace cudatidy
