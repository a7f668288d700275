#include "state/streams/Work.h"
#include "ir/Limits.h"

namespace cudatidy::engine {

/// What must hold for A to use the first byte of B.
static Condition coversStart(Values &V, const Touch &A, const Touch &B) {
  if (A.IsWhole && !B.Offset.isTracked())
    return Always;
  if (!A.Offset.isTracked() || !B.Offset.isTracked())
    return Never;
  Value Into = V.subtract(B.Offset, A.Offset);
  if (Into.is(0) || A.IsWhole)
    return Always;
  if (!A.Size.isTracked() ||
      (!V.hasNoNegativePart(Into) && !V.isPositiveForLargeSizes(Into)) ||
      !V.isPositiveForLargeSizes(V.subtract(A.Size, Into)))
    return Never;
  if (Into.isConstant() && !A.Size.isConstant() &&
      Into.Constant > limits::ReachOfUnknownSize)
    return Never;
  if (V.stride(Into) % A.Stride != 0 ||
      (Into.Constant % A.Stride + A.Stride) % A.Stride >= A.Width)
    return Never;
  return V.Logic.both(V.less(Value::of(-1), Into), V.less(Into, A.Size));
}

Condition conflict(Values &V, const Touch &A, const Touch &B) {
  if (A.Region != B.Region || (!A.Writes && !B.Writes) ||
      (A.IsAtomic && B.IsAtomic))
    return Never;
  Condition Meet = V.Logic.either(coversStart(V, A, B), coversStart(V, B, A));
  for (const Touch *T : {&A, &B}) {
    Meet = V.Logic.both(Meet, T->When);
    if (Meet != Never && T->Size.isTracked())
      Meet = V.Logic.both(Meet, V.less(Value::of(0), T->Size));
  }
  return Meet;
}

} // namespace cudatidy::engine
