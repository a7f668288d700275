// Runs an algorithm of std or Thrust: it uses the ranges and calls the
// functors, on the host or in a launch.
#pragma once

#include "ranges.h"

namespace cuda_tidy {

enum algorithm_traits : unsigned {
  plain = 0,
  /// Its result is needed on the host, so even par_nosync waits.
  waits = 1,
  // It returns an iterator into the first range, two of them, or one into its
  // last output.
  into_input = 2,
  twice_into_input = 4,
  into_output = 8,
  /// It only copies its input to its output.
  copies = 16,
  /// Its functor is given an index.
  indexed = 32,
};

void copy_for_std(void *to, const void *from, size_t bytes) asm("std::copy");
void copy_on_host(void *to, const void *from,
                  size_t bytes) asm("thrust::copy.host");
void copy_across(void *to, const void *from, size_t bytes, int kind,
                 const void *stream) asm("thrust::copy");

/// Which elements a functor takes differs by overload: the way that compiles
/// is right.
struct functor {
  template <class F, class... E>
  static auto all(int, F &f, E &...e) -> decltype(void(f(e...))) {
    f(e...);
  }
  template <class F, class... E> static void all(long, F &f, E &...e) {
    first(0, f, e...);
  }
  template <class F, class E, class... R>
  static auto first(int, F &f, E &e, R &...) -> decltype(void(f(e))) {
    f(e);
  }
  template <class F, class... E> static void first(long, F &f, E &...e) {
    twice(0, f, e...);
  }
  template <class F, class E, class... R>
  static auto twice(int, F &f, E &e, R &...) -> decltype(void(f(e, e))) {
    f(e, e);
  }
  template <class F, class... E> static void twice(long, F &f, E &...e) {
    later(0, f, e...);
  }
  template <class F, class E, class... R>
  static void later(int, F &f, E &, R &...rest) {
    first(0, f, rest...);
  }
  /// One that cannot be called here may still be called there.
  template <class F> static void later(long, F &f) { ct::escape(f); }
};

/// Replaces the arguments, one by one, by the elements of the inputs.
template <role... Roles> struct elements {
  template <class F, class... E> static void pass(F *f, long, bool, E &...e) {
    if constexpr (!is_same<F, void>)
      functor::all(0, *f, e...);
  }
};
template <role Role, role... Rest> struct elements<Role, Rest...> {
  template <class F, class A, class... More>
  static void pass(F *f, long index, bool is_device_code, A &a, More &...more) {
    if constexpr (is_input(Role)) {
      typename cursor<bare<A>>::spare room;
      elements<Rest...>::pass(
          f, index, is_device_code, more...,
          cursor<bare<A>>::at(a, index, is_device_code, room));
    } else {
      elements<Rest...>::pass(f, index, is_device_code, more...);
    }
  }
};

/// The length of the first range.
template <role First, role Second, role... Rest> struct first_range {
  template <class It, class End, class... A>
  static long size(const It &first, const End &end, const A &...a) {
    if constexpr (Second == length)
      return end;
    else if constexpr (Second == last)
      return cursor<It>::distance(first, end);
    else
      return first_range<First, Rest...>::size(first, a...);
  }
};

struct two_places {
  void *first, *second;
};

template <unsigned Traits, class Roles> struct algorithm_plan;
template <unsigned Traits, role... Roles>
struct algorithm_plan<Traits, roles<Roles...>> {
  using result = choose<(Traits & twice_into_input) != 0, two_places, void *>;

  /// With no policy, Thrust goes by its iterators, and std runs on the host.
  template <class... A> static result run(bool is_thrust, A &...a) {
    int sides = sides_of<A...>();
    bool crosses = (sides & on_host) && (sides & on_device);
    int side = !is_thrust                    ? on_host
               : crosses                     ? on_host | on_device
               : sides & on_device || !sides ? on_device
               : sides & on_host             ? on_host
                                             : on_unknown_side;
    return run_on(side, true, nullptr, is_thrust, a...);
  }

  template <class... A>
  static result run_on(int side, bool policy_waits, void *stream,
                       bool is_thrust, A &...a) {
    bool uses_device_memory = sides_of<A...>() & on_device;
    if constexpr ((Traits & copies) != 0)
      if ((side == (on_host | on_device) ||
           (side == on_host && !uses_device_memory)) &&
          is_plain_copy(a...))
        return copy(side != on_host, is_thrust, a...);
    if (side == on_device) {
      algorithm_plan kernel;
      ct::launch(stream, kernel, a...);
      if (policy_waits || Traits & waits)
        wait_for_stream(stream);
    } else if (side == on_host) {
      body(false, a...);
      if (uses_device_memory)
        wait_for_stream(stream);
    } else {
      (ct::escape(a), ...);
      return any<result>();
    }
    return place(a...);
  }

