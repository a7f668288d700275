// CUB's device-wide algorithms. The roles are those of the arguments after the
// temporary storage and its size.
#pragma once

#include "ranges.h"

namespace cuda_tidy {

template <unsigned, class Roles> struct cub_plan;
template <unsigned Traits, role... Roles>
struct cub_plan<Traits, roles<Roles...>> {
  template <class... A> static void run(void *storage, A &...a) {
    void *stream = nullptr;
    (note_stream(stream, a), ...);
    cub_plan kernel;
    ct::launch(stream, kernel, storage, a...);
    (forget_selector<Roles>(a), ...);
  }

  template <class... A> void operator()(void *storage, A &...a) const {
    writes(storage, 1);
    forget_from(storage);
    (ct::use<Roles>(a, 1, true), ...);
    (run_functor<Roles>(a), ...);
  }

private:
  template <class A> static void note_stream(void *&stream, A &a) {
    if constexpr (is_same<bare<A>, ::cudaStream_t>)
      stream = a;
  }
  /// A DoubleBuffer says afterwards which of its halves has the result.
  template <role Role, class A> static void forget_selector(A &a) {
    if constexpr (Role == opaque && is_class<A>)
      ct::forget(__builtin_addressof(a));
  }
  template <role Role, class A> static void run_functor(A &a) {
    if (ct::may_run_project_code(__builtin_addressof(a)))
      ct::escape(a);
  }
};

template <class... Forms> struct cub_algorithm {
  template <class... A, class Plan = typename first_fit<
                            cub_plan, forms<Forms...>, bare<A>...>::type>
  int operator()(void *storage, size_t &bytes, A &&...a) const {
    bytes = any<size_t>();
    // With no temporary storage it only says how much it needs.
    if (!is_unset(storage))
      Plan::run(storage, a...);
    return 0;
  }
};

} // namespace cuda_tidy

namespace cuda_tidy::models::cub {

// How long an array is takes no part, so each has its first element.
constexpr role in = read_first, out = write_first, maybe_out = write_some;

template <role... Roles> using with = form<0, Roles...>;
template <role... Roles> using like = cub_algorithm<with<Roles...>>;
template <class... Forms> using either = cub_algorithm<Forms...>;

struct DeviceAdjacentDifference {
  static like<in, out> SubtractLeftCopy, SubtractRightCopy;
  static like<out> SubtractLeft, SubtractRight;
};

struct DeviceHistogram {
  static like<in, out> HistogramEven;
  static like<in, out, other, in> HistogramRange;
  // Their histograms and levels are host arrays of device pointers.
  static like<in, opaque> MultiHistogramEven, MultiHistogramRange;
};

struct DeviceMerge {
  static like<in, other, in, other, out> MergeKeys;
  static like<in, in, other, in, in, other, out, out> MergePairs;
};

struct DeviceMergeSort {
  static like<out> SortKeys, StableSortKeys;
  static like<out, out> SortPairs, StableSortPairs;
  static like<in, out> SortKeysCopy, StableSortKeysCopy;
  static like<in, in, out, out> SortPairsCopy;
};

struct DevicePartition {
  static like<in, in, out, out> Flagged;
  static either<with<in, maybe_out, maybe_out, maybe_out, out>,
                with<in, out, out>>
      If;
};

struct DeviceRadixSort {
  static either<with<in, out>, with<opaque>> SortKeys, SortKeysDescending;
  static either<with<in, out, in, out>, with<opaque, opaque>> SortPairs,
      SortPairsDescending;
};

struct DeviceReduce {
  static like<in, out> Reduce, Sum, Min, Max, TransformReduce;
  static either<with<in, out, out>, with<in, out>> ArgMin, ArgMax;
  static like<in, out, in, out, out> ReduceByKey;
};

struct DeviceRunLengthEncode {
  static like<in, out, out, out> Encode;
  static like<in, maybe_out, maybe_out, out> NonTrivialRuns;
};

struct DeviceScan {
  static either<with<in, out>, with<out>> ExclusiveSum, ExclusiveScan,
      InclusiveSum, InclusiveScan, InclusiveScanInit;
  static like<in, in, out> ExclusiveSumByKey, ExclusiveScanByKey,
      InclusiveSumByKey, InclusiveScanByKey;
};

// The offsets of the segments say which elements are used.
struct DeviceSegmentedReduce {
  static like<read_some, out, other, in, in> Reduce, Sum, Min, Max, ArgMin,
      ArgMax;
};

struct DeviceSegmentedSort {
  static either<with<read_some, maybe_out, other, other, in, in>,
                with<opaque, other, other, in, in>>
      SortKeys, SortKeysDescending, StableSortKeys, StableSortKeysDescending;
  static either<
      with<read_some, maybe_out, read_some, maybe_out, other, other, in, in>,
      with<opaque, opaque, other, other, in, in>>
      SortPairs, SortPairsDescending, StableSortPairs,
      StableSortPairsDescending;
};
using DeviceSegmentedRadixSort = DeviceSegmentedSort;

struct DeviceSelect {
  static either<with<in, in, maybe_out, out>, with<maybe_out, in, out>> Flagged,
      FlaggedIf;
  static either<with<in, maybe_out, out>, with<maybe_out, out>> If;
  static like<in, out, out> Unique;
  static like<in, in, out, out, out> UniqueByKey;
};

} // namespace cuda_tidy::models::cub
