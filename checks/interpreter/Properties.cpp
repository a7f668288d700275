#include "interpreter/Properties.h"

namespace cudatidy::engine {

// The keys of models are not negative.
static const Value ArgumentKey = Value::of(-1), WasReadKey = Value::of(-2);

int64_t Properties::argumentAt(Value Address) {
  for (auto [Index, Argument] : Arguments)
    if (Address.Terms == Argument.Terms)
      return Address.Constant == 0 ? int64_t(Index) + 1 : -1;
  // A list begins with the address of its elements.
  Value Start = M.region(M.regions().split(Address).Region).Address;
  for (auto [Index, Argument] : Arguments)
    if (!Start.isConstant() && Start.isTracked() &&
        M.values().loneSymbol(Argument)->Region &&
        M.load(Argument, PointerSize) == Start &&
        M.region(M.regions().split(Address).Region).Preexists)
      return -1;
  return 0;
}

Value Properties::identityAt(Value Address) {
  Address = M.resolve(Address);
  Value Object = M.load(Address, PointerSize);
  if (!Object.isTracked())
    return M.values().fresh();
  // What is there later may have been put there by the function itself.
  if (Known.try_emplace(slotOf(Address, WasReadKey)).second)
    if (auto [Region, Offset] = M.regions().split(Address);
        int64_t Number = argumentAt(Address))
      if (!M.object(Region).Bytes.stored(Offset, PointerSize))
        set(Object, ArgumentKey, Value::of(Number));
  return Object;
}

Value Properties::argumentNumber(Value Object) {
  return get(Object, ArgumentKey, Value::of(0));
}

Value Properties::get(Value Object, Value Key, std::optional<Value> Otherwise,
                      Range Bounds) {
  Values &V = M.values();
  Object = M.resolve(Object);
  if (std::optional<Values::Split> S = V.split(Object)) {
    Value Then = get(S->Then, Key, Otherwise, Bounds);
    return V.select(S->Choice->If, Then, get(S->Else, Key, Otherwise, Bounds));
  }
  if (auto It = Known.find(slotOf(Object, Key)); It != Known.end())
    return M.resolve(It->second);
  if (Otherwise)
    return *Otherwise;
  Value Made = V.fresh(Bounds);
  set(Object, Key, Made);
  return Made;
}

void Properties::set(Value Object, Value Key, Value To) {
  Object = M.resolve(Object);
  if (Object.isTracked() && !Object.isConstant() && Key.isTracked() &&
      !M.values().hasChoice(Object))
    Known[slotOf(Object, Key)] = To.isTracked() ? To : M.values().fresh();
}

Value Properties::libraryState() {
  if (!LibraryState) {
    LibraryState = M.regions().create({.Kind = Space::Heap, .Preexists = true});
    ObjectRef Zeros = new Object;
    Zeros->Bytes = Contents(Value::of(0));
    M.setInitial(LibraryState, Zeros);
  }
  return M.region(LibraryState).Address;
}

} // namespace cudatidy::engine
