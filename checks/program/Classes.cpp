#include "program/Classes.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy::engine {

bool isDestructor(const Routine &R) {
  return R.F->Class && R.M->text(R.F->Name).contains("::~");
}

static bool isConstructor(const Routine &R) {
  std::string Name = withoutTemplateArguments(R.M->text(R.F->Name));
  auto [Class, Own] = llvm::StringRef(Name).rsplit("::");
  return Class.consume_back(Own) && (Class.empty() || Class.ends_with("::"));
}

Classes::Classes(const Program &P) : P(P) {
  for (const Routine &R : P.routines())
    if (R.F->Class &&
        llvm::any_of(R.F->Parameters, [&](const ir::Parameter &Each) {
          return R.M->text(Each.Name) == "this";
        }))
      Defined[{R.In, R.F->Class}].push_back(&R);
}

std::optional<Interface> Classes::interfaceOf(const Routine &Member) const {
  const Unit &U = *Member.In;
  const ir::Class *Class = U.Classes.lookup(Member.F->Class);
  if (!Class)
    return std::nullopt;
  llvm::SmallVector<const Routine *> All =
      Defined.lookup({&U, Member.F->Class});
  for (ir::StringId Writer : Class->UnseenWriters)
    if (!All.emplace_back(P.function(U, Writer, U)))
      return std::nullopt;

  llvm::DenseSet<llvm::StringRef> Called;
  for (const Routine *R : All)
    for (const ir::Instruction &I : R->F->Body)
      if (I.Op == ir::Opcode::Call || I.Op == ir::Opcode::CallVirtual)
        Called.insert(R->M->text(I.Name));
  Interface Found{.IsSealed = Class->IsSealed};
  auto Rank = [](const Routine *R) {
    return std::pair(R->F->Body.size(), R->M->text(R->F->Symbol));
  };
  for (const Routine *R : All) {
    if (!isConstructor(*R)) {
      if (isDestructor(*R) || !Called.contains(R->M->text(R->F->Symbol)))
        Found.Members.push_back(R);
    } else if (!Found.Constructor || Rank(R) > Rank(Found.Constructor)) {
      Found.Constructor = R;
    }
  }
  if (!llvm::is_contained(Found.Members, &Member))
    return std::nullopt;
  return Found;
}

} // namespace cudatidy::engine
