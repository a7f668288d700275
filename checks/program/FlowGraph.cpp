#include "program/FlowGraph.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace cudatidy::engine {

using ir::Opcode;
using models::Action;
using models::Role;

class FlowGraph::Builder {
public:
  Builder(FlowGraph &G, const Program &P)
      : G(G), P(P), IsCalled(P.routines().size()),
        IsExposed(P.routines().size()) {
    G.Edges.resize(Outside + 1);
    // The node for a routine's result, then three for each pointer parameter.
    for (const Routine &R : P.routines()) {
      G.FirstNodes.push_back(G.Edges.size());
      G.Edges.resize(G.Edges.size() + 1 +
                     3 * llvm::count_if(R.F->Parameters, mayBePointer));
      G.HasMain |= &R == R.In->Main;
    }
    for (const Routine &R : P.routines())
      scan(R);
    linkTables();
    noteAssignments();
    for (size_t Index = 0; Index < G.Slots.size(); ++Index)
      if (G.Slots[Index].Global && G.Slots[Index].Member.empty())
        initialize(G.Slots[Index]);
    // A caller that is not in view may pass anything, and keep what it gets.
    for (const Routine &R : P.routines())
      if ((!IsCalled[R.Index] && R.F->Kind != ir::FunctionKind::Initializer) ||
          IsExposed[R.Index]) {
        link(R, {});
        connect({resultOf(R)}, Outside);
      }
  }

private:
  /// What a register holds, and the nodes that are stored to and loaded from
  /// through it.
  struct Flow {
    Node Value = Outside, Stores = Outside, Loads = Outside;
    bool IsAlias = false;
    Slot *AddressOf = nullptr;
    const Routine *Function = nullptr;
    const Slot *LoadedFrom = nullptr;
  };
  /// A call through a member or a global that holds functions.
  struct TableCall {
    const Slot *Through;
    llvm::SmallVector<Flow> Arguments;
  };

  static bool mayBePointer(const ir::Parameter &P) {
    return P.Holds == ir::Scalar::Pointer && !P.IsObject;
  }

  Node newNode() {
    G.Edges.emplace_back();
    return G.Edges.size() - 1;
  }
  Node resultOf(const Routine &R) const { return G.resultOf(R); }

  void connect(const Flow &From, Node To, bool IsExported = false) {
    if (From.Value == Null || From.Value == To)
      return;
    llvm::SmallVector<Edge, 1> &Out = G.Edges[From.Value];
    if (Out.empty() || Out.back().To != To ||
        (From.IsAlias && !Out.back().Aliases))
      Out.push_back({To, From.IsAlias, IsExported});
  }

  /// The address goes where loads and stores through it are not followed.
  void expose(const Flow &Address) {
    connect({Outside}, Address.Stores);
    connect({Address.Loads}, Outside);
    if (Address.Function)
      IsExposed.set(Address.Function->Index);
    if (Address.LoadedFrom)
      Leaked.insert(Address.LoadedFrom);
  }
  void escape(const Flow &F) {
    connect(F, Outside);
    expose(F);
  }

  template <typename Visitor>
  void forEachParameter(const Routine &R, Visitor Visit) {
    Node Next = resultOf(R) + 1;
    for (auto [Index, Parameter] : llvm::enumerate(R.F->Parameters))
      if (mayBePointer(Parameter)) {
        Visit(Index, Flow{Next, Next + 1, Next + 2, /*IsAlias=*/true});
        Next += 3;
      } else {
        Visit(Index, Flow());
      }
  }

  llvm::SmallVector<Flow> flowsOf(llvm::ArrayRef<ir::Operand> Operands) {
    return llvm::map_to_vector(
        Operands, [&](const ir::Operand &O) { return Registers[O.Value]; });
  }

