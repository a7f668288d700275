#include "program/Slots.h"
#include "ir/Limits.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::engine {

using ir::Opcode;
using models::Action;
using models::Role;
using models::Space;

void Slots::Origin::meet(const Origin &Other) {
  if (!Other.Kind)
    return;
  if (!Kind) {
    *this = Other;
    return;
  }
  if (Kind != Other.Kind)
    Kind = Space::Unknown;
  if (Owner != Other.Owner)
    Owner = models::Family::None;
  IsDerived |= Other.IsDerived;
}

Slots::Slots(const Program &P) : P(P), NamesPlace(P.routines().size()) {
  for (const Routine &R : P.routines())
    for (const ir::Instruction &I : R.F->Body) {
      if (Place *Where = placeOf(R, I)) {
        Where->Mentions.push_back({&R, I.Result});
        NamesPlace[R.Index] = true;
      }
      if (I.Op == Opcode::Call)
        if (const models::Function *Row = R.In->Names[I.Name]->Row)
          RegistersMemory |= Row->Does == Action::Register;
    }
  for (auto &[V, Where] : Globals) {
    if (const Routine *Initializer = V->In->Functions.lookup(V->G->Initializer))
      Where.Mentions.push_back({Initializer, 1});
    if (!V->G->IsDefined || V->G->Space != ir::Storage::Host)
      Where.Result = Origin::unknown();
  }
  for (const Unit &U : P.units())
    for (const ir::Class &C : U.M->Classes)
      for (ir::StringId Writer : C.UnseenWriters)
        if (!P.function(U, Writer, U))
          IsOpen[U.M->text(C.Symbol)] = true;
}

Slots::Place *Slots::placeOf(const Routine &R, const ir::Instruction &Address) {
  if (Address.Op == Opcode::Field && Address.Name) {
    auto &Entry = *Fields.try_emplace(R.M->text(Address.Name)).first;
    Entry.second.Class = Entry.first().rsplit('.').first;
    return &Entry.second;
  }
  if (Address.Op == Opcode::Global)
    if (const Variable *V = P.variable(*R.In, Address.Name, *R.In))
      return &Globals[V];
  return nullptr;
}

const Slots::Dataflow &Slots::dataflow(const Routine &R) {
  auto [It, IsNew] = Dataflows.try_emplace(&R);
  Dataflow &D = It->second;
  if (IsNew) {
    D.Definitions.resize(R.F->RegisterCount);
    D.Users.resize(R.F->RegisterCount);
    for (const ir::Instruction &I : R.F->Body) {
      if (I.Result)
        D.Definitions[I.Result] = &I;
      for (const ir::Operand &O : R.F->operands(I))
        if (O.Value)
          D.Users[O.Value].push_back(&I);
    }
  }
  return D;
}

/// The instruction that gives the array which Address is an element of.
const ir::Instruction *Slots::baseOf(const Routine &R, ir::Register Address) {
  const Dataflow &D = dataflow(R);
  const ir::Instruction *I = D.Definitions[Address];
  while (I && I->Op == Opcode::Index)
    I = D.Definitions[R.F->operands(*I)[0].Value];
  return I;
}

std::optional<Slots::Origin> Slots::loadedBy(const Routine &R,
                                             const ir::Instruction &Load) {
  if (!NamesPlace[R.Index])
    return std::nullopt;
  const ir::Instruction *Base = baseOf(R, R.F->operands(Load)[0].Value);
  Place *Where = Base ? placeOf(R, *Base) : nullptr;
  if (!Where)
    return std::nullopt;
  Origin O = ofPlace(*Where);
  // Another call may have registered it.
  if (!O.isKnown() || (models::isPageable(*O.Kind) && RegistersMemory))
    return std::nullopt;
  O.Slot = Where;
  return O;
}

Slots::Origin Slots::ofPlace(Place &Where) {
  if (Where.Result)
    return *Where.Result;
  // Met on the way round a cycle, such as a move constructor, it adds nothing.
  Where.Result = Origin();
  Origin All;
  bool IsOwnCode = Where.Class.empty();
  for (auto [In, Address] : Where.Mentions) {
    Origin Stored = ask(Question::Stored, *In, Address);
    IsOwnCode |= Stored.isKnown() && In->M->text(In->F->Class) == Where.Class;
    All.meet(Stored);
  }
  // A plain struct is filled in by its users, who may not all be in view.
  if (!IsOwnCode || IsOpen.contains(Where.Class))
    All = Origin::unknown();
  return *(Where.Result = All);
}

