// What models have said of objects, by each object's identity. A property is
// set on the path that makes its object and never changes, so it is no part of
// the state. models/headers/properties.h is the models' side of this.
#pragma once

#include "interpreter/Machine.h"
#include <map>

namespace cudatidy::engine {

class Properties {
public:
  explicit Properties(Machine &M) : M(M) {}

  /// A parameter of the function in which the run begins.
  void addArgument(size_t Index, Value Address) {
    Arguments.emplace_back(Index, Address);
  }
  Value identityAt(Value Address);
  Value argumentNumber(Value Object);

  /// Without Otherwise, one that is not set becomes an unknown within Bounds.
  Value get(Value Object, Value Key, std::optional<Value> Otherwise,
            Range Bounds = {});
  void set(Value Object, Value Key, Value To);

  Value libraryState();

private:
  using Slot = std::tuple<TermsId, int64_t, TermsId, int64_t>;
  static Slot slotOf(Value Object, Value Key) {
    return {Object.Terms, Object.Constant, Key.Terms, Key.Constant};
  }

  int64_t argumentAt(Value Address);

  Machine &M;
  std::map<Slot, Value> Known;
  llvm::SmallVector<std::pair<size_t, Value>, 8> Arguments;
  RegionId LibraryState = 0;
};

} // namespace cudatidy::engine