  void link(const Routine &Callee, llvm::ArrayRef<Flow> Arguments) {
    forEachParameter(Callee, [&](size_t Index, Flow Formal) {
      Flow Actual = Index < Arguments.size() ? Arguments[Index] : Flow();
      connect(Actual, Formal.Value, Callee.F->Link != ir::Linkage::Internal);
      connect({Formal.Stores}, Actual.Stores);
      connect({.Value = Actual.Loads, .IsAlias = true}, Formal.Loads);
      if (Actual.Function)
        expose(Actual);
      if (Actual.LoadedFrom)
        Leaked.insert(Actual.LoadedFrom);
    });
  }

  Flow addressOf(Slot *&Known, Slot New) {
    if (!Known) {
      New.Holds = newNode();
      Known = &G.Slots.emplace_back(New);
    }
    return {.Stores = Known->Holds, .Loads = Known->Holds, .AddressOf = Known};
  }

  Flow addressOfMember(const Slot *Whole, llvm::StringRef Name) {
    Flow OfClass = addressOf(Members[Name], {.Member = Name});
    if (!Whole || !Whole->Global ||
        Whole->Global->G->Space != ir::Storage::Host)
      return OfClass;
    Flow Own = addressOf(Parts[{Whole, OfClass.AddressOf}],
                         {.Member = Name, .Global = Whole->Global});
    connect({.Value = Own.Loads, .IsAlias = true}, OfClass.Stores);
    return Own;
  }

  static void noteStore(const Routine &R, const Flow &Address) {
    if (Slot *S = Address.AddressOf; S && R.F->Class)
      S->IsSetByOwnClass |= R.M->text(R.F->Class) == S->classSymbol();
  }

  void noteClassOf(const Flow &Stored) {
    if (Stored.AddressOf)
      StoredByName.insert(Stored.AddressOf->classSymbol());
  }

  models::Space kindMadeBy(const models::Function &Row,
                           llvm::ArrayRef<ir::Operand> Arguments) {
    if (!models::isStream(Row.Memory) || !Row.has(Role::Flags) ||
        Arguments.size() < 2)
      return Row.Memory;
    const ir::Instruction *Flags = Definitions[Arguments[1].Value];
    return Flags && Flags->Op == Opcode::Const && (Flags->Number & 1)
               ? models::Space::NonBlockingStream
               : Row.Memory;
  }

  void noteHostUse(const Routine &R, const Flow &Address) {
    if (!R.F->runsOnDevice() && Address.Value > Outside &&
        (G.HostUses.empty() || G.HostUses.back() != Address.Value))
      G.HostUses.push_back(Address.Value);
  }

  /// Whether a call may take that argument to be the host's memory.
  bool mayBeHosts(const models::Function &Row, Role Is,
                  llvm::ArrayRef<ir::Operand> Arguments) {
    if (Row.Does != Action::Copy)
      return Row.Does == Action::Register ||
             (!Row.usesCuda() && Row.Does != Action::Release);
    size_t Index = llvm::find(Row.Roles, Role::Kind) - Row.Roles.begin();
    const ir::Instruction *Kind = Index < Arguments.size()
                                      ? Definitions[Arguments[Index].Value]
                                      : nullptr;
    // cudaMemcpyKind has a bit for each end that is on the device.
    return !Kind || Kind->Op != Opcode::Const ||
           !(Kind->Number & (Is == Role::Destination ? 1 : 2));
  }

