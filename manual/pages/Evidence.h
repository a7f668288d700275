// The programs in a checkout, and what was seen when they ran on a GPU.
#pragma once

#include "verify/Report.h"

namespace cudatidy::pages {

struct Suite {
  std::vector<verify::Fixture> Programs;
  verify::Report Seen;
};

struct Evidence {
  Suite Fixtures;
  Suite Rules;

  /// Reads test/fixtures and test/model, each with its report.json.
  static llvm::Expected<Evidence> load(const std::string &Checkout);
};

} // namespace cudatidy::pages
