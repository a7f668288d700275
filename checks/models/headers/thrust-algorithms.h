// Thrust's algorithms and execution policies.
#pragma once

#include "algorithm-runner.h"

namespace cuda_tidy {

template <bool Waits> struct stream_policy {
  void *chosen;

  stream_policy(void *stream = nullptr) : chosen(stream) {}
  stream_policy on(void *stream) const { return {stream}; }

  int side() const { return on_device; }
  bool waits() const { return Waits; }
  void *stream() const { return chosen; }
};

template <bool Waits> struct device_policy {
  stream_policy<Waits> on(void *stream) const { return {stream}; }
  /// With an allocator for temporary storage.
  template <class Allocator>
  stream_policy<Waits> operator()(Allocator &&) const {
    return {};
  }

  int side() const { return on_device; }
  bool waits() const { return Waits; }
};

/// The System says where it runs. Only CUDA's has a stream.
template <class System> struct allocator_policy {
  void *chosen;

  allocator_policy on(void *stream) const { return {stream}; }

  int side() const {
    return ct::query((System *)nullptr, "side", int(on_unknown_side));
  }
  bool waits() const { return ct::query((System *)nullptr, "waits", true); }
  void *stream() const { return chosen; }
};

} // namespace cuda_tidy

namespace cuda_tidy::models::thrust {

namespace cuda_cub {
using tag = device_policy<true>;
using par_t = device_policy<true>;
using par_nosync_t = device_policy<false>;
using execute_on_stream = stream_policy<true>;
using execute_on_stream_nosync = stream_policy<false>;
template <class Derived> using execute_on_stream_base = stream_policy<true>;
template <class Derived>
using execute_on_stream_nosync_base = stream_policy<false>;
} // namespace cuda_cub

namespace detail {
using seq_t = located<on_host>;
template <class Allocator, template <class> class System>
using execute_with_allocator = allocator_policy<System<located<on_any_side>>>;
} // namespace detail

namespace system::cpp::detail {
using par_t = located<on_host>;
} // namespace system::cpp::detail
namespace system::omp::detail {
using par_t = located<on_host>;
} // namespace system::omp::detail
namespace system::tbb::detail {
using par_t = located<on_host>;
} // namespace system::tbb::detail

template <unsigned Traits, role... Roles>
using like = algorithm<true, form<Traits, Roles...>>;
template <class... Forms> using either = algorithm<true, Forms...>;

// These return as soon as their work is queued, under par_nosync.

extern like<copies | into_output, read, last, write> copy, uninitialized_copy;
extern like<copies | into_output, read, length, write> copy_n,
    uninitialized_copy_n;
extern like<plain, write, last> fill, uninitialized_fill, generate, sequence;
extern like<indexed, write, last> tabulate;
extern like<into_output, write, length> fill_n, uninitialized_fill_n,
    generate_n;
extern like<into_input, visit, last> for_each;
extern like<into_input, visit, length> for_each_n;
extern either<form<into_output, read, last, read, write>,
              form<into_output, read, last, write>>
    transform;
extern either<form<into_output, read, last, read, read, write_some>,
              form<into_output, read, last, read, write_some>,
              form<into_output, read, last, write_some>>
    transform_if;
extern like<plain, update, last> sort, stable_sort, reverse, shuffle, replace;
extern either<form<plain, update, last, read>, form<plain, update, last>>
    replace_if;
extern like<plain, update, last, update> sort_by_key, stable_sort_by_key,
    swap_ranges;
extern like<into_output, read, last, write> inclusive_scan, exclusive_scan,
    transform_inclusive_scan, transform_exclusive_scan, adjacent_difference,
    reverse_copy, replace_copy, shuffle_copy;
extern like<into_output, read, last, read, write> inclusive_scan_by_key,
    exclusive_scan_by_key;
extern like<into_output, read, last, read_some, write> gather;
extern like<into_output, read, last, read, read_some, write_some> gather_if;
extern like<plain, read, last, read, write_some> scatter;
extern like<plain, read, last, read, read, write_some> scatter_if;
extern like<into_output, read, last, read_first, last, write_first> merge;

// A search for many values only queues its work, and one for a single value
// waits.
extern either<form<into_output, read_some, last, read_first, last, write_first>,
              form<waits | into_input, read_some, last>>
    lower_bound, upper_bound, binary_search;

// These wait under any policy.

extern like<waits, read, last> reduce, count, count_if, transform_reduce,
    all_of, any_of, none_of, is_sorted, is_partitioned;
extern like<waits, read, last, read> inner_product, equal, mismatch;
extern like<waits | into_input, read, last> min_element, max_element, find,
    find_if, find_if_not, is_sorted_until;
extern like<waits | twice_into_input, read, last> minmax_element;
extern like<waits | twice_into_input, read_some, last> equal_range;
extern like<waits | into_input, update, last> remove, unique;
extern either<form<waits | into_input, update, last, read>,
              form<waits | into_input, update, last>>
    remove_if, partition, stable_partition;
extern like<waits, update, last, update> unique_by_key;
extern like<waits | into_output, read, last, write_some> remove_copy;
extern like<waits | into_output, read, last, write_first> unique_copy;
extern either<form<waits | into_output, read, last, read, write_some>,
              form<waits | into_output, read, last, write_some>>
    copy_if, remove_copy_if;
extern like<waits, read, last, read, write_first, write_first> reduce_by_key,
    unique_by_key_copy;
extern like<waits | into_output, read, last, read_first, last, write_first>
    set_union;
extern like<waits | into_output, read, last, read_first, last, write_some>
    set_intersection, set_difference, set_symmetric_difference;

} // namespace cuda_tidy::models::thrust
