// The intrinsics of models/headers/properties.h.
#include "interpreter/library/Actions.h"

namespace cudatidy::engine::actions {

using models::Action;

Result property(RowCall &C) {
  Properties &All = C.Runner.properties();
  auto At = [&](size_t Index) {
    return Index < C.Arguments.size() ? C.M.resolve(C.Arguments[Index])
                                      : Value();
  };
  Values &V = C.M.values();
  switch (C.Row.Does) {
  case Action::IdentityAt:
    return All.identityAt(At(0));
  case Action::ArgumentNumber:
    return All.argumentNumber(At(0));
  case Action::Property:
    return All.get(At(0), At(1), std::nullopt,
                   {V.bounds(At(2)).Min, V.bounds(At(3)).Max});
  case Action::PropertyOr:
    return All.get(At(0), At(1), At(2));
  case Action::SetProperty:
    All.set(At(0), At(1), At(2));
    return Value();
  default:
    return All.libraryState();
  }
}

} // namespace cudatidy::engine::actions
