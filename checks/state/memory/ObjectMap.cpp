#include "state/memory/ObjectMap.h"

namespace cudatidy::engine {

struct ObjectMap::Walk {
  static unsigned slot(RegionId Id, unsigned Level) {
    return Id >> (Bits * (Level - 1)) & (Width - 1);
  }

  template <unsigned Level>
  static const Object *find(const Ref<Level> &At, RegionId Id) {
    if constexpr (Level == 0)
      return At.get();
    else
      return At ? find<Level - 1>(At->Children[slot(Id, Level)], Id) : nullptr;
  }

  template <unsigned Level>
  static ObjectRef &edit(Ref<Level> &At, RegionId Id) {
    if constexpr (Level == 0) {
      return At;
    } else {
      Node<Level> &N = own(At);
      N.Unswept = UINT8_MAX;
      return edit<Level - 1>(N.Children[slot(Id, Level)], Id);
    }
  }

  template <unsigned Level> static void erase(Ref<Level> &At, RegionId Id) {
    if constexpr (Level > 0) {
      Node<Level> &N = own(At);
      Ref<Level - 1> &Child = N.Children[slot(Id, Level)];
      erase<Level - 1>(Child, Id);
      if (Child ||
          llvm::any_of(N.Children, [](const auto &C) { return bool(C); }))
        return;
    }
    At = nullptr;
  }

  template <unsigned Level, typename Visitor>
  static void sweep(Ref<Level> &At, RegionId Prefix, uint8_t Kind,
                    Visitor Visit) {
    if (!At)
      return;
    if constexpr (Level == 0) {
      Visit(Prefix, At);
    } else if (At->Unswept & Kind) {
      Node<Level> &N = own(At);
      N.Unswept &= ~Kind;
      for (unsigned I = 0; I < Width; ++I)
        sweep<Level - 1>(N.Children[I], Prefix << Bits | I, Kind, Visit);
    }
  }

  template <unsigned Level, typename Visitor>
  static void forEach(const Ref<Level> &At, RegionId Prefix, Visitor Visit) {
    if (!At)
      return;
    if constexpr (Level == 0)
      Visit(Prefix, *At);
    else
      for (unsigned I = 0; I < Width; ++I)
        forEach<Level - 1>(At->Children[I], Prefix << Bits | I, Visit);
  }

  template <unsigned Level>
  static void merge(Ref<Level> &Mine, const Ref<Level> &Theirs, RegionId Prefix,
                    Merger Merge) {
    if (Mine == Theirs)
      return;
    if constexpr (Level == 0) {
      Mine = Merge(Prefix, Mine, Theirs);
    } else {
      Node<Level> &N = own(Mine);
      N.Unswept = UINT8_MAX;
      const Ref<Level - 1> None;
      for (unsigned I = 0; I < Width; ++I)
        merge<Level - 1>(N.Children[I], Theirs ? Theirs->Children[I] : None,
                         Prefix << Bits | I, Merge);
    }
  }
};

const Object *ObjectMap::find(RegionId Id) const {
  return Walk::find<Height>(Root, Id);
}

ObjectRef &ObjectMap::edit(RegionId Id) { return Walk::edit<Height>(Root, Id); }

void ObjectMap::erase(RegionId Id) {
  if (find(Id))
    Walk::erase<Height>(Root, Id);
}

void ObjectMap::forEach(
    llvm::function_ref<void(RegionId, const Object &)> Visit) const {
  Walk::forEach<Height>(Root, 0, Visit);
}

void ObjectMap::sweep(unsigned Kind,
                      llvm::function_ref<void(RegionId, ObjectRef &)> Visit) {
  Walk::sweep<Height>(Root, 0, 1 << Kind, Visit);
}

void ObjectMap::merge(const ObjectMap &Other, Merger Merge) {
  Walk::merge<Height>(Root, Other.Root, 0, Merge);
}

} // namespace cudatidy::engine
