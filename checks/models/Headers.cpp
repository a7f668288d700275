#include "models/Headers.h"

namespace cudatidy::models {

llvm::ArrayRef<Header> builtInHeaders() {
  static constexpr Header All[] = {
#include "BuiltInHeaders.inc"
  };
  return All;
}

} // namespace cudatidy::models
