// Locals, globals, and the loads and stores on them.
#include "interpreter/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::engine {

using ir::Opcode;
using ir::Storage;

Value Interpreter::local(Frame &F) {
  RegionId Id =
      M.allocate({.Kind = M.OnDevice ? Space::Local : Space::Stack,
                  .Name = F.name(),
                  .Origin = F.site()},
                 F.Current->Number ? Value::of(F.Current->Number) : Value());
  F.Locals.emplace_back(F.Current, Id);
  return M.Blocks[Id].Address;
}

static Space spaceOf(Storage S) {
  constexpr Space Spaces[] = {Space::Static,   Space::Device,
                              Space::Constant, Space::Managed,
                              Space::Shared,   Space::DynamicShared};
  return Spaces[static_cast<size_t>(S)];
}

/// Works out the first value, on a path of its own: the variable had it before
/// whichever path happens to use it first.
void Interpreter::initialize(const Variable &V, RegionId Id) {
  const ir::Global &G = *V.G;
  ObjectRef Initial = new Object();
  Initial->Size = G.Size ? Value::of(G.Size) : Value();
  bool IsKnown = G.IsDefined && (G.IsReadOnly || M.Now.Past.IsComplete);
  Initial->Bytes = Contents(IsKnown ? Value::of(0) : M.Algebra.fresh());
  if (!M.Now.Past.IsComplete && registersMemory())
    Initial->Registered = {};
  M.setInitial(Id, Initial);
  if (!IsKnown || G.IsDynamic || !G.Initializer)
    return;
  const Routine *Initializer = V.In->Functions.lookup(G.Initializer);
  if (!Initializer || !All.Costs.admits(*Initializer)) {
    Initial->Bytes = Contents(M.Algebra.fresh());
    return;
  }
  llvm::SaveAndRestore Aside(M.Now, State{.Past = {M.Now.Past.IsComplete}});
  llvm::SaveAndRestore Unassumed(M.Assumed, Always);
  llvm::SaveAndRestore Quiet(M.Listeners, {});
  llvm::SaveAndRestore Side(M.OnDevice, M.Blocks[Id].Kind != Space::Static);
  // As the device's own variable, it keeps the numbers stored in it.
  llvm::SaveAndRestore Private(M.Blocks[Id].Kind,
                               M.OnDevice ? Space::Local : Space::Static);
  invoke(*Initializer, {M.Blocks[Id].Address}, {});
  if (!M.Now.isDead())
    M.setInitial(Id, new Object(M.object(Id)));
}

RegionId Interpreter::createGlobal(const Variable &V, const void *Key) {
  const ir::Global &G = *V.G;
  Region R{.Kind = spaceOf(G.Space),
           .Preexists = true,
           .IsExported = G.Link != ir::Linkage::Internal,
           .IsReadOnly = G.IsReadOnly,
           .IsDefined = G.IsDefined,
           .Variable = G.Space,
           .Name = V.In->M->text(G.Name),
           .DeclaredIn = V.In->M,
           .Declared = G.Where};
  // Each side may have its own copy of a constant.
  if (G.Space == Storage::Host && M.OnDevice)
    R.Kind = Space::Local;
  RegionId Id = M.Blocks.create(R);
  if (G.Space == Storage::Host) {
    Named[{Key, M.OnDevice}] = Id;
  } else {
    Named[{Key, true}] = Id;
    Named[{Key, false}] = Id;
  }
  if (models::isDeviceMemory(R.Kind)) {
    R.Kind = Space::Shadow;
    R.Twin = Id;
    Named[{Key, false}] = M.Blocks.create(R);
  }
  initialize(V, Id);
  return Named[{Key, M.OnDevice}];
}

static const void *identityOf(const Variable &V) {
  if (V.G->Link == ir::Linkage::Internal)
    return &V;
  return V.In->Names[V.G->Symbol];
}

Value Interpreter::global(Frame &F) {
  ++Impurities;
  const Variable *V = All.Code.variable(*F.Code.In, F.Current->Name, *Entry.In);
  if (!V || (M.OnDevice && V->G->Space == Storage::Host && !V->G->IsReadOnly))
    return M.Algebra.fresh();
  RegionId Id = Named.lookup({identityOf(*V), M.OnDevice});
  return M.Blocks[Id ? Id : createGlobal(*V, identityOf(*V))].Address;
}

