#include "program/Program.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Path.h"

namespace cudatidy::engine {

using ir::Opcode;

static llvm::StringRef homeOf(const ir::Module &M) {
  // CMake and Meson give each target a folder for its objects.
  for (llvm::StringRef Marker : {".dir/", ".p/"})
    if (size_t At = llvm::StringRef(M.Output).find(Marker);
        At != llvm::StringRef::npos)
      return llvm::StringRef(M.Output).take_front(At + Marker.size());
  return llvm::sys::path::parent_path(M.Source);
}

std::string withoutTemplateArguments(llvm::StringRef Name) {
  std::string Plain;
  int Depth = 0;
  for (char C : Name) {
    Depth += C == '<';
    if (Depth == 0)
      Plain += C;
    Depth -= C == '>';
  }
  return Plain;
}

static const models::Function *findUserRow(const models::Table &Rows,
                                           llvm::StringRef Symbol) {
  if (Rows.empty())
    return nullptr;
  if (const models::Function *Row = Rows.find(Symbol))
    return Row;
  llvm::ItaniumPartialDemangler Demangler;
  std::string Mangled = Symbol.str();
  if (Demangler.partialDemangle(Mangled.c_str()) || !Demangler.isFunction())
    return nullptr;
  std::unique_ptr<char, decltype(&std::free)> Qualified(
      Demangler.getFunctionName(nullptr, nullptr), &std::free);
  llvm::StringRef Name = Qualified.get();
  if (const models::Function *Row = Rows.find(Name))
    return Row;
  // One row serves every instantiation of a template, or of its class.
  return Rows.find(withoutTemplateArguments(Name));
}

Name &Program::nameOf(Unit &U, ir::StringId Symbol) {
  auto [It, IsNew] = Names.try_emplace(U.M->text(Symbol));
  Name &N = It->second;
  if (IsNew) {
    N.Text = It->first();
    N.Row = findUserRow(UserRows, N.Text);
    N.RowIsUsers = N.Row != nullptr;
    if (!N.Row)
      N.Row = models::Table::builtIn().find(N.Text);
  }
  U.Names[Symbol] = &N;
  return N;
}

void Program::add(const ir::Module &M, bool IsContext) {
  Unit &U = Units.emplace_back();
  U.M = &M;
  U.IsContext = IsContext;
  U.Home = homeOf(M);
  U.Names.resize(M.Strings.size());
  for (const ir::Annotation &A : M.Annotations)
    Spaces.add(M.text(A.Of), M.text(A.Space));
  for (const ir::Function &F : M.Functions) {
    const Routine &R =
        Routines.emplace_back(Routine{&U, &M, &F, unsigned(Routines.size())});
    U.Functions[F.Symbol] = &R;
    Name &N = nameOf(U, F.Symbol);
    if (N.Text == "main") {
      U.Main = &R;
      ++MainsInHome[U.Home];
    } else if (F.Link != ir::Linkage::Internal) {
      N.Functions.push_back(&R);
    }
    for (const ir::Instruction &I : F.Body)
      if ((I.Op == Opcode::Call || I.Op == Opcode::CallVirtual ||
           I.Op == Opcode::Function || I.Op == Opcode::Global) &&
          !U.Names[I.Name])
        nameOf(U, I.Name);
  }
  for (const ir::Global &G : M.Globals) {
    const Variable &V = Variables.emplace_back(Variable{&U, &G});
    U.Variables[G.Symbol] = &V;
    Name &N = nameOf(U, G.Symbol);
    if (G.IsDefined && G.Link != ir::Linkage::Internal)
      N.Variables.push_back(&V);
  }
  for (const ir::Class &C : M.Classes) {
    U.Classes[C.Symbol] = &C;
    for (const ir::VirtualEntry &E : C.Virtuals) {
      nameOf(U, E.Key);
      nameOf(U, E.Target);
    }
    for (ir::StringId Writer : C.UnseenWriters)
      nameOf(U, Writer);
  }
}

Program::Program(llvm::ArrayRef<const ir::Module *> Modules,
                 llvm::ArrayRef<const ir::Module *> Context,
                 const models::Table &UserRows, models::Annotations Spaces)
    : UserRows(UserRows), Spaces(std::move(Spaces)) {
  for (const ir::Module *M : Modules)
    add(*M, false);
  for (const ir::Module *M : Context)
    add(*M, true);
  for (Unit &U : Units)
    for (const ir::Class &C : U.M->Classes)
      for (const ir::VirtualEntry &E : C.Virtuals)
        if (const Routine *Target = function(U, E.Target, U))
          nameOf(U, E.Key).Overriders.push_back(Target);
}

std::optional<models::Space> Program::spaceOf(const Routine &R,
                                              const ir::Parameter &P) const {
  if (Spaces.empty() || P.Holds != ir::Scalar::Pointer)
    return std::nullopt;
  return Spaces.find(
      (R.M->text(R.F->Name) + "(" + R.M->text(P.Name) + ")").str());
}

bool Program::mayLink(const Unit &Candidate, const Unit &Root) const {
  if (&Candidate == &Root)
    return true;
  if (Candidate.M->Source == Root.M->Source || (Candidate.Main && Root.Main))
    return false;
  // What sits beside another program's main is part of that program.
  return Candidate.Home == Root.Home || !MainsInHome.contains(Candidate.Home) ||
         !MainsInHome.contains(Root.Home);
}

static size_t sharedFolders(llvm::StringRef A, llvm::StringRef B) {
  namespace path = llvm::sys::path;
  return std::distance(
      path::begin(A),
      std::mismatch(path::begin(A), path::end(A), path::begin(B), path::end(B))
          .first);
}

static ir::Linkage linkageOf(const Routine &R) { return R.F->Link; }
static ir::Linkage linkageOf(const Variable &V) { return V.G->Link; }

template <typename Definition>
const Definition *Program::choose(llvm::ArrayRef<const Definition *> Candidates,
                                  const Unit &From, const Unit &Root) const {
  auto Closeness = [&](const Unit &U) {
    return std::tuple(&U == &Root, U.Home == Root.Home, U.Home == From.Home,
                      sharedFolders(U.M->Output, Root.M->Output),
                      sharedFolders(U.M->Source, Root.M->Source));
  };
  const Definition *Best = nullptr;
  bool IsTied = false;
  for (const Definition *D : Candidates) {
    if (!mayLink(*D->In, Root))
      continue;
    if (!Best || Closeness(*D->In) > Closeness(*Best->In)) {
      Best = D;
      IsTied = false;
    } else if (Closeness(*D->In) == Closeness(*Best->In)) {
      IsTied |= linkageOf(*D) != ir::Linkage::Shared;
    }
  }
  return IsTied ? nullptr : Best;
}

const Routine *Program::function(const Unit &From, ir::StringId Symbol,
                                 const Unit &Root) const {
  if (const Routine *Own = From.Functions.lookup(Symbol))
    return Own;
  const Name *N = From.Names[Symbol];
  return N ? choose<Routine>(N->Functions, From, Root) : nullptr;
}

const Variable *Program::variable(const Unit &From, ir::StringId Symbol,
                                  const Unit &Root) const {
  const Variable *Own = From.Variables.lookup(Symbol);
  if (!Own || Own->G->IsDefined)
    return Own;
  const Variable *Defined =
      choose<Variable>(From.Names[Symbol]->Variables, From, Root);
  return Defined ? Defined : Own;
}

const models::Function *Program::row(const Unit &From, ir::StringId Symbol,
                                     const Unit &Root) const {
  const Name *N = From.Names[Symbol];
  if (!N || !N->Row || N->Row->Does == models::Action::Unmodelled)
    return nullptr;
  return N->RowIsUsers || !function(From, Symbol, Root) ? N->Row : nullptr;
}

std::vector<const Unit *> Program::linkedWith(const Unit &Root) const {
  llvm::SetVector<const Unit *, std::vector<const Unit *>> Found;
  Found.insert(&Root);
  for (size_t I = 0; I < Found.size() && Units.size() > 1; ++I) {
    const Unit &U = *Found[I];
    for (auto [Symbol, N] : llvm::enumerate(U.Names)) {
      if (!N)
        continue;
      if (const Routine *R = function(U, Symbol, Root))
        Found.insert(R->In);
      if (const Variable *V = variable(U, Symbol, Root))
        Found.insert(V->In);
    }
  }
  std::vector<const Unit *> Order = Found.takeVector();
  std::reverse(Order.begin(), Order.end());
  return Order;
}

llvm::StringSet<> openClasses(const Program &P) {
  llvm::StringSet<> Open;
  for (const Unit &U : P.units())
    for (const ir::Class &C : U.M->Classes)
      for (ir::StringId Writer : C.UnseenWriters)
        if (!P.function(U, Writer, U))
          Open.insert(U.M->text(C.Symbol));
  return Open;
}

} // namespace cudatidy::engine
