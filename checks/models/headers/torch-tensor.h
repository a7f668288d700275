// at::Tensor. An operator that is not here gives a tensor of which nothing is
// known.
#pragma once

#include "torch-accessors.h"
#include "torch-copies.h"
#include "tuple.h"

namespace cuda_tidy::pytorch {

/// `dense` is 0 where the pointer alone does not say where the elements are.

void note_data(const void *tensor, const void *data, const life *own,
               long dense, identity strides_from, long device_kind,
               long device_index, long placement, long type,
               const thread_state *state) asm("tensor.data");
void note_strides(identity strides_from) asm("tensor.strides");
void note_type(const void *tensor, long has, long wanted) asm("tensor.type");
void note_recorded(const void *data) asm("tensor.recorded");

struct tensor {
  using pair = tuple<tensor, tensor>;

  identity id;

  struct adopted {};
  tensor(adopted, identity made) : id(made) {}
  tensor() : id(0) {}
  tensor(const tensor &other) : id(other.facts().id) {
    tensor_facts::add_use(id);
  }
  tensor(tensor &&other) : id(other.facts().id) { other.id = 0; }
  ~tensor() { tensor_facts::drop_use(id); }
  void operator=(const tensor &other) {
    identity next = other.facts().id;
    tensor_facts::add_use(next);
    // An assignment to a view that has no name copies the elements.
    if (facts().is_view())
      tensor_facts::share(id);
    tensor_facts::drop_use(id);
    id = next;
  }

  tensor_facts facts() const { return {identity_at(this)}; }

  // What it is.

  bool defined() const { return id != 0; }
  bool is_cuda() const { return facts().kind() == cuda_type; }
  bool is_cpu() const { return facts().kind() == cpu_type; }
  bool is_pinned() const { return facts().pinned(); }
  bool is_floating_point() const {
    return is_real(facts().type()) | (facts().type() > bfloat16_type);
  }
  bool requires_grad() const;
  bool is_sparse() const;
  long get_device() const { return facts().index(); }
  pytorch::device device() const { return {facts().kind(), facts().index()}; }
  pytorch::options options() const { return facts().settings(); }
  type_meta dtype() const { return {short(facts().type())}; }
  ::c10::ScalarType scalar_type() const {
    return ::c10::ScalarType(facts().type());
  }
  long element_size() const { return tensor_facts::bytes_in(facts().type()); }
  long itemsize() const { return element_size(); }
  long nbytes() const { return numel() * element_size(); }
  const tensor &type() const { return *this; }

  long dim() const { return facts().form().rank(); }
  long ndimension() const { return dim(); }
  long numel() const {
    shape form = facts().form();
    long count = form.count();
    note_extent(this, count, -1, form.source());
    if (!form.has_count())
      size(0);
    return count;
  }
  long size(long axis) const {
    shape form = facts().form();
    long extent = form.size(axis);
    note_extent(this, extent, axis < 0 ? 1 : axis, form.source());
    return extent;
  }
  pytorch::sizes sizes() const { return pytorch::sizes::of(facts().form()); }

  bool is_contiguous() const { return facts().dense(); }
  template <class Format> bool is_contiguous(Format) const { return stride(0); }
  bool is_non_overlapping_and_dense() const { return stride(0); }
  long stride(long) const {
    note_strides(facts().strides_from());
    return any<long>();
  }
  pytorch::sizes strides() const {
    return pytorch::sizes((const long *)stride(0), dim());
  }

  // Its memory.

  void *data_ptr() const { return open(facts().dense(), element_size()); }
  void *mutable_data_ptr() const { return data_ptr(); }
  void *const_data_ptr() const { return data_ptr(); }
  template <class T> T *data_ptr() const { return open<T>(facts().dense()); }
  template <class T> T *mutable_data_ptr() const { return data_ptr<T>(); }
  template <class T> T *const_data_ptr() const { return data_ptr<T>(); }
  template <class T> T *data() const { return data_ptr<T>(); }

