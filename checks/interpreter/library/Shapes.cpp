// The lengths of the arrays that a library is given, by its row's `shapes`.
#include "interpreter/library/Actions.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::engine::actions {

using models::Role;

static constexpr std::tuple<char, Role, Setting> Dimensions[] = {
    {'m', Role::M, Setting::M},
    {'n', Role::N, Setting::N},
    {'k', Role::K, Setting::K}};

void keepDimensions(RowCall &C, Value Handle) {
  for (auto [Letter, Is, Kept] : Dimensions)
    set(C.M, Handle, Kept,
        C.argument(Is, C.find(Role::N) ? Value::of(1) : Value()));
}

static Value dimension(RowCall &C, char Letter) {
  if (llvm::isDigit(Letter))
    return Value::of(Letter - '0');
  // The half of a real transform that is not redundant.
  if (Letter == 'h')
    return C.M.values()
        .apply(ir::Opcode::Div, dimension(C, 'n'), Value::of(2))
        .plus(1);
  for (auto [Name, Is, Kept] : Dimensions)
    if (Name == Letter)
      return C.find(Role::N) ? C.argument(Is)
                             : get(C.M, C.argument(Role::Handle), Kept);
  return {};
}

void describeArrays(RowCall &C) {
  Values &V = C.M.values();
  // With a dimension of zero, the call does nothing.
  if (C.Row.Shapes.empty() ||
      llvm::any_of(llvm::StringRef("mnk"), [&](char Letter) {
        return V.bounds(dimension(C, Letter)).Max <= 0;
      }))
    return;
  llvm::SmallVector<Value, 2> Transposed;
  llvm::StringRef Shapes = C.Row.Shapes, Shape;
  for (size_t Arrays = 0; auto [Index, Is] : llvm::enumerate(C.roles())) {
    if (Is == Role::Transposed)
      Transposed.push_back(C.M.resolve(C.Arguments[Index]));
    if (!llvm::is_contained(
            {Role::Read, Role::Write, Role::Update, Role::Consume}, Is))
      continue;
    std::tie(Shape, Shapes) = Shapes.split(' ');
    Value Turned =
        Arrays < Transposed.size() ? Transposed[Arrays] : Value::of(0);
    ++Arrays;
    if (Shape.empty() || !Turned.isConstant())
      continue;
    Value Rows = dimension(C, Shape[0]), Columns = Value::of(1);
    for (char Letter : Shape.drop_front())
      Columns = V.multiply(Columns, dimension(C, Letter));
    if (!Turned.is(0))
      std::swap(Rows, Columns);

    ArrayUse Use{C.At, &C.Row, C.M.describe(C.Arguments[Index])};
    Use.Array.Text = C.textOf(Index);
    Value Length = V.multiply(Rows, Columns);
    Role Next =
        Index + 1 < C.roles().size() ? C.roles()[Index + 1] : Role::Ignored;
    if (Next == Role::Leading) {
      Use.Rows = Rows;
      Use.Leading = C.M.resolve(C.Arguments[Index + 1]);
      Length = V.add(V.multiply(Use.Leading, Columns.plus(-1)), Rows);
    } else if (Next == Role::Increment) {
      Length = V.multiply(Rows.plus(-1), C.M.resolve(C.Arguments[Index + 1]))
                   .plus(1);
    }
    Use.Extent = V.scale(Length, C.Row.Unit);
    C.M.tell(&Listener::onArray, Use);
  }
}

} // namespace cudatidy::engine::actions
