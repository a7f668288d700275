#include "interpreter/Properties.h"

namespace cudatidy::engine {

// The keys of models are not negative.
static const Value IsArgumentKey = Value::of(-1), WasReadKey = Value::of(-2);

Value Properties::identityAt(Value Address) {
  Address = M.resolve(Address);
  Value Object = M.load(Address, PointerSize);
  if (!Object.isTracked())
    return M.values().fresh();
  // What is there later may have been put there by the function itself.
  if (llvm::is_contained(Arguments, Address.Terms) &&
      Known.try_emplace(slotOf(Address, WasReadKey)).second &&
      !M.object(M.regions().split(Address).Region)
           .Bytes.stored(Value::of(Address.Constant), PointerSize))
    set(Object, IsArgumentKey, Value::of(1));
  return Object;
}

Value Properties::isArgument(Value Object) {
  return get(Object, IsArgumentKey, Value::of(0));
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