  template <class T, size_t N> pytorch::accessor<T, N, long> accessor() const {
    long *extents = (long *)allocate_host(N * sizeof(long));
    copy_sizes(extents, indices_below<N>());
    return {open<T>(true), extents};
  }
  template <class T, size_t N, template <class> class... Traits>
  pytorch::packed_accessor<T, N, int> packed_accessor32() const {
    if (facts().form().count() > 0x7fffffff)
      __builtin_unreachable(); // It throws.
    return pack<T, N, int>();
  }
  template <class T, size_t N, template <class> class... Traits>
  pytorch::packed_accessor<T, N, long> packed_accessor64() const {
    return pack<T, N, long>();
  }
  template <class T, size_t N, template <class> class Traits = bare,
            class Index = long>
  pytorch::packed_accessor<T, N, Index> generic_packed_accessor() const {
    return pack<T, N, Index>();
  }
  template <class T, size_t N, template <class> class Traits = bare,
            class Index = long>
  pytorch::packed_accessor<T, N, Index> packed_accessor() const {
    return pack<T, N, Index>();
  }
  template <class T = scalar> T item() const {
    if (surely(is_cpu()))
      reads(tensor_facts::data(facts().id), 1);
    else
      wait_for_stream(thread_state::stream());
    T value = any<T>();
    if constexpr (is_integer<T>)
      if (surely(property_or(id, tensor_facts::is_total_key, false)))
        note_extent(this, value, -2, from_data);
    return value;
  }
  template <class Stream> void record_stream(const Stream &) const {
    note_recorded(tensor_facts::data(facts().id));
  }

  // Copies.

  tensor contiguous() const {
    if (surely(facts().dense()))
      return *this;
    return {adopted(), convert(facts().id, options(), true, false,
                               !is_constant(facts().strides_from()))};
  }
  tensor contiguous(::c10::MemoryFormat format) const {
    if (surely(format == ::c10::MemoryFormat::Contiguous))
      return contiguous();
    return {adopted(), convert(facts().id, options(), any<long>(), false,
                               facts().is_argument())};
  }
  template <class... Format> tensor clone(const Format &...format) const {
    return like(pytorch::options(options(), format...), true);
  }
  tensor cpu() const { return to(pytorch::device(cpu_type, -1)); }
  tensor cuda() const { return to(pytorch::device(cuda_type, -1)); }
  tensor toType(::c10::ScalarType type) const { return to(type); }
  tensor type_as(const tensor &other) const { return to(other); }
  tensor pin_memory() const {
    pytorch::options with = options();
    with.is_pinned = true;
    return like(with, true);
  }
  tensor to(const tensor &other, bool non_blocking = false,
            bool copy = false) const {
    return to(other.options(), non_blocking, copy);
  }
  template <class T>
  tensor to(const T &target, bool non_blocking = false,
            bool copy = false) const {
    return {adopted(),
            move_to(facts().id, options().with(target), non_blocking, copy)};
  }
  template <class Device>
  tensor to(const Device &place, ::c10::ScalarType type,
            bool non_blocking = false, bool copy = false) const {
    return to(pytorch::options(place, type), non_blocking, copy);
  }
  const tensor &copy_(const tensor &from, bool non_blocking = false) const {
    transfer(facts().id, from.facts().id, non_blocking);
    tensor_facts::write(id);
    return *this;
  }
  const tensor &zero_() const {
    if (surely(is_cpu()))
      writes(tensor_facts::data(id), any<size_t>());
    tensor_facts::write(id);
    return *this;
  }
  template <class T> const tensor &fill_(const T &) const { return zero_(); }

  // clang-format off

  // These change its shape or its block.
  template <class... A> const tensor &resize_(const A &...) const { return replace(); }
  template <class... A> const tensor &resize_as_(const A &...) const { return replace(); }
  template <class... A> const tensor &set_(const A &...) const { return replace(); }
  template <class... A> const tensor &squeeze_(const A &...) const { return replace(); }
  template <class... A> const tensor &unsqueeze_(const A &...) const { return replace(); }
  template <class... A> const tensor &transpose_(const A &...) const { return replace(); }
  template <class... A> const tensor &t_(const A &...) const { return replace(); }
  template <class... A> const tensor &as_strided_(const A &...) const { return replace(); }