  template <class... A> void operator()(A &...a) const { body(true, a...); }

private:
  template <class... A> static int sides_of() {
    return ((Roles <= last ? ct::side_of<bare<A>>() : 0) | ...);
  }

  template <class In, class End, class Out>
  static bool is_plain_copy(In &in, End &, Out &out) {
    size_t size = cursor<bare<In>>::plain_size(in);
    return size && size == cursor<bare<Out>>::plain_size(out);
  }
  template <class In, class End, class Out>
  static void *copy(bool crosses, bool is_thrust, In &in, End &end, Out &out) {
    constexpr int to_device = 1, to_host = 2;
    size_t bytes = first_range<Roles...>::size(in, end, out) *
                   cursor<bare<In>>::plain_size(in);
    void *to = ct::address(out), *from = ct::address(in);
    if (crosses)
      copy_across(to, from, bytes,
                  ct::side_of<bare<In>>() == on_device ? +to_host : +to_device,
                  nullptr);
    else if (is_thrust)
      copy_on_host(to, from, bytes);
    else
      copy_for_std(to, from, bytes);
    return (char *)to + bytes;
  }

  template <class... A> static void body(bool is_device_code, A &...a) {
    long count = first_range<Roles...>::size(a...);
    (ct::use<Roles>(a, count, is_device_code), ...);
    if (!(ct::may_run_project_code(__builtin_addressof(a)) || ...))
      return;
    if (!is_device_code) {
      for (long index = 0; index < count; ++index)
        step(index, false, a...);
    } else if (block_index() < count) {
      step(block_index(), true, a...);
    }
  }
  template <class... A>
  static void step(long index, bool is_device_code, A &...a) {
    // An iterator may have a functor of its own.
    if (!(call<Roles>(a, index, is_device_code, a...) | ...))
      elements<Roles...>::pass((void *)nullptr, index, is_device_code, a...);
  }
  template <role Role, class F, class... A>
  static bool call(F &f, long index, bool is_device_code, A &...a) {
    if constexpr (Role == other && (is_class<bare<F>> || is_pointer<bare<F>>)) {
      if (!ct::may_run_project_code(__builtin_addressof(f)))
        return false;
      if constexpr ((Traits & indexed) != 0)
        functor::all(0, f, index);
      else
        elements<Roles...>::pass(__builtin_addressof(f), index, is_device_code,
                                 a...);
      return true;
    } else {
      return false;
    }
  }

  template <class It, class... A> static result first_place(It &first, A &...) {
    using asked = cursor<bare<It>>;
    if constexpr (!is_same<result, two_places>)
      return asked::somewhere(first);
    else if constexpr (sizeof(It) == sizeof(void *))
      return {asked::somewhere(first), asked::somewhere(first)};
    else
      return any<result>();
  }
  template <role Role, class A> static void note_output(void *&found, A &a) {
    if constexpr (is_output(Role))
      found = cursor<bare<A>>::somewhere(a);
  }
  template <class... A> static result place(A &...a) {
    if constexpr ((Traits & into_output) != 0) {
      void *found;
      (note_output<Roles>(found, a), ...);
      return found;
    } else if constexpr ((Traits & (into_input | twice_into_input)) != 0) {
      return first_place(a...);
    } else {
      return any<result>();
    }
  }
};

/// A longer form comes before a shorter one.
template <bool IsThrust, class... Forms> struct algorithm {
  template <class... A>
  using plan =
      typename first_fit<algorithm_plan, forms<Forms...>, bare<A>...>::type;

  template <class... A> typename plan<A...>::result operator()(A &&...a) const {
    return plan<A...>::run(IsThrust, a...);
  }

  template <class Policy, class... A, class = when<!is_iterator<bare<Policy>>>>
  typename plan<A...>::result operator()(Policy &&policy, A &&...a) const {
    auto *asked = __builtin_addressof(policy);
    return plan<A...>::run_on(ct::query(asked, "side", int(on_unknown_side)),
                              ct::query(asked, "waits", true),
                              ct::query(asked, "stream", (void *)nullptr),
                              IsThrust, a...);
  }
};

} // namespace cuda_tidy
