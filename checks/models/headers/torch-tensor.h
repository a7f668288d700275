// at::Tensor. An operator that is not here gives a tensor of which nothing is
// known.
#pragma once

#include "torch-accessors.h"
#include "torch-storage.h"

namespace cuda_tidy::pytorch {

/// `dense` is 0 where the pointer alone does not say where the elements are.
void note_data(const void *tensor, const void *data, const life *own,
               long dense, identity strides_from, long device_index,
               const thread_state *state) asm("tensor.data");
void note_strides(identity strides_from) asm("tensor.strides");
void note_type(const void *tensor, long has, long wanted) asm("tensor.type");
int copy_async(void *to, const void *from, size_t bytes, int kind,
               void *stream) asm("cudaMemcpyAsync");

struct tensor {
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
    tensor_facts::drop_use(facts().id);
    id = next;
  }

  tensor_facts facts() const { return {identity_at(this)}; }

  // What it is.

  bool defined() const { return id != 0; }
  bool is_cuda() const { return facts().kind() == cuda_type; }
  bool is_cpu() const { return facts().kind() == cpu_type; }
  bool is_pinned() const { return facts().pinned(); }
  bool requires_grad() const;
  long get_device() const { return facts().index(); }
  pytorch::device device() const { return {facts().kind(), facts().index()}; }
  pytorch::options options() const { return facts().settings(); }
  type_meta dtype() const { return {short(facts().type())}; }
  ::c10::ScalarType scalar_type() const {
    return ::c10::ScalarType(facts().type());
  }
  long element_size() const { return tensor_facts::bytes_in(facts().type()); }
  const tensor &type() const { return *this; }

  long dim() const { return facts().form().rank(); }
  long ndimension() const { return dim(); }
  long numel() const {
    shape form = facts().form();
    note_extent(this, form.count(), -1, form.source());
    return form.count();
  }
  long size(long axis) const {
    shape form = facts().form();
    note_extent(this, form.size(axis), axis < 0 ? 1 : axis, form.source());
    return form.size(axis);
  }
  pytorch::sizes sizes() const { return pytorch::sizes::of(facts().form()); }

  bool is_contiguous() const { return facts().dense(); }
  template <class Format> bool is_contiguous(Format) const {
    return stride(0);
  }
  bool is_non_overlapping_and_dense() const { return stride(0); }
  long stride(long) const {
    note_strides(facts().strides_from());
    return any<long>();
  }
  pytorch::sizes strides() const {
    return pytorch::sizes((const long *)stride(0), dim());
  }

  // Its memory.