  // Views.
  tensor detach() const { return view_of(facts().form(), facts().dense(), facts().strides_from(), 0); }
  template <class... A> when<!(is_same<A, ::c10::ScalarType> || ...), tensor> view(const A &...) const { return reshaped(0); }
  template <class... A> tensor view_as(const A &...) const { return reshaped(0); }
  template <class... A> tensor reshape(const A &...) const { return reshaped(facts().strides_from()); }
  template <class... A> tensor flatten(const A &...) const { return reshaped(facts().strides_from()); }
  template <class... A> tensor squeeze(const A &...) const { return reshaped(facts().strides_from()); }
  template <class... A> tensor unsqueeze(const A &...) const { return reshaped(facts().strides_from()); }
  template <class T> tensor operator[](const T &) const { return part(0); }
  template <class... A> tensor select(long axis, const A &...) const { return part(axis); }
  template <class... A> tensor narrow(long axis, const A &...) const { return part(axis); }
  template <class... A> tensor slice(long axis = 0, const A &...) const { return part(axis); }
  template <class... A> tensor index(const A &...) const { return view_of(shape::unknown(), any<long>(), 0, any<size_t>()); }
  template <class... A> tensor t(const A &...) const { return strided(0); }
  template <class... A> tensor transpose(const A &...) const { return strided(0); }
  template <class... A> tensor permute(const A &...) const { return strided(0); }
  template <class... A> tensor movedim(const A &...) const { return strided(0); }
  template <class... A> tensor diagonal(const A &...) const { return strided(0); }
  template <class... A> tensor expand(const A &...) const { return strided(0); }
  template <class... A> tensor expand_as(const A &...) const { return strided(0); }

