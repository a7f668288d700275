#include "interpreter/Globals.h"
#include "interpreter/Interpreter.h"

namespace cudatidy::engine {

using ir::Opcode;
using ir::Storage;

static Space spaceOf(Storage S) {
  switch (S) {
  case Storage::Host:
    return Space::Static;
  case Storage::Device:
    return Space::Device;
  case Storage::Constant:
    return Space::Constant;
  case Storage::Managed:
    return Space::Managed;
  case Storage::Shared:
    return Space::Shared;
  case Storage::DynamicShared:
    return Space::DynamicShared;
  }
  return Space::Unknown;
}

static const void *identityOf(const Variable &V) {
  if (V.G->Link == ir::Linkage::Internal)
    return &V;
  return V.In->Names[V.G->Symbol];
}

/// Works out the first value, on a path of its own: the variable had it before
/// whichever path happens to use it first.
void Globals::initialize(const Variable &V, RegionId Id) {
  const ir::Global &G = *V.G;
  Linked &All = Runner.linked();
  bool BeganAtMain = M.get<History>().beganAtMain();
  ObjectRef Initial = new Object();
  Initial->Size = G.Size ? Value::of(G.Size) : Value();
  bool IsKnown = G.IsDefined && (G.IsReadOnly || BeganAtMain);
  Initial->Bytes = Contents(IsKnown ? Value::of(0) : M.values().fresh());
  if (!BeganAtMain && All.PointsTo.registersMemory())
    Initial->Registered = {};
  M.setInitial(Id, Initial);
  if (!IsKnown || G.IsDynamic || !G.Initializer)
    return;
  const Routine *Initializer = V.In->Functions.lookup(G.Initializer);
  if (!Initializer || !All.Costs.admits(*Initializer)) {
    Initial->Bytes = Contents(M.values().fresh());
    return;
  }

  llvm::SaveAndRestore Aside(M.state(), M.start());
  auto Quiet = M.mute();
  Condition LoopTests = M.loopTests();
  bool WasOnDevice = M.isOnDevice();
  Region &R = M.regions()[Id];
  M.setLoopTests(Always);
  M.setOnDevice(R.Kind != Space::Static);
  // As the device's own variable, it keeps the numbers stored in it.
  llvm::SaveAndRestore Private(R.Kind,
                               M.isOnDevice() ? Space::Local : Space::Static);
  Runner.invoke(*Initializer, {R.Address}, {});
  if (!M.state().isDead())
    M.setInitial(Id, new Object(M.object(Id)));
  M.setLoopTests(LoopTests);
  M.setOnDevice(WasOnDevice);
}

RegionId Globals::create(const Variable &V) {
  const ir::Global &G = *V.G;
  const void *Key = identityOf(V);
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
  if (G.Space == Storage::Host && M.isOnDevice())
    R.Kind = Space::Local;
  RegionId Id = Named[{Key, M.isOnDevice()}] = M.regions().create(R);
  if (G.Space != Storage::Host)
    Named[{Key, !M.isOnDevice()}] = Id;
  if (models::isDeviceMemory(R.Kind)) {
    R.Kind = Space::Shadow;
    R.Twin = Id;
    R.IsMirrored = Runner.linked().Mirrored.contains(V);
    Named[{Key, false}] = M.regions().create(R);
  }
  initialize(V, Id);
  return Named[{Key, M.isOnDevice()}];
}

Value Globals::variable(Frame &F) {
  const Variable *V =
      Runner.linked().Code.variable(*F.Code.In, F.Current->Name, Runner.root());
  if (!V ||
      (M.isOnDevice() && V->G->Space == Storage::Host && !V->G->IsReadOnly))
    return M.values().fresh();
  RegionId Id = Named.lookup({identityOf(*V), M.isOnDevice()});
  return M.region(Id ? Id : create(*V)).Address;
}

void Globals::runDynamicInitializers() {
  for (const Unit *U : Runner.linked().Code.linkedWith(Runner.root()))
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
      State Before = M.state();
      Runner.invoke(*Initializer, {M.region(Id ? Id : create(V)).Address}, {});
      if (M.state().isDead())
        M.state() = std::move(Before);
    }
}

