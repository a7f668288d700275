// A number for each of the host's unknowns.
#pragma once

#include "kernel/search/Caller.h"
#include <map>
#include <set>

namespace cudatidy::kernel {

using Unknowns = std::set<int64_t>;

/// Adds the unknowns that V is made of, but for addresses.
void collectUnknowns(engine::Values &Algebra, engine::Value V, Unknowns &Into);

/// It numbers the iterations of a loop whose bound is a constant.
bool isCounted(const engine::Symbol &S);

/// Numbers the unknowns of one launch as they are met, so that nothing depends
/// on how many the rest of the program has.
class Names {
public:
  uint64_t of(int64_t Unknown) {
    return Given.try_emplace(Unknown, Given.size()).first->second;
  }

private:
  std::map<int64_t, uint64_t> Given;
};

class Assignment {
public:
  Assignment(engine::Values &Algebra, const Choice &C,
             const Unknowns &RoundedUp, Names &Named)
      : Algebra(Algebra), C(C), RoundedUp(RoundedUp), Named(Named) {}

  /// The kernel takes this unknown for a constant, as it does its block's size.
  void fix(int64_t Unknown, int64_t Number);
  void set(int64_t Unknown, int64_t Number) { Numbers[Unknown] = Number; }
  int64_t numberOf(int64_t Unknown) const;

  /// Changes numbers until Path holds. It may leave false a test that is about
  /// none of Relevant.
  bool satisfy(engine::Condition Path, const Unknowns &Relevant);
  /// Lost if V has no value.
  Word evaluate(engine::Value V);

private:
  Word evaluate(int64_t Symbol);
  /// Nothing for a test that is no comparison of numbers.
  std::optional<bool> truthOf(engine::Atom Test);
  bool flip(engine::Atom Test, const Unknowns &Movable);

  engine::Values &Algebra;
  Choice C;
  const Unknowns &RoundedUp;
  Names &Named;
  std::map<int64_t, int64_t> Numbers;
  Unknowns Fixed;
  /// The tests of the path that have been given their outcome.
  std::map<engine::Atom, bool> Settled;
  uint64_t Work = 0;
};

} // namespace cudatidy::kernel
