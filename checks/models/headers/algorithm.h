// <algorithm> and <numeric>.
#pragma once

#include "algorithm-runner.h"

namespace cuda_tidy::models::std {

template <unsigned Traits, role... Roles>
using like = algorithm<false, form<Traits, Roles...>>;

extern like<copies | into_output, read, last, write> copy, uninitialized_copy;
extern like<copies | into_output, read, length, write> copy_n,
    uninitialized_copy_n;
template <class In, class Out> void *move(In first, In last, Out to) {
  void *end = copy(first, last, to);
  // What was moved from has changed too.
  if constexpr (has_destructor<typename cursor<In>::element>)
    forget_from(ct::address(first));
  return end;
}

extern like<into_output, read, last, write_some> copy_backward;
extern like<plain, write, last> fill, uninitialized_fill, generate, iota;
extern like<into_output, write, length> fill_n, uninitialized_fill_n,
    generate_n;
extern like<plain, visit, last> for_each;
extern like<into_input, visit, length> for_each_n;
extern algorithm<false, form<into_output, read, last, read, write>,
                 form<into_output, read, last, write>>
    transform;
extern like<into_output, read, last, write> inclusive_scan, exclusive_scan,
    transform_inclusive_scan, transform_exclusive_scan, partial_sum,
    adjacent_difference, reverse_copy, replace_copy;
extern like<into_output, read, last, write_some> copy_if, remove_copy,
    remove_copy_if;
extern like<into_output, read, last, write_first> unique_copy;
extern like<into_output, read, last, read_first, last, write_first> merge,
    set_union;
extern like<into_output, read_first, last, read_first, last, write_some>
    set_intersection, set_difference, set_symmetric_difference;

extern like<plain, update, last> sort, stable_sort, reverse, shuffle, replace,
    replace_if;
extern like<into_input, update, other, last> nth_element, partial_sort, rotate;
extern like<into_input, update, last> remove, remove_if, unique, partition,
    stable_partition;
extern like<plain, update, last, update> swap_ranges;

extern like<plain, read, last> reduce, accumulate, count, count_if, all_of,
    any_of, none_of, is_sorted, is_partitioned;
extern like<plain, read, last, read> inner_product;
extern algorithm<false, form<plain, read, last, read>, form<plain, read, last>>
    transform_reduce;
extern like<plain, read, last, read_first> equal, mismatch;
extern like<into_input, read, last> min_element, max_element, find, find_if,
    find_if_not, is_sorted_until, adjacent_find;
extern like<twice_into_input, read, last> minmax_element;
extern like<into_input, read_some, last> lower_bound, upper_bound,
    binary_search;
extern like<twice_into_input, read_some, last> equal_range;

} // namespace cuda_tidy::models::std
