#include "kernel/search/Shapes.h"

namespace cudatidy::kernel {

std::vector<Witness::Extent> candidateShapes(const Code &Kernel,
                                             std::bitset<3> IsOpen) {
  using Shapes = std::vector<Witness::Extent>;
  static const Shapes ByRank[] = {
      {{1, 1, 1}},
      {{256}, {128}, {64}, {32}, {512}, {1024}, {16}, {8}, {2}},
      {{16, 16},
       {32, 8},
       {32, 4},
       {8, 8},
       {32, 32},
       {64, 4},
       {32, 2},
       {4, 4},
       {2, 2}},
      {{8, 8, 4},
       {32, 4, 2},
       {8, 8, 8},
       {4, 4, 4},
       {64, 1, 1},
       {32, 1, 1},
       {2, 2, 2}}};
  bool UsesWarps = llvm::any_of(
      Kernel.Calls, [](const LibraryCall &Call) { return waitsInWarp(Call); });
  llvm::SmallVector<unsigned> Axes;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (IsOpen[Axis] && (Kernel.ReadsGrid[Axis] || (Axis == 0 && UsesWarps)))
      Axes.push_back(Axis);

  Shapes Sizes = ByRank[Axes.size()], Found;
  uint32_t Bound = Kernel.kernel().F->MaxThreads;
  if (Bound && Axes.size() == 1)
    Sizes.insert(Sizes.begin(), {Bound});
  for (const Witness::Extent &Each : Sizes) {
    Witness::Extent Shape = {1, 1, 1};
    for (auto [Axis, Size] : llvm::zip(Axes, Each))
      Shape[Axis] = Size;
    if ((!Bound || Shape[0] * Shape[1] * Shape[2] <= Bound) &&
        !llvm::is_contained(Found, Shape))
      Found.push_back(Shape);
  }
  return Found;
}

} // namespace cudatidy::kernel
