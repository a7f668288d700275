// cuRAND's host API.
#include "models/Row.h"

namespace cudatidy::models {

using enum Action;

// clang-format off
static constexpr Row Rows[] = {
  {"curandCreateGenerator", Create, "out", 0, Space::Handle},
  {"curandCreateGeneratorHost", Create, "out", OnHost, Space::Handle},
  {"curandSetStream", SetStream, "handle stream"},
  {"curandSet{PseudoRandomGeneratorSeed,GeneratorOffset,GeneratorOrdering,QuasiRandomGeneratorDimensions}",
   Neutral, "handle"},
  {"curandGenerate{,LongLong,Poisson} curandGenerate{Uniform,Normal,LogNormal}{,Double}",
   Compute, "handle write", Async | SideByHandle},
};
// clang-format on

llvm::ArrayRef<Row> curandRows() { return Rows; }

} // namespace cudatidy::models