  void *data_ptr() const { return open(facts().dense()); }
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
    return pack<T, N, int>();
  }
  template <class T, size_t N, template <class> class... Traits>
  pytorch::packed_accessor<T, N, long> packed_accessor64() const {
    return pack<T, N, long>();
  }
  template <class T> T item() const {
    wait_for_stream(thread_state::stream());
    return any<T>();
  }
  template <class Stream> void record_stream(const Stream &) const {
    tensor_facts::share(facts().id);
  }

  // Copies.

  tensor contiguous() const {
    if (surely(facts().dense()))
      return *this;
    return {adopted(), convert(facts().id, options(), true, false)};
  }
  tensor clone() const { return like(options()); }
  tensor cpu() const { return to(pytorch::device(cpu_type, -1)); }
  tensor cuda() const { return to(pytorch::device(cuda_type, -1)); }
  tensor toType(::c10::ScalarType type) const { return to(type); }
  tensor pin_memory() const {
    pytorch::options with = options();
    with.is_pinned = true;
    return like(with);
  }
  template <class T> tensor to(const T &target, bool non_blocking = false) const {
    return {adopted(),
            move_to(facts().id, options().with(target), non_blocking)};
  }
  template <class Device>
  tensor to(const Device &place, ::c10::ScalarType type,
            bool non_blocking = false) const {
    return to(pytorch::options(place, type), non_blocking);
  }
  const tensor &copy_(const tensor &from, bool non_blocking = false) const {
    transfer(facts().id, from.facts().id, non_blocking);
    return zero_();
  }
  const tensor &zero_() const {
    if (life *own = facts().own_life())
      own->is_unwritten = false;
    forget_from(tensor_facts::data(facts().id));
    return *this;
  }
  template <class T> const tensor &fill_(const T &) const { return zero_(); }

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

  tensor detach() const { return view_of(facts().form(), facts().dense()); }
  template <class... A> when<!(is_same<A, ::c10::ScalarType> || ...), tensor> view(const A &...) const { return reshaped(); }
  template <class... A> tensor reshape(const A &...) const { return reshaped(); }
  template <class... A> tensor flatten(const A &...) const { return reshaped(); }
  template <class... A> tensor squeeze(const A &...) const { return reshaped(); }
  template <class... A> tensor unsqueeze(const A &...) const { return reshaped(); }
  template <class... A> tensor view_as(const A &...) const { return reshaped(); }
  template <class T> tensor operator[](const T &) const { return part(); }
  template <class... A> tensor select(const A &...) const { return part(); }
  template <class... A> tensor narrow(const A &...) const { return part(); }
  template <class... A> tensor slice(const A &...) const { return part(); }
  template <class... A> tensor index(const A &...) const { return part(); }
  template <class... A> tensor t(const A &...) const { return strided(); }
  template <class... A> tensor transpose(const A &...) const { return strided(); }
  template <class... A> tensor permute(const A &...) const { return strided(); }
  template <class... A> tensor expand(const A &...) const { return strided(); }
  template <class... A> tensor expand_as(const A &...) const { return strided(); }

  // Operators.

  template <class... A> tensor add(const A &...) const { return result(any<long>()); }
  template <class... A> tensor sub(const A &...) const { return result(any<long>()); }
  template <class... A> tensor mul(const A &...) const { return result(any<long>()); }
  template <class... A> tensor div(const A &...) const { return result(any<long>()); }
  tensor max() const { return result(facts().type()); }
  tensor min() const { return result(facts().type()); }
  template <class... A> tensor argmax(const A &...) const { return result(long_type); }
  template <class... A> tensor argmin(const A &...) const { return result(long_type); }
  template <class... A> tensor argsort(const A &...) const { return result(long_type); }
  template <class... A> tensor sum(const A &...a) const { return total(a...); }
  template <class... A> tensor cumsum(const A &...a) const { return total(a...); }
  template <class... A> tensor cumprod(const A &...a) const { return total(a...); }
  template <class... A> tensor prod(const A &...a) const { return total(a...); }
  tensor nonzero() const { return filtered(long_type); }
  template <class Mask> tensor masked_select(const Mask &) const {
    return filtered(facts().type());
  }

  // Factories.

  template <class... A>
  tensor new_empty(const pytorch::sizes &form, const A &...a) const {
    return unwritten(new_zeros(form, a...));
  }
  template <class... A>
  tensor new_zeros(const pytorch::sizes &form, const A &...a) const {
    return make(pytorch::options(options(), a...), form);
  }

  // What the members above, and the free functions, are made of.

  static tensor make(const pytorch::options &with, const pytorch::sizes &form) {
    return {adopted(), tensor_facts::make(with, form.to_shape(), true)};
  }
  static tensor unwritten(tensor &&made) {
    ((life *)made.id)->is_unwritten = true;
    return static_cast<tensor &&>(made);
  }
  /// It keeps the strides of a tensor that is dense in another order.
  tensor like(const pytorch::options &with) const {
    tensor_facts self = facts();
    identity made = tensor_facts::make(with, self.form().id, self.dense());
    set_property(made, tensor_facts::strides_key,
                 surely(!with.has_format) ? self.strides_from() : 0);
    return {adopted(), made};
  }
  tensor result(long type, long source = from_elsewhere) const {
    pytorch::options with = options();
    with.type = type;
    return {adopted(),
            tensor_facts::make(with, shape::unknown(source).id, any<long>())};
  }
  /// Integers add up as 64-bit ones, unless a dtype is named.
  template <class... A> tensor total(const A &...a) const {
    long own = facts().type();
    bool widens = (own <= long_type) | (own == bool_type);
    pytorch::options with;
    with.type = surely(widens) ? long_type : surely(!widens) ? own : any<long>();
    (name_type(with, a), ...);
    return result(with.type);
  }
  /// How many elements pass is up to the data, and the host waits to learn it.
  tensor filtered(long type) const {
    wait_for_stream(thread_state::stream());
    return result(type, from_data);
  }

