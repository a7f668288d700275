// The programs in a checkout, and what was seen when they ran on a GPU.
#pragma once

#include "verify/Report.h"
#include <array>

namespace cudatidy::pages {

struct Suite {
  std::vector<verify::Fixture> Programs;
  verify::Report Seen;
  /// From the top of the checkout.
  std::string Folder;
};

struct Evidence {
  Suite Fixtures{.Folder = "test/fixtures"};
  Suite Extensions{.Folder = "test/torch/fixtures"};
  Suite Rules{.Folder = "test/model"};

  /// The suites of bugs with their fixes.
  std::array<const Suite *, 2> pairs() const {
    return {&Fixtures, &Extensions};
  }

  /// Reads each suite's folder, with its report.json.
  static llvm::Expected<Evidence> load(const std::string &Checkout);
};

} // namespace cudatidy::pages
