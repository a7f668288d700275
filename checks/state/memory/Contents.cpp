#include "state/memory/Contents.h"
#include "ir/Limits.h"
#include <numeric>

namespace cudatidy::engine {

static bool comesBefore(const Cell &A, const Cell &B) {
  return std::tie(A.Offset.Terms, A.Offset.Constant) <
         std::tie(B.Offset.Terms, B.Offset.Constant);
}

/// Keeps sums of offsets and sizes far from overflow.
static Value tamed(Regions &R, Value Offset) {
  bool IsWild = Offset.Constant > ToTheEnd || Offset.Constant < -ToTheEnd;
  return Offset.isTracked() && !IsWild ? Offset : R.values().fresh();
}

/// The bytes that an access may touch, as [Min, Max).
static Range reach(Values &V, Value Offset, int64_t Size) {
  Range R = V.bounds(Offset);
  return {std::clamp(R.Min, -ToTheEnd, ToTheEnd),
          std::clamp(R.Max, -ToTheEnd, ToTheEnd) + Size};
}

static bool mayOverlap(Values &V, const Cell &C, Value Offset, int64_t Size) {
  int64_t Distance = Offset.Constant - C.Offset.Constant;
  if (C.Offset.Terms == Offset.Terms)
    return Distance < C.Size && -Distance < Size;
  Range A = reach(V, C.Offset, C.Size), B = reach(V, Offset, Size);
  if (A.Max <= B.Min || B.Max <= A.Min)
    return false;
  // a[i].x is never a[j].y.
  int64_t Stride = std::gcd(V.stride(C.Offset), V.stride(Offset));
  int64_t Phase = (Distance % Stride + Stride) % Stride;
  return Phase < C.Size || Stride - Phase < Size;
}

static bool isUniform(Value Fill) {
  return Fill.isConstant() || Fill.isUndefined();
}

static Value contentOf(Values &V, Value Fill, Value Offset) {
  return isUniform(Fill) ? Fill : V.derived(V.add(Fill, Offset));
}

/// The same bytes, when what was at Offset is moved to 0.
static Value shifted(Values &V, Value Fill, Value Offset) {
  return isUniform(Fill) ? Fill : V.add(Fill, Offset);
}

/// Whether a loop stored this cell, once for each element.
static bool isStoredByLoop(Values &V, const Cell &C) {
  return !C.Offset.isConstant() &&
         llvm::all_of(V.terms(C.Offset), [&](const Term &T) {
           return V.symbol(T.Symbol).Kind == Symbol::Counter;
         });
}

std::optional<Value> Contents::stored(Value Offset, int64_t Size) const {
  const Cell *C = llvm::lower_bound(Cells, Cell{Offset}, comesBefore);
  if (C != Cells.end() && C->Offset == Offset && C->Size == Size && !C->IsFill)
    return C->Holds;
  return std::nullopt;
}

Value Contents::read(Regions &R, Value Offset, int64_t Size) const {
  Offset = tamed(R, Offset);
  if (std::optional<Value> Exact = stored(Offset, Size))
    return *Exact;
  Values &V = R.values();
  Value Fill = Rest;
  for (const Cell &C : Cells) {
    if (!mayOverlap(V, C, Offset, Size))
      continue;
    bool Covers = C.Offset.Terms == Offset.Terms &&
                  C.Offset.Constant <= Offset.Constant &&
                  Offset.Constant + Size <= C.Offset.Constant + C.Size;
    if (!C.IsFill || !Covers)
      return guess(R, Offset, Size);
    Fill = C.Holds;
  }
  return contentOf(V, Fill, Offset);
}

/// An element of an array of pointers, at an index that is not known, still
/// has the space that all the elements share.
Value Contents::guess(Regions &R, Value Offset, int64_t Size) const {
  Values &V = R.values();
  llvm::SmallVector<Value, 8> Options;
  bool HasGaps = !isUniform(Rest), IsFilledByLoop = false;
  for (const Cell &C : Cells) {
    if (!mayOverlap(V, C, Offset, Size))
      continue;
    if (C.IsFill || C.Size != Size)
      HasGaps |= !C.IsFill || !isUniform(C.Holds);
    else
      Options.push_back(C.Holds);
    IsFilledByLoop |= !C.IsFill && isStoredByLoop(V, C);
  }
  if (Size == PointerSize && (!HasGaps || IsFilledByLoop) && !Options.empty())
    return R.summarize(Options);
  for (Value Lost : Options)
    R.escape(Lost);
  return V.fresh({}, V.varies(Offset));
}

void Contents::insert(Regions &R, const Cell &C) {
  if (Cells.size() >= limits::CellsInRegion) {
    for (const Cell &Lost : Cells)
      R.escape(Lost.Holds);
    Cells.clear();
    Rest = R.values().fresh();
  }
  Cells.insert(llvm::upper_bound(Cells, C, comesBefore), C);
}

/// Removes what the range may hold. The caller puts a cell there.
void Contents::clear(Regions &R, Value Offset, int64_t Size) {
  Values &V = R.values();
  if (!Offset.isConstant() && !stored(Offset, Size)) {
    // Unwritten places in reach may be the one that is written.
    Range Reach = reach(V, Offset, Size);
    int64_t Stride = V.stride(Offset);
    if (Stride <= Size && Reach.Min >= 0) {
      Cell Blank{Value::of(Reach.Min), Reach.Max - Reach.Min, V.fresh(), true};
      for (const Cell &C : Cells)
        if (mayOverlap(V, C, Blank.Offset, Blank.Size))
          R.escape(C.Holds);
      clear(R, Blank.Offset, Blank.Size);
      insert(R, Blank);
      return;
    }
    Rest = V.fresh();
  }

  llvm::SmallVector<Cell, 2> Remains;
  llvm::erase_if(Cells, [&](Cell &C) {
    if (!mayOverlap(V, C, Offset, Size))
      return false;
    if (C.Offset.Terms != Offset.Terms) {
      R.escape(C.Holds);
      if (C.Offset.isConstant())
        Remains.push_back({C.Offset, C.Size, V.fresh(), true});
      return true;
    }
    int64_t Before = Offset.Constant - C.Offset.Constant;
    int64_t After = C.Size - Before - Size;
    Value Fill = C.IsFill || (Before <= 0 && After <= 0) ? C.Holds : V.fresh();
    if (Before > 0)
      Remains.push_back({C.Offset, Before, Fill, true});
    if (After > 0)
      Remains.push_back({Offset.plus(Size), After, Fill, true});
    return true;
  });
  for (const Cell &C : Remains)
    insert(R, C);
}

void Contents::write(Regions &R, Value Offset, int64_t Size, Value V) {
  Offset = tamed(R, Offset);
  if (!V.isTracked() && !V.isUndefined())
    V = R.values().fresh();
  clear(R, Offset, Size);
  insert(R, {Offset, Size, V});
}

void Contents::fill(Regions &R, Value Offset, int64_t Size, Value With) {
  Offset = tamed(R, Offset);
  if (Size <= 0)
    return;
  if (Size >= ToTheEnd && (Offset.is(0) || R.values().bounds(Offset).Min < 0)) {
    Cells.clear();
    Rest = Offset.is(0) ? With : R.values().fresh();
    return;
  }
  Size = std::min(Size, ToTheEnd);
  clear(R, Offset, Size);
  if (!Offset.isConstant() || With != Rest)
    insert(R, {Offset, Size, With, true});
}

void Contents::forget(Regions &R, Value Offset, int64_t Size) {
  Offset = tamed(R, Offset);
  for (const Cell &C : Cells)
    if (!C.Holds.isConstant() &&
        mayOverlap(R.values(), C, Offset, std::min(Size, ToTheEnd)))
      R.escape(C.Holds, Regions::Lost);
  fill(R, Offset, Size, R.values().fresh());
}

Contents Contents::slice(Regions &R, Value Offset, int64_t Size) const {
  Values &V = R.values();
  Offset = tamed(R, Offset);
  Contents Slice(shifted(V, Rest, Offset));
  bool IsAliased = false;
  for (Cell C : Cells) {
    if (!mayOverlap(V, C, Offset, Size))
      continue;
    int64_t Start = C.Offset.Constant - Offset.Constant;
    if (C.Offset.Terms != Offset.Terms) {
      if (Offset.isConstant() && !C.IsFill)
        Slice.Cells.push_back(
            {C.Offset.plus(-Offset.Constant), C.Size, C.Holds});
      else
        IsAliased = true;
      continue;
    }
    int64_t Begin = std::max<int64_t>(Start, 0),
            End = std::min(Start + C.Size, Size);
    if (C.IsFill)
      C.Holds = shifted(V, C.Holds, Offset);
    else if (End - Begin != C.Size)
      C = {{}, 0, V.fresh(), true};
    Slice.Cells.push_back({Value::of(Begin), End - Begin, C.Holds, C.IsFill});
  }
  llvm::sort(Slice.Cells, comesBefore);
  if (IsAliased && !Offset.isConstant()) {
    Slice.Rest = V.fresh({}, V.varies(Offset));
    for (int64_t At = 0;
         Size <= limits::GuessedElementSize && At + PointerSize <= Size;
         At += PointerSize)
      if (!stored(Offset.plus(At), PointerSize))
        if (Value Guess = read(R, Offset.plus(At), PointerSize);
            R.split(Guess).Region)
          Slice.write(R, Value::of(At), PointerSize, Guess);
  }
  return Slice;
}

void Contents::paste(Regions &R, Value Offset, int64_t Size,
                     const Contents &Slice) {
  Values &V = R.values();
  Offset = tamed(R, Offset);
  Value Back = V.scale(Offset, -1);
  fill(R, Offset, Size, shifted(V, Slice.Rest, Back));
  for (const Cell &C : Slice.Cells) {
    if (!C.Offset.isConstant()) {
      if (Offset.isConstant())
        insert(R, {C.Offset.plus(Offset.Constant), C.Size, C.Holds});
    } else if (C.IsFill) {
      fill(R, Offset.plus(C.Offset.Constant), C.Size,
           shifted(V, C.Holds, Back));
    } else {
      write(R, Offset.plus(C.Offset.Constant), C.Size, C.Holds);
    }
  }
}

llvm::SmallVector<Cell> Contents::differences(const Contents &Other) const {
  if (Rest != Other.Rest)
    return {{Value::of(0), ToTheEnd}};
  llvm::SmallVector<Cell> Found;
  for (auto [A, B] : {std::pair(this, &Other), std::pair(&Other, this)})
    for (const Cell &C : A->Cells)
      if (const Cell *Twin = llvm::lower_bound(B->Cells, C, comesBefore);
          Twin == B->Cells.end() || *Twin != C)
        Found.push_back(C);
  return Found;
}

static Value mergeFills(Values &V, Value A, Value B) {
  if (A == B || B.isUndefined())
    return A;
  return A.isUndefined() ? B : V.fresh();
}

Contents Contents::merge(Regions &R, const Contents &A, const Contents &B,
                         Merger Merge) {
  Values &V = R.values();
  Contents Merged(mergeFills(V, A.Rest, B.Rest));
  llvm::SmallVector<Cell, 4> Fills, Scalars;
  auto Unmatched = [&](const Cell &C, const Contents &Other, bool IsInA) {
    bool OtherIsBare = llvm::none_of(Other.Cells, [&](const Cell &O) {
      return mayOverlap(V, O, C.Offset, C.Size);
    });
    if (C.IsFill) {
      if (C.Offset.isConstant())
        Fills.push_back(
            {C.Offset, C.Size,
             OtherIsBare ? mergeFills(V, C.Holds, Other.Rest) : V.fresh(),
             true});
    } else if (C.Offset.isConstant() || OtherIsBare) {
      Value There = Other.read(R, C.Offset, C.Size);
      Scalars.push_back(
          {C.Offset, C.Size,
           IsInA ? Merge(C, C.Holds, There) : Merge(C, There, C.Holds)});
    } else {
      R.escape(C.Holds);
    }
  };

  llvm::ArrayRef<Cell> Left = A.Cells, Right = B.Cells;
  while (!Left.empty() || !Right.empty()) {
    if (!Left.empty() && !Right.empty() && Left[0].Offset == Right[0].Offset &&
        Left[0].Size == Right[0].Size && Left[0].IsFill == Right[0].IsFill) {
      Cell C = Left.consume_front();
      Value Other = Right.consume_front().Holds;
      C.Holds =
          C.IsFill ? mergeFills(V, C.Holds, Other) : Merge(C, C.Holds, Other);
      Merged.Cells.push_back(C);
    } else if (Right.empty() ||
               (!Left.empty() && !comesBefore(Right[0], Left[0]))) {
      Unmatched(Left.consume_front(), B, true);
    } else {
      Unmatched(Right.consume_front(), A, false);
    }
  }

  // Cells at symbolic offsets hold on both sides, so they clear nothing.
  auto IsSymbolic = [](const Cell &C) { return !C.Offset.isConstant(); };
  llvm::append_range(Scalars,
                     llvm::make_filter_range(Merged.Cells, [&](const Cell &C) {
                       return IsSymbolic(C) && !C.IsFill;
                     }));
  llvm::erase_if(Merged.Cells, IsSymbolic);
  for (const Cell &C : Fills)
    Merged.fill(R, C.Offset, C.Size, C.Holds);
  for (const Cell &C : Scalars)
    if (!IsSymbolic(C))
      Merged.write(R, C.Offset, C.Size, C.Holds);
  for (const Cell &C : Scalars)
    if (IsSymbolic(C))
      Merged.insert(R, C);
  return Merged;
}

} // namespace cudatidy::engine
