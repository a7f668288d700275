// What std's and Thrust's templates do. These rows need types, so lowering
// reads them, and turns each call into plain instructions.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace cudatidy::models {

/// How a library class is modelled. Whatever its real layout, a class that
/// points at something keeps that pointer in its first eight bytes.
enum class Shape : uint8_t {
  Opaque,
  /// An iterator or a fancy pointer.
  Iterator,
  /// An iterator that counts. It holds its number in place of a pointer.
  Generator,
  /// An iterator, then a functor that is applied to its elements.
  TransformIterator,
  DeviceReference,
  ReferenceWrapper,
  /// Data, size, and a memory resource.
  Vector,
  Array,
  /// Data and size.
  Span,
  /// A pointer, then its deleter.
  UniquePointer,
  SharedPointer,
  Pair,
  /// A function, then the object to call it on.
  Function,
  /// A stream.
  Policy,
  Allocator,
  Atomic,
  Dim3,
  /// Waiting on it may mean waiting for another thread's CUDA calls.
  ThreadSignal,
};

/// Names leave out inline namespaces and template arguments.
Shape shapeOf(llvm::StringRef ClassName);

/// What a member function of a container, pointer or iterator does.
enum class Member : uint8_t {
  Unknown,
  /// It changes nothing that is modelled.
  Query,
  Data,
  Begin,
  End,
  Size,
  SizeBytes,
  Empty,
  At,
  Front,
  Back,
  Resize,
  Reserve,
  Clear,
  Append,
  RemoveLast,
  Assign,
  /// It moves or adds elements in ways that are not tracked.
  Rearrange,
  Swap,
  Reset,
  Release,
  Subspan,
  First,
  On,
  Allocate,
  Deallocate,
};

Member memberOf(llvm::StringRef Name);

/// Free functions that are not algorithms.
enum class Helper : uint8_t {
  None,
  /// Returns its reference argument.
  Forward,
  AddressOf,
  /// Returns the same address as another type.
  PointerCast,
  Swap,
  Exchange,
  Min,
  Max,
  Next,
  Previous,
  Distance,
  /// begin(c), size(c): the member of the same name.
  CallsMember,
  Get,
  MakePair,
  MakeOwner,
  MakeTransformIterator,
  DeviceMalloc,
  DeviceFree,
};

Helper helperOf(llvm::StringRef Name);

struct Algorithm {
  llvm::StringRef Names;
  /// A letter for each iterator argument, with a form for each overload:
  ///   R r  read      W w  written      U u  read and written
  ///   F    only handed to the functor
  ///   -    the end of the range before it
  /// A capital is as long as the first range; of a small letter only the first
  /// element is sure to be used.
  llvm::StringRef Forms;
  enum Returns : uint8_t {
    Nothing,
    /// An iterator into the first range, or a pair of them.
    IntoInput,
    IntoOutput,
  } Result = Nothing;
  enum Kinds : uint8_t {
    Plain,
    /// A count follows the first iterator.
    Counted = 1,
    Copies = 2,
    /// Its result is needed on the host, so even par_nosync waits.
    Waits = 4,
    /// Its functor is given an index.
    Indexed = 8,
  };
  uint8_t Kind = Plain;
};

/// By its name without namespace: std and Thrust share these.
const Algorithm *algorithmOf(llvm::StringRef Name);

} // namespace cudatidy::models
