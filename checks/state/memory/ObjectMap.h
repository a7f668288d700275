// Every region's state on one path. Copies share what they have in common, so a
// branch and a join cost only as much as the two sides changed.
#pragma once

#include "ir/Limits.h"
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
  /// Where this holds it was never made, and a variable that points to it was
  /// left unset.
  Condition UnsetWhere = Never;
  Site FreedAt, RegisteredAt;
  const models::Function *FreedBy = nullptr;
  unsigned GraphLaunchesBeforeFree = 0;
  Value RegisteredOffset, RegisteredSize;
  /// A pointer to it went where the engine does not follow.
  bool HasEscaped = false;
  /// Something that the engine does not see may point to it.
  bool IsLost = false;
  bool MayBeWritten = false;
  /// The program asked what kind of memory it is, in a way that is not
  /// followed.
  bool IsInspected = false;
  /// A function has used it on one side or the other, going by a mode.
  bool GoesByMode = false;
  /// An event that a graph may record again at any launch.
  bool IsInGraph = false;
};

using ObjectRef = llvm::IntrusiveRefCntPtr<Object>;

class ObjectMap {
public:
  const Object *find(RegionId Id) const;
  /// Null where the region has no object yet; the caller then sets one.
  ObjectRef &edit(RegionId Id);
  void erase(RegionId Id);

  void forEach(llvm::function_ref<void(RegionId, const Object &)> Visit) const;
  /// Visits what has changed since the last sweep of that kind, from 0 to 7.
  /// Visit may change the object it is given, and nothing else.
  void sweep(unsigned Kind,
             llvm::function_ref<void(RegionId, ObjectRef &)> Visit);

  /// Calls Merge for the regions in which Other differs. Either may be null.
  using Merger = llvm::function_ref<ObjectRef(RegionId, const ObjectRef &Mine,
                                              const ObjectRef &Theirs)>;
  void merge(const ObjectMap &Other, Merger Merge);

private:
  static constexpr unsigned Bits = 4, Width = 1 << Bits, Height = 5;
  static_assert(limits::Regions < 1U << Bits * Height);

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