Slots::Origin Slots::ask(Question Q, const Routine &R, ir::Register Reg) {
  std::pair Key(&R, uint64_t(Reg) << 2 | uint8_t(Q));
  if (auto [It, IsNew] = Answers.try_emplace(Key, Origin::unknown());
      !IsNew || Depth >= limits::SlotDepth)
    return It->second;
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  Origin Answer;
  if (Q == Question::Value)
    Answer = ofValue(R, Reg);
  else if (Q == Question::Stored)
    Answer = storedThrough(R, Reg);
  else
    for (const ir::Instruction &I : R.F->Body)
      if (I.Op == Opcode::Return && I.OperandCount)
        Answer.meet(ask(Question::Value, R, R.F->operands(I)[0].Value));
  return Answers[Key] = Answer;
}

Slots::Origin Slots::madeBy(const models::Function &Row, const Routine &R,
                            const ir::Instruction &Call) {
  if (Row.Does != Action::Allocate && Row.Does != Action::Create)
    return Origin::unknown();
  Origin O{Row.Memory, Row.Owner, false, &Row, R.M, Call.Where};
  llvm::ArrayRef<ir::Operand> Arguments = R.F->operands(Call);
  if (models::isStream(Row.Memory) && Row.has(Role::Flags) &&
      Arguments.size() > 1) {
    const ir::Instruction *Flags = dataflow(R).Definitions[Arguments[1].Value];
    if (Flags && Flags->Op == Opcode::Const && (Flags->Number & 1))
      O.Kind = Space::NonBlockingStream;
  }
  return O;
}

Slots::Origin Slots::ofValue(const Routine &R, ir::Register Reg) {
  const ir::Instruction *I = dataflow(R).Definitions[Reg];
  if (!I)
    return Origin::unknown();
  llvm::ArrayRef<ir::Operand> Operands = R.F->operands(*I);
  Origin O = Origin::unknown();
  switch (I->Op) {
  case Opcode::Const:
    return I->Number == 0 ? Origin() : O;
  case Opcode::Index:
  case Opcode::Field:
    O = ask(Question::Value, R, Operands[0].Value);
    O.IsDerived = true;
    return O;
  case Opcode::Select:
    O = ask(Question::Value, R, Operands[1].Value);
    O.meet(ask(Question::Value, R, Operands[2].Value));
    return O;
  case Opcode::Load:
    if (const ir::Instruction *Base = baseOf(R, Operands[0].Value)) {
      if (Base->Op == Opcode::Local)
        return ask(Question::Stored, R, Base->Result);
      if (Place *Where = placeOf(R, *Base)) {
        O = ofPlace(*Where);
        O.IsDerived = true;
      }
    }
    return O;
  case Opcode::Call:
    if (const models::Function *Row = P.row(*R.In, I->Name, *R.In))
      return Row->has(Role::Out) ? O : madeBy(*Row, R, *I);
    if (const Routine *Callee = P.function(*R.In, I->Name, *R.In))
      return ask(Question::Returned, *Callee, 0);
    return O;
  default:
    return O;
  }
}

Slots::Origin Slots::storedByCall(const Routine &R, const ir::Instruction &Call,
                                  unsigned Position) {
  if (R.F->operands(Call)[Position].ReadOnly)
    return {};
  if (const models::Function *Row = P.row(*R.In, Call.Name, *R.In)) {
    size_t Index = Position - Call.Number;
    bool IsOut = Index < Row->Roles.size() && Row->Roles[Index] == Role::Out;
    return IsOut ? madeBy(*Row, R, Call) : Origin::unknown();
  }
  const Routine *Callee = P.function(*R.In, Call.Name, *R.In);
  if (!Callee || Position >= Callee->F->Parameters.size())
    return Origin::unknown();
  return ask(Question::Stored, *Callee, Position + 1);
}

Slots::Origin Slots::storedThrough(const Routine &R, ir::Register Address) {
  Origin All;
  if (Address >= R.F->RegisterCount)
    return Origin::unknown();
  for (const ir::Instruction *User : dataflow(R).Users[Address])
    for (auto [Position, O] : llvm::enumerate(R.F->operands(*User))) {
      if (O.Value != Address)
        continue;
      bool IsRead = User->Op == Opcode::Load || User->Op == Opcode::Zero ||
                    User->Op == Opcode::Equal || User->Op == Opcode::Unless ||
                    (User->Op == Opcode::Copy && Position == 1);
      if (User->Op == Opcode::Store && Position == 0)
        All.meet(ask(Question::Value, R, R.F->operands(*User)[1].Value));
      else if (User->Op == Opcode::Index && Position == 0)
        All.meet(ask(Question::Stored, R, User->Result));
      else if (User->Op == Opcode::Call)
        All.meet(storedByCall(R, *User, Position));
      else if (!IsRead)
        return Origin::unknown();
    }
  return All;
}

} // namespace cudatidy::engine