private:
  template <class T> static void name_type(pytorch::options &with, const T &a) {
    if constexpr (is_optional<T>)
      if constexpr (is_same<bare<decltype(*a)>, ::c10::ScalarType>)
        with.set(a);
  }

  void *open(long dense) const {
    tensor_facts self = facts();
    void *data = tensor_facts::data(identity_at(this));
    note_data(this, data, self.own_life(), dense, self.strides_from(),
              self.index(), &thread_state::get());
    return data;
  }
  template <class T> T *open(long dense) const {
    note_type(this, facts().type(),
              long(::c10::CppTypeToScalarType<bare<T>>::value));
    return (T *)open(dense);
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

  tensor view_of(shape form, long dense) const {
    return {adopted(), tensor_facts::view(facts().id, form.id, dense)};
  }
  tensor part() const { return view_of(shape::unknown(), any<long>()); }
  tensor strided() const {
    tensor made = part();
    set_property(made.id, tensor_facts::strides_key,
                 surely(facts().strides_from() != 0) ? made.id : 0);
    return static_cast<tensor &&>(made);
  }
  tensor reshaped() const {
    shape form = shape::unknown();
    set_property(form.id, shape::count_key, facts().form().count());
    return view_of(form, surely(facts().dense()) ? 1 : any<long>());
  }
  const tensor &replace() const {
    tensor_facts::share(facts().id);
    identity next = any<identity>();
    tensor_facts::describe(next, options(), shape::unknown().id, any<long>());
    const_cast<tensor *>(this)->id = next;
    return *this;
  }

  /// The result of a call that copies only where it has to.
  [[gnu::noinline]] static identity convert(identity from,
                                            const pytorch::options &with,
                                            long dense, bool surely_copies) {
    tensor_facts source{from};
    identity made = tensor_facts::make(with, source.form().id, dense);
    if (surely_copies)
      return made;
    tensor_facts::share(from);
    if (surely(is_argument(from)))
      ((life *)made)->may_be_original = true;
    else
      tensor_facts::share(made);
    return made;
  }
  [[gnu::noinline]] static identity
  move_to(identity from, pytorch::options with, bool non_blocking) {
    tensor_facts source{from};
    bool stays = surely(with.kind == source.kind());
    if (stays & surely(with.type == source.type()) &
        surely(with.number == source.index())) {
      tensor_facts::add_use(from);
      return from;
    }
    bool moves = surely(with.kind != source.kind());
    // One that is on the host already may be pinned.
    with.is_pinned = moves ? non_blocking : any<bool>();
    identity made = convert(from, with, source.dense(),
                            moves | surely(with.type != source.type()));
    set_property(made, tensor_facts::strides_key, source.strides_from());
    if (!stays)
      transfer(made, from, non_blocking);
    return made;
  }
  [[gnu::noinline]] static void transfer(identity to, identity from,
                                         bool non_blocking) {
    constexpr int any_direction = 4;
    CUstream_st *stream = thread_state::stream();
    if (!surely(non_blocking))
      wait_for_stream(stream);
    else if (surely(tensor_facts{to}.kind() != tensor_facts{from}.kind()))
      copy_async(tensor_facts::data(to), tensor_facts::data(from),
                 any<size_t>(), any_direction, stream);
  }
};

/// What Tensor::type() refers to.
struct type_properties {
  tensor of;

  bool is_cuda() const { return of.is_cuda(); }
  ::c10::ScalarType scalarType() const { return of.scalar_type(); }
};

} // namespace cuda_tidy::pytorch

namespace cuda_tidy::models::at {
using Tensor = pytorch::tensor;
using TensorBase = pytorch::tensor;
using DeprecatedTypeProperties = pytorch::type_properties;
} // namespace cuda_tidy::models::at
