// Every region's state on one path. Copies share what they have in common, so a
// branch and a join cost only as much as the two sides changed.
#pragma once

#include "state/memory/Contents.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace cudatidy::engine {

struct Object : llvm::RefCountedBase<Object> {
  Contents Bytes;
  Value Size;
  /// These three are 0, 1, a choice between them, or unknown.
  Value Freed = Value::of(0);
  Value Registered = Value::of(0);
  /// Managed memory that is attached to the host or to one stream.
  Value Attached = Value::of(0);
  Site FreedAt, RegisteredAt;
  Value RegisteredOffset, RegisteredSize;
};

using ObjectRef = llvm::IntrusiveRefCntPtr<Object>;

class Memory {
public:
  static constexpr RegionId Capacity = 1 << 20;

  /// Sweeps visit only what has changed since the last one of their kind.
  enum Sweep : uint8_t {
    ForUnseenCall = 1,
    ForCutCall = 2,
    ForLostStore = 4,
    ForAll = 7
  };

  const Object *find(RegionId Id) const;
  /// Null where the region has no object yet; the caller then sets one.
  ObjectRef &edit(RegionId Id);
  void erase(RegionId Id);

  /// Visit may change the object it is given, and nothing else.
  void sweep(Sweep Kind, llvm::function_ref<void(RegionId, ObjectRef &)> Visit);

  /// Calls Merge for the regions in which Other differs. Either may be null.
  using Merger = llvm::function_ref<ObjectRef(RegionId, const ObjectRef &Mine,
                                              const ObjectRef &Theirs)>;
  void merge(const Memory &Other, Merger Merge);

private:
  static constexpr unsigned Bits = 4, Width = 1 << Bits, Height = 5;

  template <unsigned Level> struct Node;
  template <unsigned Level>
  using Ref = std::conditional_t<Level == 0, ObjectRef,
                                 llvm::IntrusiveRefCntPtr<Node<Level>>>;
  template <unsigned Level> struct Node : llvm::RefCountedBase<Node<Level>> {
    Ref<Level - 1> Children[Width];
    uint8_t Unswept = 0;
  };
  struct Walk;

  Ref<Height> Root;
};

/// Makes Ref the only owner of its target, so that it can be changed.
template <typename T> T &own(llvm::IntrusiveRefCntPtr<T> &Ref) {
  if (!Ref)
    Ref = new T();
  else if (Ref.useCount() > 1)
    Ref = new T(*Ref);
  return *Ref;
}

} // namespace cudatidy::engine
