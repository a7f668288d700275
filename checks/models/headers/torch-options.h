// The device and the dtype of a PyTorch tensor, and the options that name them.
#pragma once

#include "torch-shapes.h"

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

/// One of PyTorch's objects as its model, or the reverse. A plain cast would
/// convert it.
template <class To, class From> const To &as(const From &object) {
  return reinterpret_cast<const To &>(object);
}

template <class T, class = void> constexpr bool is_optional = false;
template <class T>
constexpr bool is_optional<T, if_valid<decltype(any<T &>().has_value())>> =
    true;

/// Whether one of these types holds floating-point numbers that are not
/// complex.
inline bool is_real(long type) {
  return ((type >= half_type) & (type <= double_type)) |
         (type == bfloat16_type);
}

struct scalar {
  bool is_real = false;

  scalar() {}
  template <class T> scalar(const T &) : is_real(!is_integer<T>) {}
};

struct device {
  signed char kind, number;

  device(::c10::DeviceType type, long index = -1)
      : kind((signed char)type), number(index) {}
  device(long type, long index) : kind(type), number(index) {}

  ::c10::DeviceType type() const { return ::c10::DeviceType(kind); }
  long index() const { return number; }
  bool is_cuda() const { return kind == cuda_type; }
  bool is_cpu() const { return kind == cpu_type; }
  bool has_index() const { return number >= 0; }
  bool operator==(const device &other) const {
    return (kind == other.kind) & (number == other.number);
  }
  bool operator!=(const device &other) const { return !(*this == other); }
};

template <class T>
constexpr long type_number = long(::c10::CppTypeToScalarType<bare<T>>::value);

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
  template <class T> options dtype() const {
    return with(::c10::ScalarType(type_number<T>));
  }
  template <class T> options device_index(const T &index) const {
    return with(pytorch::device(cuda_type, index));
  }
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
      set_type(pytorch::as<type_meta>(part).number);
    } else if constexpr (is_same<T, ::c10::DeviceType>) {
      set_device(pytorch::device(part));
    } else if constexpr (is_same<T, ::c10::Device> ||
                         is_same<T, pytorch::device>) {
      set_device(pytorch::as<pytorch::device>(part));
    } else if constexpr (is_same<T, ::c10::TensorOptions> ||
                         is_same<T, options>) {
      merge(pytorch::as<options>(part));
    } else if constexpr (is_same<T, ::c10::MemoryFormat>) {
      has_format = true;
    } else if constexpr (!is_same<T, ::c10::Layout> && !is_same<T, long> &&
                         !is_same<T, ::c10::Scalar> && !is_same<T, scalar> &&
                         !is_same<T, ::c10::ArrayRef<long>> &&
                         !is_same<T, sizes>) {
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

} // namespace cuda_tidy::pytorch

namespace cuda_tidy::models::c10 {

using Device = pytorch::device;
using TensorOptions = pytorch::options;
using Scalar = pytorch::scalar;

template <class T> pytorch::options dtype(const T &type) { return {type}; }
template <class T> pytorch::options dtype() {
  return pytorch::options().dtype<T>();
}
template <class T> pytorch::options device(const T &place) { return {place}; }
inline bool isFloatingType(::c10::ScalarType type) {
  return pytorch::is_real(long(type)) | (long(type) > pytorch::bfloat16_type);
}

inline bool operator==(::c10::ScalarType type, const pytorch::type_meta &meta) {
  return meta == type;
}
inline bool operator!=(::c10::ScalarType type, const pytorch::type_meta &meta) {
  return meta != type;
}

} // namespace cuda_tidy::models::c10

namespace cuda_tidy::models::caffe2 {
using TypeMeta = pytorch::type_meta;
} // namespace cuda_tidy::models::caffe2
