// Links modules by symbol. The modules may belong to many programs, so a name
// is resolved for the module in which the run started: its root.
#pragma once

#include "ir/Module.h"
#include "models/Annotations.h"
#include "models/Table.h"
#include "llvm/ADT/DenseMap.h"
#include <deque>

namespace cudatidy::engine {

struct Unit;

/// A function with a body.
struct Routine {
  const Unit *In = nullptr;
  const ir::Module *M = nullptr;
  const ir::Function *F = nullptr;
  unsigned Index = 0;
};

struct Variable {
  const Unit *In = nullptr;
  const ir::Global *G = nullptr;
};

/// Everything that goes by one symbol, in any module.
struct Name {
  llvm::StringRef Text;
  llvm::SmallVector<const Routine *, 1> Functions;
  llvm::SmallVector<const Variable *, 0> Variables;
  /// The functions that override it, if it is a virtual function's key.
  llvm::SmallVector<const Routine *, 0> Overriders;
  const models::Function *Row = nullptr;
  /// The user's row holds even where the body is in view.
  bool RowIsUsers = false;
};

struct Unit {
  const ir::Module *M = nullptr;
  bool IsContext = false;
  const Routine *Main = nullptr;
  /// The build target or folder that it belongs to.
  llvm::StringRef Home;
  /// By StringId, for the strings that are symbols.
  std::vector<const Name *> Names;
  llvm::DenseMap<ir::StringId, const Routine *> Functions;
  llvm::DenseMap<ir::StringId, const Variable *> Variables;
  llvm::DenseMap<ir::StringId, const ir::Class *> Classes;
};

class Program {
public:
  Program(llvm::ArrayRef<const ir::Module *> Modules,
          llvm::ArrayRef<const ir::Module *> Context,
          const models::Table &UserRows, models::Annotations Spaces = {});

  const models::Annotations &annotations() const { return Spaces; }
  /// What the user says that a parameter points to.
  std::optional<models::Space> spaceOf(const Routine &R,
                                       const ir::Parameter &P) const;

  const std::deque<Unit> &units() const { return Units; }
  const std::deque<Routine> &routines() const { return Routines; }

  /// Null when no definition is in view, or several could be meant.
  const Routine *function(const Unit &From, ir::StringId Symbol,
                          const Unit &Root) const;
  /// The definition if one is in view, else From's own declaration, else null.
  const Variable *variable(const Unit &From, ir::StringId Symbol,
                           const Unit &Root) const;
  /// The row that stands for a call, unless the project has a body for it.
  const models::Function *row(const Unit &From, ir::StringId Symbol,
                              const Unit &Root) const;

  /// Root and the modules that it needs, each after those that it needs.
  std::vector<const Unit *> linkedWith(const Unit &Root) const;

private:
  void add(const ir::Module &M, bool IsContext);
  Name &nameOf(Unit &U, ir::StringId Symbol);
  bool mayLink(const Unit &Candidate, const Unit &Root) const;
  template <typename Definition>
  const Definition *choose(llvm::ArrayRef<const Definition *> Candidates,
                           const Unit &From, const Unit &Root) const;

  const models::Table &UserRows;
  models::Annotations Spaces;
  std::deque<Unit> Units;
  std::deque<Routine> Routines;
  std::deque<Variable> Variables;
  llvm::StringMap<Name> Names;
  llvm::StringMap<unsigned> MainsInHome;
};

/// The symbols of the classes with members that are not in view.
llvm::StringSet<> openClasses(const Program &P);

std::string withoutTemplateArguments(llvm::StringRef Name);

} // namespace cudatidy::engine
