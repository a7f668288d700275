// Markdown pages with generated parts, each between the lines
// `<!-- generated: REQUEST -->` and `<!-- end -->`.
#pragma once

#include "pages/Blocks.h"

namespace cudatidy::pages {

struct Page {
  std::string Markdown;
  /// Requests whose old text was out of date. Those that show an unverified
  /// program are left out: not everyone who edits a fixture has a GPU.
  std::vector<std::string> Stale;
};

llvm::Expected<Page> refreshPage(llvm::StringRef Markdown, const Sources &From);

/// The paths of the pages under docs/ that may have generated parts.
std::vector<std::string> generatedPages(const std::string &Checkout,
                                        const Sources &From);

/// For a terminal: no markers, link targets or escapes, and code indented.
std::string toPlainText(llvm::StringRef Markdown);

} // namespace cudatidy::pages
