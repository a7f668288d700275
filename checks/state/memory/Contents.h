// What is known of the bytes in one region.
#pragma once

#include "state/memory/Regions.h"

namespace cudatidy::engine {

/// A size that reaches to the end of any region.
inline constexpr int64_t ToTheEnd = int64_t(1) << 50;

struct Cell {
  Value Offset;
  int64_t Size = 0;
  Value Holds;
  /// Holds describes every byte in the cell, as Contents::Rest does.
  bool IsFill = false;

  bool operator==(const Cell &) const = default;
};

class Contents {
public:
  /// Rest is zero, undefined, or a symbol from which each offset derives its
  /// own value, so that reading one place twice gives the same.
  explicit Contents(Value Rest = Value::undefined()) : Rest(Rest) {}

  Value read(Regions &R, Value Offset, int64_t Size) const;
  /// Only what was stored at exactly this place.
  std::optional<Value> stored(Value Offset, int64_t Size) const;
  void write(Regions &R, Value Offset, int64_t Size, Value V);
  void fill(Regions &R, Value Offset, int64_t Size, Value With);
  void forget(Regions &R, Value Offset, int64_t Size);
  /// Forgets what lies between the cells.
  void forgetGaps(Regions &R) { Rest = R.values().fresh(); }

  /// The bytes from Offset on, moved to offset 0.
  Contents slice(Regions &R, Value Offset, int64_t Size) const;
  void paste(Regions &R, Value Offset, int64_t Size, const Contents &Slice);

  /// Merge gives the value of a place from what A and B hold there.
  using Merger = llvm::function_ref<Value(const Cell &Place, Value A, Value B)>;
  static Contents merge(Regions &R, const Contents &A, const Contents &B,
                        Merger Merge);

  llvm::ArrayRef<Cell> cells() const { return Cells; }
  /// The places in which Other may hold something else.
  llvm::SmallVector<Cell> differences(const Contents &Other) const;
  /// Nothing is known that forgetting would lose.
  bool isBlank() const {
    return Cells.empty() && !Rest.isConstant() && !Rest.isUndefined();
  }
  bool operator==(const Contents &) const = default;

private:
  void clear(Regions &R, Value Offset, int64_t Size);
  void insert(Regions &R, const Cell &C);
  Value guess(Regions &R, Value Offset, int64_t Size) const;

  /// Sorted by offset. Cells with the same symbols in it never overlap.
  llvm::SmallVector<Cell, 1> Cells;
  Value Rest;
};

} // namespace cudatidy::engine