void Interpreter::runDynamicInitializers() {
  for (const Unit *U : All.Code.linkedWith(*Entry.In))
    for (const ir::Global &G : U->M->Globals) {
      const Routine *Initializer =
          G.IsDynamic ? U->Functions.lookup(G.Initializer) : nullptr;
      if (!Initializer)
        continue;
      const Variable &V = *U->Variables.lookup(G.Symbol);
      RegionId Id = Named.lookup({identityOf(V), false});
      // Each module that uses an inline variable has its initializer.
      if (Id && G.Link == ir::Linkage::Shared)
        continue;
      State Before = M.Now;
      invoke(*Initializer,
             {M.Blocks[Id ? Id : createGlobal(V, identityOf(V))].Address}, {});
      if (M.Now.isDead())
        M.Now = std::move(Before);
    }
}

Value Interpreter::code(Frame &F) {
  const ir::Instruction &I = *F.Current;
  const Unit &U = *F.Code.In;
  Region R{.Kind = M.OnDevice ? Space::DeviceCode : Space::HostCode,
           .Preexists = true,
           .IsReadOnly = true,
           .Origin = F.site()};
  const void *Key = &I;
  if (I.Op == Opcode::Literal) {
    R.Kind = M.OnDevice ? Space::Local : Space::Static;
    R.Allocator = "a string literal";
  } else if (I.Op == Opcode::Function) {
    R.Code = All.Code.function(U, I.Name, *Entry.In);
    R.Row = All.Code.row(U, I.Name, *Entry.In);
    R.Name = R.Code ? R.Code->M->text(R.Code->F->Name) : "";
    Key = R.Code ? static_cast<const void *>(R.Code) : U.Names[I.Name];
  } else if (const ir::Class *Class = U.Classes.lookup(I.Name)) {
    R.Class = Class;
    R.Name = U.M->text(R.Class->Name);
    Key = R.Class;
  }
  RegionId &Id = Named[{Key, M.OnDevice}];
  if (!Id) {
    Id = M.Blocks.create(R);
    ClassUnits[Id] = &U;
  }
  return M.Blocks[Id].Address.plus(I.Op == Opcode::VTable ? I.Number : 0);
}

void Interpreter::access(Frame &F, unsigned Operand, Value Size, bool Writes) {
  const ir::Instruction &I = *F.Current;
  // A loop that queues work is not waiting for it.
  bool IsSpin = false;
  if (Innermost && (!Writes || I.has(ir::Atomic))) {
    bool IsMarked = I.has(ir::Polled) || I.has(ir::Atomic);
    if (M.OnDevice)
      IsSpin = IsMarked && Innermost->MaySpin;
    else if (Innermost->WorkAtStart == Gpu.workCount())
      IsSpin = IsMarked || (Innermost->MaySpin && Innermost->InHead);
  }
  Gpu.access({.At = F.site(),
              .Address = F.operand(Operand),
              .Size = Size,
              .Written = &F.operands()[Operand],
              .Writes = Writes,
              .IsAtomic = I.has(ir::Atomic),
              .IsSpin = IsSpin,
              .Via = I.Op == Opcode::Access ? F.name() : ""});
}

Value Interpreter::load(Frame &F) {
  const ir::Instruction &I = *F.Current;
  access(F, 0, Value::of(I.Number), false);
  if (I.has(ir::Data))
    return {};
  Value Loaded = M.load(F.operand(0), I.Number);
  if (I.has(ir::Polled) && !M.Blocks.split(Loaded).Region)
    return M.Algebra.fresh({}, M.OnDevice);

  Symbol *S = I.Number == PointerSize ? M.Algebra.loneSymbol(Loaded) : nullptr;
  if (S && S->Kind == Symbol::Opaque && !S->Region)
    if (std::optional<Slots::Origin> O = All.Known.loadedBy(F.Code, I))
      M.Blocks.adopt(*S, {.Kind = *O->Kind,
                          .Owner = O->Owner,
                          .IsSummary = O->IsDerived,
                          .Name = F.Code.M->text(F.operands()[0].Text),
                          .Allocator = O->Allocator->Name,
                          .DeclaredIn = O->M,
                          .Declared = O->Where});
  return Loaded;
}

} // namespace cudatidy::engine