  Flow callRow(const Routine &R, const ir::Instruction &I,
               const models::Function &Row) {
    llvm::ArrayRef<ir::Operand> Arguments = R.F->operands(I);
    Arguments =
        Arguments.drop_front(std::min<size_t>(I.Number, Arguments.size()));
    bool Makes = Row.Does == Action::Allocate || Row.Does == Action::Create;
    bool Ends = Row.Does == Action::Release || Row.Does == Action::Destroy;
    G.RegistersMemory |= Row.Does == Action::Register;
    if (Row.scope() == models::Scope::Intrinsic)
      return {};
    for (auto [Index, Written] : llvm::enumerate(Arguments)) {
      const Flow &F = Registers[Written.Value];
      Role Is = Index < Row.Roles.size() ? Row.Roles[Index] : Role::Ignored;
      if (mayBeHosts(Row, Is, Arguments))
        noteHostUse(R, F);
      if (Makes && Is == Role::Out) {
        if (F.AddressOf)
          G.Uses[&I] = F.AddressOf;
        noteClassOf(F);
        G.Allocations.push_back(
            {&R, &I, &Row, F.Stores, kindMadeBy(Row, Arguments)});
      } else if (Ends && Index == 0) {
        // An address in place of the pointer is a mistake of its own.
        G.Releases.push_back({&R, &I, &Row, F.AddressOf ? F.Loads : F.Value});
      } else if (Row.Does == Action::Callback || Makes || F.Function) {
        escape(F);
      } else if (Written.ReadOnly) {
        connect({F.Loads}, Outside);
      } else if (Row.Does != Action::SetBytes) {
        expose(F);
      }
    }
    if (!Makes || Row.has(Role::Out))
      return {};
    G.Allocations.push_back({&R, &I, &Row, newNode(), Row.Memory});
    return {G.Allocations.back().Of};
  }

  Flow call(const Routine &R, const ir::Instruction &I) {
    const Unit &U = *R.In;
    llvm::ArrayRef<ir::Operand> Operands = R.F->operands(I);
    for (const ir::Operand &O : Operands)
      if (!O.ReadOnly)
        noteStore(R, Registers[O.Value]);
    if (I.Op == Opcode::Call) {
      if (const models::Function *Row = P.row(U, I.Name, U))
        return callRow(R, I, *Row);
      if (const Routine *Callee = P.function(U, I.Name, U)) {
        IsCalled.set(Callee->Index);
        link(*Callee, flowsOf(Operands));
        return {resultOf(*Callee)};
      }
      G.PassesObjectsOut |= !I.has(ir::Library) && !I.has(ir::Inert) &&
                            llvm::any_of(Operands, [](const ir::Operand &O) {
                              return O.PointeeSize > PointerSize;
                            });
    } else if (I.Op == Opcode::CallVirtual &&
               !U.Names[I.Name]->Overriders.empty()) {
      Node Result = newNode();
      for (const Routine *Callee : U.Names[I.Name]->Overriders) {
        IsCalled.set(Callee->Index);
        link(*Callee, flowsOf(Operands));
        connect({resultOf(*Callee)}, Result);
      }
      return {Result};
    } else if (I.Op == Opcode::CallIndirect &&
               Registers[Operands[0].Value].LoadedFrom) {
      TableCalls.push_back({Registers[Operands[0].Value].LoadedFrom,
                            flowsOf(Operands.drop_front())});
    }
    for (const ir::Operand &O :
         Operands.drop_front(I.Op == Opcode::CallIndirect)) {
      const Flow &F = Registers[O.Value];
      noteHostUse(R, F);
      if (!I.has(ir::Inert))
        connect(F, Outside);
      if (O.ReadOnly && !F.Function)
        connect({F.Loads}, Outside);
      else
        expose(F);
    }
    return {};
  }