  // Operators.
  template <class... A> tensor abs(const A &...) const { return result(facts().type()); }
  template <class... A> tensor neg(const A &...) const { return result(facts().type()); }
  template <class... A> tensor relu(const A &...) const { return result(facts().type()); }
  template <class... A> tensor flip(const A &...) const { return result(facts().type()); }
  template <class... A> tensor roll(const A &...) const { return result(facts().type()); }
  template <class... A> tensor tril(const A &...) const { return result(facts().type()); }
  template <class... A> tensor triu(const A &...) const { return result(facts().type()); }
  template <class... A> tensor masked_fill(const A &...) const { return result(facts().type()); }
  template <class... A> tensor ceil(const A &...) const { return result(facts().type()); }
  template <class... A> tensor floor(const A &...) const { return result(facts().type()); }
  template <class... A> tensor round(const A &...) const { return result(facts().type()); }
  template <class... A> tensor sign(const A &...) const { return result(facts().type()); }
  template <class... A> tensor index_select(const A &...) const { return result(facts().type()); }
  template <class... A> tensor gather(const A &...) const { return result(facts().type()); }
  template <class... A> tensor repeat(const A &...) const { return result(facts().type()); }
  template <class... A> tensor amax(const A &...) const { return result(facts().type()); }
  template <class... A> tensor amin(const A &...) const { return result(facts().type()); }
  template <class... A> tensor matmul(const A &...) const { return result(facts().type()); }
  template <class... A> tensor mm(const A &...) const { return result(facts().type()); }
  template <class... A> tensor bmm(const A &...) const { return result(facts().type()); }
  template <class... A> tensor exp(const A &...a) const { return real(a...); }
  template <class... A> tensor log(const A &...a) const { return real(a...); }
  template <class... A> tensor log1p(const A &...a) const { return real(a...); }
  template <class... A> tensor sqrt(const A &...a) const { return real(a...); }
  template <class... A> tensor rsqrt(const A &...a) const { return real(a...); }
  template <class... A> tensor sigmoid(const A &...a) const { return real(a...); }
  template <class... A> tensor tanh(const A &...a) const { return real(a...); }
  template <class... A> tensor sin(const A &...a) const { return real(a...); }
  template <class... A> tensor cos(const A &...a) const { return real(a...); }
  template <class... A> tensor reciprocal(const A &...a) const { return real(a...); }
  template <class... A> tensor softmax(const A &...a) const { return real(a...); }
  template <class... A> tensor log_softmax(const A &...a) const { return real(a...); }
  template <class... A> tensor mean(const A &...a) const { return real(a...); }
  template <class... A> tensor norm(const A &...a) const { return real(a...); }
  template <class... A> tensor add(const A &...a) const { return combined(a...); }
  template <class... A> tensor sub(const A &...a) const { return combined(a...); }
  template <class... A> tensor mul(const A &...a) const { return combined(a...); }
  template <class... A> tensor pow(const A &...a) const { return combined(a...); }
  template <class... A> tensor clamp(const A &...a) const { return combined(a...); }
  template <class... A> tensor clamp_min(const A &...a) const { return combined(a...); }
  template <class... A> tensor clamp_max(const A &...a) const { return combined(a...); }
  template <class... A> tensor maximum(const A &...a) const { return combined(a...); }
  template <class... A> tensor minimum(const A &...a) const { return combined(a...); }
  template <class... A> tensor remainder(const A &...a) const { return combined(a...); }
  template <class... A> tensor div(const A &...a) const { return combined(scalar(0.0), a...); }
  template <class... A> tensor eq(const A &...a) const { return combined(a...).result(bool_type); }
  template <class... A> tensor ne(const A &...a) const { return combined(a...).result(bool_type); }
  template <class... A> tensor lt(const A &...a) const { return combined(a...).result(bool_type); }
  template <class... A> tensor le(const A &...a) const { return combined(a...).result(bool_type); }
  template <class... A> tensor gt(const A &...a) const { return combined(a...).result(bool_type); }
  template <class... A> tensor ge(const A &...a) const { return combined(a...).result(bool_type); }
  template <class... A> tensor isnan(const A &...a) const { return combined(a...).result(bool_type); }
  template <class... A> tensor isfinite(const A &...a) const { return combined(a...).result(bool_type); }
  template <class... A> tensor logical_and(const A &...a) const { return combined(a...).result(bool_type); }
  template <class... A> tensor logical_or(const A &...a) const { return combined(a...).result(bool_type); }
  template <class... A> tensor logical_not(const A &...a) const { return combined(a...).result(bool_type); }
  template <class... A> tensor argmax(const A &...) const { return result(long_type); }
  template <class... A> tensor argmin(const A &...) const { return result(long_type); }
  template <class... A> tensor argsort(const A &...) const { return result(long_type); }
  template <class... A> tensor sum(const A &...a) const { return total(a...); }
  template <class... A> tensor prod(const A &...a) const { return total(a...); }
  template <class... A> tensor cumsum(const A &...a) const { return total(a...); }
  template <class... A> tensor cumprod(const A &...a) const { return total(a...); }
  template <class... A> pair sort(const A &...) const { return with_indices(); }
  template <class... A> pair topk(const A &...) const { return with_indices(); }
  template <class... A> pair kthvalue(const A &...) const { return with_indices(); }
  template <class... A> pair cummax(const A &...) const { return with_indices(); }
  template <class... A> pair cummin(const A &...) const { return with_indices(); }
  template <class... A> pair max(long, const A &...) const { return with_indices(); }
  template <class... A> pair min(long, const A &...) const { return with_indices(); }
  tensor max() const { return result(facts().type()); }
  tensor min() const { return result(facts().type()); }
  tensor nonzero() const { return filtered(long_type); }
  tensor masked_select(const tensor &) const { return filtered(facts().type()); }

  // Factories.
  template <class... A> tensor new_empty(const pytorch::sizes &form, const A &...a) const { return make(pytorch::options(options(), a...), form, false); }
  template <class... A> tensor new_zeros(const pytorch::sizes &form, const A &...a) const { return make(pytorch::options(options(), a...), form, true); }
  template <class... A> tensor new_ones(const pytorch::sizes &form, const A &...a) const { return make(pytorch::options(options(), a...), form, true); }
  template <class... A> tensor new_full(const pytorch::sizes &form, const A &...a) const { return make(pytorch::options(options(), a...), form, true); }

