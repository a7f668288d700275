// Where the analysis keeps work from one call to the next.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace cudatidy {

/// It gives back only what the same build has put in, and may forget anything.
class AnalysisCache {
public:
  virtual std::optional<std::string> get(llvm::StringRef Key) const = 0;
  virtual void put(llvm::StringRef Key, llvm::StringRef Bytes) const = 0;

protected:
  ~AnalysisCache() = default;
};

} // namespace cudatidy