  Flow step(const Routine &R, const ir::Instruction &I) {
    llvm::ArrayRef<ir::Operand> Operands = R.F->operands(I);
    auto Operand = [&](size_t Index) {
      return Registers[Operands[Index].Value];
    };
    if (llvm::is_contained({Opcode::Load, Opcode::Store, Opcode::Copy,
                            Opcode::Zero, Opcode::Access},
                           I.Op))
      for (size_t Index = 0; Index <= size_t(I.Op == Opcode::Copy); ++Index)
        noteHostUse(R, Operand(Index));
    switch (I.Op) {
    case Opcode::Const:

      return {I.Number ? Outside : Null};
    case Opcode::Local: {
      Node Holds = I.Number && I.Number < PointerSize ? Outside : newNode();
      return {.Stores = Holds, .Loads = Holds};
    }
    case Opcode::Global:
      if (const Variable *V = P.variable(*R.In, I.Name, *R.In))
        return addressOf(Globals[V], {.Global = V});
      return {};
    case Opcode::Function:
      return {.Function = P.function(*R.In, I.Name, *R.In)};
    case Opcode::Field:
    case Opcode::Index: {
      llvm::StringRef Name = R.M->text(I.Name);
      Flow Inner = I.Op == Opcode::Field && I.Name
                       ? addressOfMember(Operand(0).AddressOf, Name)
                       : Operand(0);
      Inner.Value = Operand(0).Value == Null ? Outside : Operand(0).Value;
      Inner.IsAlias = true;
      return Inner;
    }
    case Opcode::Select: {
      Node Either = newNode();
      for (size_t Index : {1, 2}) {
        connect(Operand(Index), Either);
        expose(Operand(Index));
      }
      return {Either};
    }
    case Opcode::Load:
      if (I.Number != PointerSize || I.has(ir::Data))
        return {};
      if (auto It = JustStored.find(Operands[0].Value); It != JustStored.end())
        return {.Value = It->second.Value, .IsAlias = It->second.IsAlias};
      if (Slot *From = Operand(0).AddressOf) {
        G.Uses[&I] = From;
        if (From->Readers.size() < 2 && !llvm::is_contained(From->Readers, &R))
          From->Readers.push_back(&R);
      }
      return {.Value = Operand(0).Loads,
              .IsAlias = Operand(0).AddressOf != nullptr,
              .LoadedFrom = Operand(0).AddressOf};
    case Opcode::Store:
      JustStored.erase(Operands[0].Value);
      noteClassOf(Operand(0));
      if (Definitions[Operands[0].Value] &&
          Definitions[Operands[0].Value]->Op == Opcode::Local &&
          I.Number == PointerSize && !I.has(ir::Data))
        JustStored[Operands[0].Value] = Operand(1);
      if (Operand(0).AddressOf && I.Number == PointerSize)
        G.Uses[&I] = Operand(0).AddressOf;
      if (Operand(0).AddressOf && Operand(1).Function) {
        Tables[Operand(0).AddressOf].push_back(Operand(1).Function);
        connect(Operand(1), Operand(0).Stores);
      } else if (I.Number == PointerSize && !I.has(ir::Data)) {
        connect(Operand(1), Operand(0).Stores);
        expose(Operand(1));
        if (Operand(1).Value != Null)
          noteStore(R, Operand(0));
      }
      return {};
    case Opcode::Copy:
      if (!I.has(ir::Data))
        connect({.Value = Operand(1).Loads, .IsAlias = true},
                Operand(0).Stores);
      return {};
    case Opcode::Return:
      if (!Operands.empty()) {
        connect(Operand(0), resultOf(R));
        expose(Operand(0));
      }
      return {};
    case Opcode::Launch:
      for (const ir::Operand &O : Operands.drop_front())
        expose(Registers[O.Value]);
      return {};
    case Opcode::Call:
    case Opcode::CallIndirect:
    case Opcode::CallVirtual:
      return call(R, I);
    case Opcode::Access:
      if (I.has(ir::Writes))
        expose(Operand(0));
      return {};
    case Opcode::Zero:
    case Opcode::Equal:
    case Opcode::Less:
    case Opcode::Not:
    case Opcode::Unless:
    case Opcode::While:
      return {};
    default:
      for (const ir::Operand &O : Operands)
        escape(Registers[O.Value]);
      return {};
    }
  }

  /// A function in a table is called only through it, if all the program is in
  /// view and nothing reads the table but to call.
  void linkTables() {
    for (const TableCall &C : TableCalls)
      for (const Routine *Callee : Tables.lookup(C.Through)) {
        IsCalled.set(Callee->Index);
        link(*Callee, C.Arguments);
        connect({resultOf(*Callee)}, Outside);
      }
    for (const auto &[Table, Functions] : Tables)
      if (!G.isClosed() || Leaked.contains(Table))
        for (const Routine *Function : Functions)
          IsExposed.set(Function->Index);
  }