Value Globals::constant(Frame &F) {
  const ir::Instruction &I = *F.Current;
  const Unit &U = *F.Code.In;
  const Program &Code = Runner.linked().Code;
  Region R{.Kind = M.isOnDevice() ? Space::DeviceCode : Space::HostCode,
           .Preexists = true,
           .IsReadOnly = true,
           .Origin = F.site()};
  const void *Key = &I;
  if (I.Op == Opcode::Literal) {
    R.Kind = M.isOnDevice() ? Space::Local : Space::Static;
    R.Allocator = "a string literal";
  } else if (I.Op == Opcode::Function) {
    R.Code = Code.function(U, I.Name, Runner.root());
    R.Row = Code.row(U, I.Name, Runner.root());
    R.Name = R.Code ? R.Code->M->text(R.Code->F->Name) : "";
    Key = R.Code ? static_cast<const void *>(R.Code) : U.Names[I.Name];
  } else if (const ir::Class *Class = U.Classes.lookup(I.Name)) {
    Key = R.Class = Class;
    R.ClassUnit = &U;
    R.Name = U.M->text(Class->Name);
  }
  RegionId &Id = Named[{Key, M.isOnDevice()}];
  if (!Id)
    Id = M.regions().create(R);
  return M.region(Id).Address.plus(I.Op == Opcode::VTable ? I.Number : 0);
}

static Symbol *unknownPointer(Values &V, Value Pointer) {
  Symbol *S = V.loneSymbol(Pointer);
  return S && S->Kind == Symbol::Opaque && !S->Region && !S->IsInput ? S
                                                                     : nullptr;
}

void Globals::recognise(Frame &F, Value Pointer, const Slots::Origin *O) {
  Symbol *S = O ? unknownPointer(M.values(), Pointer) : nullptr;
  if (!S)
    return;
  // It may be another name for a handle that this run has made.
  bool MayBeKnown = models::isHandle(*O->Kind) &&
                    (O->IsDerived || M.get<History>().mayHaveCreated(*O->Kind));
  if (MayBeKnown && !models::isStream(*O->Kind))
    return;
  // A store through an alias of host memory may change what the engine follows.
  Region R{.Kind = *O->Kind,
           .Owner = O->Owner,
           .IsSummary =
               MayBeKnown || (O->IsDerived && models::isPageable(*O->Kind)),
           .IsAnnotated = !O->MadeBy,
           .Name = F.Current->Op == Opcode::Load
                       ? F.Code.M->text(F.operands()[0].Text)
                       : "",
           .DeclaredIn = F.Code.M,
           .Declared = F.Current->Where};
  if (O->MadeBy) {
    R.Allocator = O->MadeBy->Row->Name;
    R.DeclaredIn = O->MadeBy->In->M;
    R.Declared = O->MadeBy->At->Where;
  }
  RegionId Id = M.regions().adopt(*S, R);
  M.regions()[Id].AliasClass = AliasClasses.try_emplace(O, Id).first->second;
}

void Globals::recogniseParameters(Frame &F) {
  const ir::Module &In = *F.Code.M;
  for (auto [Index, Parameter] : llvm::enumerate(F.Code.F->Parameters)) {
    Symbol *S = unknownPointer(M.values(), F.Registers[Index + 1]);
    if (std::optional<Space> Named =
            Runner.linked().Code.spaceOf(F.Code, Parameter);
        Named && S)
      M.regions().adopt(*S, {.Kind = *Named,
                             .IsSummary = models::isPageable(*Named),
                             .IsAnnotated = true,
                             .Name = In.text(Parameter.Name),
                             .DeclaredIn = &In,
                             .Declared = F.Code.F->Where});
  }
}

} // namespace cudatidy::engine