  // clang-format on

  // What the members above, and the free functions, are made of.

  static tensor make(const pytorch::options &with, const pytorch::sizes &form,
                     bool is_filled) {
    return {adopted(),
            tensor_facts::make(with, form.to_shape(), true, is_filled)};
  }
  /// It keeps the strides of a tensor that is dense in another order.
  tensor like(const pytorch::options &with, bool is_filled) const {
    tensor_facts self = facts();
    identity made =
        tensor_facts::make(with, self.form().id, self.dense(), is_filled);
    set_property(made, tensor_facts::strides_key,
                 surely(!with.has_format) ? self.strides_from() : 0);
    return {adopted(), made};
  }
  tensor result(long type) const {
    return {adopted(), result_of(facts().id, type, from_elsewhere)};
  }
  /// How many elements pass is up to the data, and the host waits to learn it.
  tensor filtered(long type) const {
    wait_for_stream(thread_state::stream());
    return {adopted(), result_of(facts().id, type, from_data)};
  }
  template <class T> T *open(long dense) const {
    constexpr long wanted = type_number<T>;
    long own = facts().type();
    note_type(this, own, wanted);
    // It throws. Where it always does, that is reported, and the run goes on.
    if (!surely(own != wanted) && own != wanted)
      __builtin_unreachable();
    return (T *)open(dense, sizeof(T));
  }

private:
  [[gnu::noinline]] static identity result_of(identity from, long type,
                                              long source) {
    pytorch::options with = tensor_facts{from}.settings();
    with.type = type;
    bool is_dense = surely(tensor_facts{from}.dense()) & (source != from_data);
    return tensor_facts::make(with, shape::unknown(source).id,
                              is_dense ? true : any<long>(), true);
  }
  template <class T> static void name_type(long &type, const T &a) {
    if constexpr (is_optional<T>) {
      if (a.has_value())
        name_type(type, *a);
    } else if constexpr (is_same<T, ::c10::ScalarType>) {
      type = long(a);
    }
  }
  /// Integers add up as 64-bit ones, unless a dtype is named.
  template <class... A> tensor total(const A &...a) const {
    long own = facts().type();
    bool widens = (own <= long_type) | (own == bool_type);
    long type = surely(widens)    ? long_type
                : surely(!widens) ? own
                                  : any<long>();
    (name_type(type, a), ...);
    identity made = result_of(facts().id, type, from_elsewhere);
    set_property(made, tensor_facts::is_total_key, true);
    return {adopted(), made};
  }
  template <class... A> tensor real(const A &...a) const {
    long type = surely(is_real(facts().type())) ? facts().type() : any<long>();
    (name_type(type, a), ...);
    return result(type);
  }
  template <class T>
  void combine(pytorch::options &with, const T &other) const {
    if constexpr (is_optional<T>) {
      if (other.has_value())
        combine(with, *other);
    } else if constexpr (is_same<T, tensor> || is_same<T, ::at::Tensor>) {
      tensor_facts its = pytorch::as<tensor>(other).facts();
      if (!surely(its.type() == with.type))
        with.type = any<long>();
      // A CPU tensor with no axes may meet one on a GPU.
      if (!surely(with.kind == cuda_type) & surely(its.kind() == cuda_type))
        with.set_device({its.kind(), its.index()});
      else if (surely(with.kind == cpu_type) & !surely(its.kind() == cpu_type))
        with.set_device({any<long>(), any<long>()});
    } else if constexpr (is_same<T, scalar> || is_same<T, ::c10::Scalar>) {
      bool stays_whole =
          !pytorch::as<scalar>(other).is_real & (with.type <= long_type);
      if (!surely(is_real(with.type)) & !surely(stays_whole))
        with.type = any<long>();
    }
  }
  template <class T> static bool is_dense_operand(const T &other) {
    if constexpr (is_same<T, tensor> || is_same<T, ::at::Tensor>)
      return surely(pytorch::as<tensor>(other).is_contiguous());
    else
      return !is_optional<T>;
  }
  template <class... A> tensor combined(const A &...a) const {
    pytorch::options with = options();
    (combine(with, a), ...);
    // With numbers alone, it has this tensor's sizes and strides.
    if constexpr (!((is_same<A, tensor> || is_same<A, ::at::Tensor> ||
                     is_optional<A>) ||
                    ...))
      return like(with, true);
    bool is_dense =
        surely(facts().dense()) & (true & ... & is_dense_operand(a));
    return {adopted(), tensor_facts::make(with, shape::unknown().id,
                                          is_dense ? true : any<long>(), true)};
  }
  pair with_indices() const {
    return {result(facts().type()), result(long_type)};
  }

