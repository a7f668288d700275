// cuFFT.
#include "models/Row.h"

namespace cudatidy::models {

using enum Action;

// clang-format off
static constexpr Row Rows[] = {
  {"cufftCreate cufftPlan{1d,2d,3d,Many}", Create, "out", 0, Space::Handle},
  {"cufftSetStream", SetStream, "handle stream"},
  {"cufftExec{C2C,R2C,C2R,Z2Z,D2Z,Z2D} cufftXtExec", Compute, "handle read write", Async},
};
// clang-format on

llvm::ArrayRef<Row> cufftRows() { return Rows; }

} // namespace cudatidy::models
