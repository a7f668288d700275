// What all the runs of one analysis share.
#pragma once

#include "interpreter/Budget.h"
#include "program/Borrowers.h"
#include "program/CallGraph.h"
#include "program/Mirrors.h"

namespace cudatidy::engine {

struct Linked {
  explicit Linked(const Program &P)
      : Code(P), PointsTo(P), Effects(P, PointsTo), Mirrored(P), Parameters(P),
        Costs(P) {}
  const Program &Code;
  Slots PointsTo;
  CallGraph Effects;
  Mirrors Mirrored;
  Borrowers Parameters;
  Budget Costs;
};

} // namespace cudatidy::engine
