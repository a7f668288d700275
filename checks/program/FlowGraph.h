// Where pointers and handles can go in the whole program, whatever the order of
// its statements. All the objects of a class share one node for each member.
#pragma once

#include "program/Program.h"

namespace cudatidy::engine {

class FlowGraph {
public:
  using Node = uint32_t;
  /// Null, and all that the graph does not follow, into it or out of it.
  static constexpr Node Null = 0, Outside = 1;

  struct Edge {
    Node To;
    /// What arrives may also be known by another name, or at another offset.
    bool Aliases = false;
    /// It is an argument of a function that other files can call too.
    bool IsExported = false;
  };
  struct Call {
    const Routine *In;
    const ir::Instruction *At;
    const models::Function *Row;
    /// What receives the block, or what is released.
    Node Of;
    models::Space Kind = models::Space::Unknown;
  };
  /// A member of all the objects of a class, a global, or a member of a global.
  struct Slot {
    Node Holds;
    /// "CLASS.member", by the class's symbol.
    llvm::StringRef Member;
    const Variable *Global = nullptr;
    /// A member function of its class stores in it.
    bool IsSetByOwnClass = false;
    /// Code other than its initializer may store something in it.
    bool IsAssigned = false;
    /// Two of the functions that load it, or as many as there are.
    llvm::SmallVector<const Routine *, 2> Readers;

    llvm::StringRef classSymbol() const { return Member.rsplit('.').first; }
  };

  explicit FlowGraph(const Program &P);

  size_t size() const { return Edges.size(); }
  llvm::ArrayRef<Edge> edgesFrom(Node N) const { return Edges[N]; }
  /// For each node, one of Sinks that its pointers can get to, or Null. No way
  /// leads through Outside.
  std::vector<Node> sinksReached(llvm::ArrayRef<Node> Sinks) const;
  llvm::ArrayRef<Call> allocations() const { return Allocations; }
  llvm::ArrayRef<Call> releases() const { return Releases; }
  /// The nodes through which the host may read or write.
  llvm::ArrayRef<Node> hostUses() const { return HostUses; }
  const std::deque<Slot> &slots() const { return Slots; }
  /// The slot that a load, a store or an allocation names, or null.
  const Slot *usedBy(const ir::Instruction &I) const { return Uses.lookup(&I); }

  Node resultOf(const Routine &R) const { return FirstNodes[R.Index]; }

  /// A main is in view, and so is every function that is given an object.
  bool isClosed() const { return HasMain && !PassesObjectsOut; }
  bool hasMain() const { return HasMain; }
  bool registersMemory() const { return RegistersMemory; }

private:
  class Builder;

  std::vector<llvm::SmallVector<Edge, 1>> Edges;
  /// By routine: the node for its result. Those for its parameters follow.
  std::vector<Node> FirstNodes;
  std::vector<Call> Allocations, Releases;
  std::vector<Node> HostUses;
  std::deque<Slot> Slots;
  llvm::DenseMap<const ir::Instruction *, const Slot *> Uses;
  bool HasMain = false, PassesObjectsOut = false, RegistersMemory = false;
};

} // namespace cudatidy::engine
