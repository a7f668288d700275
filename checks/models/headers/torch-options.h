// What describes a PyTorch tensor: its device, its dtype and its shape.
#pragma once

#include "array.h"
#include "properties.h"

namespace cuda_tidy::pytorch {

/// The numbers of c10::DeviceType and c10::ScalarType.
enum : long { cpu_type = 0, cuda_type = 1 };
enum : long {
  byte_type = 0,
  int_type = 3,
  long_type = 4,
  half_type = 5,
  float_type = 6,
  double_type = 7,
  bool_type = 11,
  bfloat16_type = 15,
};

template <class T, class = void> constexpr bool is_optional = false;
template <class T>
constexpr bool is_optional<T, if_valid<decltype(any<T &>().has_value())>> =
    true;

struct device {
  signed char kind, number;

  device(::c10::DeviceType type, long index = -1)
      : kind((signed char)type), number(index) {}
  device(long type, long index) : kind(type), number(index) {}

  ::c10::DeviceType type() const { return ::c10::DeviceType(kind); }
  long index() const { return number; }
  bool is_cuda() const { return kind == cuda_type; }
  bool is_cpu() const { return kind == cpu_type; }
  bool operator==(const device &other) const {
    return (kind == other.kind) & (number == other.number);
  }
  bool operator!=(const device &other) const { return !(*this == other); }
};

struct type_meta {
  short number;

  ::c10::ScalarType toScalarType() const { return ::c10::ScalarType(number); }
  size_t itemsize() const;
  bool operator==(const type_meta &other) const {
    return number == other.number;
  }
  bool operator!=(const type_meta &other) const {
    return number != other.number;
  }
  bool operator==(::c10::ScalarType type) const { return number == long(type); }
  bool operator!=(::c10::ScalarType type) const { return number != long(type); }
};

struct options {
  signed char kind = cpu_type, number = -1;
  short type = float_type;
  bool has_device = false, has_type = false, is_pinned = false;
  /// A memory format or a layout was named, so the strides are not known.
  bool has_format = false;

  template <class... A> options(const A &...a) { (set(a), ...); }

  template <class... A> options device(const A &...a) const {
    if constexpr (sizeof...(A) == 2)
      return with(pytorch::device(a...));
    else
      return with(a...);
  }
  template <class T> options dtype(const T &type) const { return with(type); }
  template <class T> options layout(const T &) const { return *this; }
  template <class T> options requires_grad(const T &) const { return *this; }
  template <class T> options memory_format(const T &format) const {
    return with(format);
  }
  template <class T> options pinned_memory(const T &pinned) const {
    options result = *this;
    result.is_pinned = pinned.value_or(false);
    return result;
  }
  pytorch::device device() const { return {kind, number}; }
  type_meta dtype() const { return {type}; }

  template <class T> options with(const T &part) const {
    options result = *this;
    result.set(part);
    return result;
  }

  /// Takes in an argument of a factory or of `to`, going by its type.
  template <class T> void set(const T &part) {
    if constexpr (is_optional<T>) {
      if (part.has_value())
        set(*part);
    } else if constexpr (is_same<T, ::c10::ScalarType>) {
      set_type(long(part));
    } else if constexpr (is_same<T, ::caffe2::TypeMeta> ||
                         is_same<T, type_meta>) {
      set_type(((const type_meta &)part).number);
    } else if constexpr (is_same<T, ::c10::DeviceType>) {
      set_device(pytorch::device(part));
    } else if constexpr (is_same<T, ::c10::Device> ||
                         is_same<T, pytorch::device>) {
      set_device((const pytorch::device &)part);
    } else if constexpr (is_same<T, ::c10::TensorOptions> ||
                         is_same<T, options>) {
      merge((const options &)part);
    } else if constexpr (is_same<T, ::c10::MemoryFormat>) {
      has_format = true;
    } else if constexpr (!is_same<T, ::c10::Layout>) {
      // Such as the name of a device, or a flag whose meaning is its place.
      ct::forget(this);
    }
  }
  void set_type(long to) {
    type = to;
    has_type = true;
  }
  void set_device(const pytorch::device &to) {
    kind = to.kind;
    number = to.number;
    has_device = true;
  }
  void merge(const options &other) {
    if (other.has_device)
      set_device(other.device());
    if (other.has_type)
      set_type(other.type);
    is_pinned = other.is_pinned;
    has_format = other.has_format;
  }
};

/// Where the sizes of a shape come from. rules/torch/TensorCheck.h has the same
/// numbers.
enum : long { from_elsewhere, from_caller, from_data };
/// `axis` is -1 for the number of elements.
void note_extent(const void *tensor, long extent, long axis,
                 long source) asm("tensor.extent");

struct shape {
  enum : long { is_shape, source_key, rank_key, count_key, first_size };
  static constexpr long most_axes = 8;

  identity id;

  static shape unknown(long source = from_elsewhere) {
    identity made = any<identity>();
    set_property(made, source_key, source);
    return {made};
  }
  long rank() const { return property(id, rank_key, 0, 64); }
  long count() const { return property(id, count_key, 0); }
  long source() const { return property_or(id, source_key, from_elsewhere); }
  long size(long axis) const {
    if (surely(axis < 0) & is_constant(rank()))
      axis += rank();
    return property(id, first_size + most_axes + axis, 0);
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
    note_extent(this, whole.size(axis), axis, whole.source());
    return whole.size(axis);
  }
  bool operator==(const sizes &) const;
  bool operator!=(const sizes &) const;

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
    return made.id;
  }
};

void note_dispatch(long type) asm("tensor.dispatch");

} // namespace cuda_tidy::pytorch

namespace cuda_tidy::models::c10 {

using Device = pytorch::device;
using TensorOptions = pytorch::options;
template <class T>
using ArrayRef =
    choose<is_same<T, long>, pytorch::sizes, pytorch::array_ref<T>>;

template <class T> pytorch::options dtype(const T &type) { return {type}; }
template <class T> pytorch::options device(const T &place) { return {place}; }

inline bool operator==(::c10::ScalarType type, const pytorch::type_meta &meta) {
  return meta == type;
}
inline bool operator!=(::c10::ScalarType type, const pytorch::type_meta &meta) {
  return meta != type;
}

/// TORCH_CHECK_EQ and its kin end in one of these.
struct MessageLogger {
  static constexpr int fatal = 3;

  MessageLogger(const char *, int, int severity) {
    if (severity == fatal)
      __builtin_unreachable();
  }
};

} // namespace cuda_tidy::models::c10

namespace cuda_tidy::models::caffe2 {
using TypeMeta = pytorch::type_meta;
} // namespace cuda_tidy::models::caffe2

namespace cuda_tidy::models::detail {
/// Each AT_DISPATCH macro switches on this.
inline ::c10::ScalarType scalar_type(::c10::ScalarType type) {
  pytorch::note_dispatch(long(type));
  return type;
}
} // namespace cuda_tidy::models::detail
