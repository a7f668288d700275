// What all the runs of one analysis share.
#pragma once

#include "interpreter/Budget.h"
#include "program/CallGraph.h"
#include "program/Mirrors.h"

namespace cudatidy::engine {

struct Linked {
  explicit Linked(const Program &P)
      : Code(P), PointsTo(P), Effects(P, PointsTo), Mirrored(P), Costs(P) {}
  const Program &Code;
  Slots PointsTo;
  CallGraph Effects;
  Mirrors Mirrored;
  Budget Costs;
};

} // namespace cudatidy::engine
