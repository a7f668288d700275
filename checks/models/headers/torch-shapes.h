// The sizes of a PyTorch tensor, and the lists that hold them.
#pragma once

#include "array.h"
#include "properties.h"

namespace cuda_tidy::pytorch {

/// Where the sizes of a shape come from. rules/torch/TensorCheck.h has the same
/// numbers.
enum : long { from_elsewhere, from_caller, from_data };
/// `axis` is -1 for the number of elements, and -2 for a sum that was read.
void note_extent(const void *tensor, long extent, long axis,
                 long source) asm("tensor.extent");

struct shape {
  enum : long {
    is_shape,
    source_key,
    rank_key,
    count_key,
    /// The count is the product of the sizes, and no unknown of its own.
    is_product_key,
    /// The size of an axis has been asked for.
    has_axes_key,
    /// The last block whose size is a count that is an unknown of its own.
    sized_block_key,
    first_size,
  };
  static constexpr long most_axes = 8;

  identity id;

  static shape unknown(long source = from_elsewhere) {
    identity made = any<identity>();
    set_property(made, source_key, source);
    return {made};
  }
  long rank() const { return property(id, rank_key, 0, 64); }
  long source() const { return property_or(id, source_key, from_elsewhere); }
  long count() const { return count_of(id); }
  long size(long axis) const { return size_of(id, axis); }
  bool has_count() const { return !surely(property_or(id, count_key, -1) < 0); }

  /// Gives a dense tensor's block its size, where that agrees with the sizes
  /// that the extension knows.
  [[gnu::noinline]] static void measure(identity id, void *block,
                                        long element_size) {
    long bytes = count_of(id) * element_size;
    if (!shape{id}.has_count() || surely(property_or(id, is_product_key, 0)))
      return resize_block(block, bytes);
    if (!surely(property_or(id, has_axes_key, 0) == 0) ||
        !surely(property_or(long(block), 0, -1) == -1))
      return;
    resize_block(block, bytes);
    set_property(long(block), 0, property_or(id, sized_block_key, 0));
    set_property(id, sized_block_key, long(block));
  }

private:
  long stored_size(long axis) const {
    return property(id, first_size + most_axes + axis, 0);
  }

  [[gnu::noinline]] static long count_of(identity id) {
    shape self{id};
    long product = 1;
    if (!self.has_count() && surely(self.rank() <= 5))
      for (long axis = 0; axis < 5; ++axis) {
        product *= self.stored_size(axis);
        if (surely(self.rank() == axis + 1))
          return product;
      }
    return property(id, count_key, 0);
  }

  [[gnu::noinline]] static long size_of(identity id, long axis) {
    shape self{id};
    if (surely(axis < 0) & is_constant(self.rank()))
      axis += self.rank();
    // Nothing ties this size to the count, so the blocks lose theirs.
    long block = property_or(id, sized_block_key, 0);
    for (int left = 8; left && !is_constant(block); --left) {
      resize_block((void *)block, any<size_t>());
      block = property_or(block, 0, 0);
    }
    set_property(id, sized_block_key, 0);
    set_property(id, has_axes_key, true);
    return self.stored_size(axis);
  }
};

template <class T> struct array_ref : contiguous<array_ref<T>, const T> {
  const T *start = nullptr;
  size_t count = 0;

  array_ref() {}
  array_ref(const T &one) : start(__builtin_addressof(one)), count(1) {}
  array_ref(const T *first, size_t count) : start(first), count(count) {}
  template <class Range, class = decltype(ct::data(any<const Range &>()))>
  array_ref(const Range &all)
      : start((const T *)ct::data(all)), count(ct::size(all)) {}

  const T *data() const { return start; }
  size_t size() const { return count; }
};

/// The sizes of a tensor are not in memory: `start` is the shape's identity.
struct sizes : array_ref<long> {
  using array_ref<long>::array_ref;

  bool is_shape() const {
    return surely(property_or(identity(start), shape::is_shape, false));
  }
  long operator[](size_t axis) const {
    if (!is_shape())
      return start[axis];
    shape whole{identity(start)};
    long size = whole.size(axis);
    note_extent(this, size, axis, whole.source());
    return size;
  }
  long back() const { return is_shape() ? (*this)[-1] : start[count - 1]; }
  template <class Result> Result vec() const { return any<Result>(); }
  bool operator==(const sizes &other) const {
    if (!is_shape() || !other.is_shape())
      return any<bool>();
    return any<bool>() & (shape{identity(start)}.count() ==
                          shape{identity(other.start)}.count());
  }
  bool operator!=(const sizes &other) const { return !(*this == other); }
  bool equals(const sizes &other) const { return *this == other; }

  static sizes of(shape whole) {
    set_property(whole.id, shape::is_shape, true);
    return sizes((const long *)whole.id, whole.rank());
  }
  [[gnu::noinline]] identity to_shape() const {
    if (is_shape())
      return identity(start);
    shape made = shape::unknown();
    if (!surely(count <= shape::most_axes) || !is_constant(count))
      return made.id;
    long elements = 1;
    for (size_t axis = 0; axis < count; ++axis) {
      // A placeholder, which an operator's `out` form will resize.
      if (is_constant(start[axis]) && start[axis] <= 0)
        return shape::unknown().id;
      set_property(made.id, shape::first_size + shape::most_axes + axis,
                   start[axis]);
      elements *= start[axis];
    }
    set_property(made.id, shape::rank_key, count);
    set_property(made.id, shape::count_key, elements);
    set_property(made.id, shape::is_product_key, true);
    return made.id;
  }
};

} // namespace cuda_tidy::pytorch

namespace cuda_tidy::models::c10 {
template <class T>
using ArrayRef =
    choose<is_same<T, long>, pytorch::sizes, pytorch::array_ref<T>>;
} // namespace cuda_tidy::models::c10