  static bool hasPointersAtFirst(const Variable &V) {
    const Routine *Initializer = V.In->Functions.lookup(V.G->Initializer);
    return Initializer &&
           llvm::any_of(Initializer->F->Body, [](const ir::Instruction &I) {
             return ir::isCall(I.Op) ||
                    llvm::is_contained(
                        {Opcode::Global, Opcode::Literal, Opcode::Function},
                        I.Op);
           });
  }

  void noteAssignments() {
    llvm::BitVector IsReached(G.size());
    for (const auto &Out : G.Edges)
      for (const Edge &E : Out)
        IsReached.set(E.To);
    for (const Call &C : G.Allocations)
      IsReached.set(C.Of);
    // A class that is only ever read is a view of what another type wrote.
    for (Slot &S : G.Slots)
      S.IsAssigned = IsReached[S.Holds] ||
                     (!S.Global && !StoredByName.contains(S.classSymbol()));
    // Through the global's address, any store to that member may reach it.
    for (auto [Key, Part] : Parts)
      if (auto [Whole, OfClass] = Key; Whole->IsAssigned ||
                                       !Whole->Global->G->IsDefined ||
                                       hasPointersAtFirst(*Whole->Global)) {
        connect({.Value = OfClass->Holds, .IsAlias = true}, Part->Holds);
        Part->IsAssigned = true;
      }
  }

  void initialize(const Slot &S) {
    const ir::Global &Global = *S.Global->G;
    if (!Global.IsDefined || Global.Space != ir::Storage::Host)
      expose({.Stores = S.Holds, .Loads = S.Holds});
    if (const Routine *Initializer =
            S.Global->In->Functions.lookup(Global.Initializer))
      forEachParameter(*Initializer, [&](size_t, Flow Address) {
        connect({Address.Stores}, S.Holds);
      });
  }

  void scan(const Routine &R) {
    Registers.assign(R.F->RegisterCount, {});
    Definitions.assign(R.F->RegisterCount, nullptr);
    forEachParameter(R,
                     [&](size_t Index, Flow F) { Registers[Index + 1] = F; });
    JustStored.clear();
    for (const ir::Instruction &I : R.F->Body) {
      if (I.Op != Opcode::Load && I.Op != Opcode::Store && !ir::isPure(I.Op))
        JustStored.clear();
      if (Flow F = step(R, I); I.Result) {
        Registers[I.Result] = F;
        Definitions[I.Result] = &I;
      }
    }
  }

  FlowGraph &G;
  const Program &P;

  llvm::BitVector IsCalled, IsExposed;
  llvm::StringMap<Slot *> Members;
  /// The classes of which some member is stored to.
  llvm::StringSet<> StoredByName;
  llvm::DenseMap<const Variable *, Slot *> Globals;
  /// By the global and the member of its class.
  llvm::MapVector<std::pair<const Slot *, const Slot *>, Slot *> Parts;
  llvm::MapVector<const Slot *, llvm::SmallVector<const Routine *>> Tables;
  llvm::DenseSet<const Slot *> Leaked;
  std::vector<TableCall> TableCalls;
  /// Of the routine being scanned.
  std::vector<Flow> Registers;
  std::vector<const ir::Instruction *> Definitions;
  /// What local variables hold in straight code, so that one which is used for
  /// several swaps does not mix them.
  llvm::SmallDenseMap<ir::Register, Flow> JustStored;
};

std::vector<FlowGraph::Node>
FlowGraph::sinksReached(llvm::ArrayRef<Node> Sinks) const {
  std::vector<llvm::SmallVector<Node, 1>> Into(size());
  for (Node N = Outside + 1; N < size(); ++N)
    for (const Edge &E : Edges[N])
      Into[E.To].push_back(N);
  std::vector<Node> Reached(size(), Null);
  for (Node Sink : Sinks)
    for (llvm::SmallVector<Node> Open = {Sink}; !Open.empty();)
      if (Node N = Open.pop_back_val(); !Reached[N] && Sink != Null) {
        Reached[N] = Sink;
        llvm::append_range(Open, Into[N]);
      }
  return Reached;
}

FlowGraph::FlowGraph(const Program &P) { Builder Built(*this, P); }

} // namespace cudatidy::engine