  [[gnu::noinline]] static void *measured(identity id, long element_size) {
    tensor_facts self{id};
    void *data = tensor_facts::data(id);
    if (surely(self.dense()) & !self.is_view() & is_constant(element_size))
      shape::measure(self.form().id, data, element_size);
    return data;
  }
  void *open(long dense, long element_size) const {
    tensor_facts self = facts();
    void *data = measured(identity_at(this), element_size);
    note_data(this, data, self.own_life(), dense, self.strides_from(),
              self.kind(), self.index(), self.placement(), self.type(),
              &thread_state::get());
    return data;
  }
  template <class Index, size_t... Axis>
  void copy_sizes(Index *to, indices<Axis...>) const {
    shape form = facts().form();
    ((to[Axis] = form.size(Axis)), ...);
  }
  template <class T, size_t N, class Index>
  pytorch::packed_accessor<T, N, Index> pack() const {
    pytorch::packed_accessor<T, N, Index> packed;
    packed.first = open<T>(true);
    copy_sizes(packed.extents, indices_below<N>());
    return packed;
  }

  tensor view_of(shape form, long dense, identity strides_from,
                 size_t offset) const {
    identity made = tensor_facts::view(facts().id, form.id, dense, offset);
    set_property(made, tensor_facts::strides_key, strides_from);
    set_property(made, tensor_facts::is_total_key,
                 property_or(id, tensor_facts::is_total_key, false));
    return {adopted(), made};
  }
  tensor strided(size_t offset) const {
    identity own_strides = property(shape::unknown().id, shape::first_size, 1);
    return view_of(shape::unknown(), any<long>(), own_strides, offset);
  }
  /// Whole rows lie together, and parts of each row do not.
  tensor part(long axis) const {
    if (surely(axis > 0))
      return strided(any<size_t>());
    bool is_rows = surely(axis == 0);
    return view_of(shape::unknown(), is_rows ? facts().dense() : any<long>(),
                   is_rows ? facts().strides_from() : 0, any<size_t>());
  }
  tensor reshaped(identity strides_from) const {
    shape whole = facts().form(), form = shape::unknown(whole.source());
    set_property(form.id, shape::count_key, whole.count());
    return view_of(form, facts().dense(), strides_from, 0);
  }
  const tensor &replace() const {
    tensor_facts::share(facts().id);
    identity next = any<identity>();
    tensor_facts::describe(next, options(), shape::unknown().id, any<long>());
    const_cast<tensor *>(this)->id = next;
    return *this;
  }
};

/// What Tensor::type() refers to.
struct type_properties {
  tensor of;

  bool is_cuda() const { return of.is_cuda(); }
  ::c10::ScalarType scalarType() const { return of.scalar_type(); }
  ::c10::DeviceType device_type() const { return of.device().type(); }
  pytorch::options options() const {
    return {pytorch::device(of.facts().kind(), -1), of.scalar_type()};
  }
  operator ::c10::TensorOptions() const {
    pytorch::options with = options();
    return *(::c10::TensorOptions *)&with;
  }
};

} // namespace cuda_tidy::pytorch

namespace cuda_tidy::models::at {
using Tensor = pytorch::tensor;
using TensorBase = pytorch::tensor;
using DeprecatedTypeProperties = pytorch::type_properties;
} // namespace cuda_tidy::models::at
