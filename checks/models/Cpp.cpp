#include "models/Cpp.h"
#include "models/Table.h"

namespace cudatidy::models {
namespace {

template <typename Meaning> struct Named {
  llvm::StringRef Names;
  Meaning Is;
};

// clang-format off
constexpr Named<Shape> Shapes[] = {
  {"__gnu_cxx::__normal_iterator std::__wrap_iter thrust::detail::normal_iterator "
   "thrust::{device_ptr,pointer}", Shape::Iterator},
  {"thrust::counting_iterator", Shape::Generator},
  {"thrust::transform_iterator", Shape::TransformIterator},
  {"thrust::{device_reference,reference}", Shape::DeviceReference},
  {"std::reference_wrapper std::pmr::polymorphic_allocator", Shape::ReferenceWrapper},
  {"std::vector thrust::{host_vector,device_vector,detail::vector_base}", Shape::Vector},
  {"{,cuda::}std::array", Shape::Array},
  {"{,cuda::}std::span std::initializer_list", Shape::Span},
  {"std::unique_ptr", Shape::UniquePointer},
  {"std::shared_ptr", Shape::SharedPointer},
  {"{std,cuda::std,thrust}::pair", Shape::Pair},
  {"std::function", Shape::Function},
  {"thrust::cuda_cub::{par_t,par_nosync_t,tag,execute_on_stream,execute_on_stream_nosync} "
   "thrust::detail::{seq_t,execute_with_allocator} thrust::system::{cpp,omp,tbb}::detail::par_t",
   Shape::Policy},
  {"std::allocator", Shape::Allocator},
  {"{std,cuda,cuda::std}::{atomic,atomic_ref,atomic_flag} cuda::{barrier,latch,counting_semaphore}", Shape::Atomic},
  {"dim3", Shape::Dim3},
  {"std::{thread,jthread,future,shared_future,condition_variable,condition_variable_any,latch,barrier,"
   "counting_semaphore}", Shape::ThreadSignal},
};

constexpr Named<Member> Members[] = {
  {"capacity max_size get_allocator get_deleter use_count shrink_to_fit", Member::Query},
  {"data get base", Member::Data},
  {"begin cbegin", Member::Begin},
  {"end cend", Member::End},
  {"size", Member::Size},
  {"size_bytes", Member::SizeBytes},
  {"empty", Member::Empty},
  {"at", Member::At},
  {"front", Member::Front},
  {"back", Member::Back},
  {"resize", Member::Resize},
  {"reserve", Member::Reserve},
  {"clear", Member::Clear},
  {"push_back emplace_back", Member::Append},
  {"pop_back", Member::RemoveLast},
  {"assign", Member::Assign},
  {"insert emplace erase", Member::Rearrange},
  {"swap", Member::Swap},
  {"reset", Member::Reset},
  {"release", Member::Release},
  {"subspan", Member::Subspan},
  {"first", Member::First},
  {"on", Member::On},
  {"allocate", Member::Allocate},
  {"deallocate", Member::Deallocate},
};

constexpr Named<Helper> Helpers[] = {
  {"move forward as_const move_if_noexcept", Helper::Forward},
  {"addressof __addressof ref cref", Helper::AddressOf},
  {"raw_pointer_cast device_pointer_cast to_address launder assume_aligned "
   "{static,const}_pointer_cast", Helper::PointerCast},
  {"swap", Helper::Swap},
  {"exchange", Helper::Exchange},
  {"min", Helper::Min},
  {"max", Helper::Max},
  {"next", Helper::Next},
  {"prev", Helper::Previous},
  {"distance", Helper::Distance},
  {"begin cbegin end cend data size empty", Helper::CallsMember},
  {"get", Helper::Get},
  {"make_pair", Helper::MakePair},
  {"make_unique make_shared make_unique_for_overwrite", Helper::MakeOwner},
  {"make_transform_iterator", Helper::MakeTransformIterator},
  {"device_malloc", Helper::DeviceMalloc},
  {"device_free", Helper::DeviceFree},
};

using A = Algorithm;
constexpr Algorithm Algorithms[] = {
  {"copy move uninitialized_copy", "R-W", A::IntoOutput, A::Copies},
  {"copy_n uninitialized_copy_n", "RW", A::IntoOutput, A::Copies | A::Counted},
  {"fill uninitialized_fill generate iota sequence", "W-"},
  {"tabulate", "W-", A::Nothing, A::Indexed},
  {"fill_n uninitialized_fill_n generate_n", "W", A::IntoOutput, A::Counted},
  {"for_each", "F-"},
  {"for_each_n", "F", A::IntoInput, A::Counted},
  {"transform", "R-W R-RW", A::IntoOutput},
  {"transform_if", "R-w R-Rw R-RRw", A::IntoOutput},
  {"sort stable_sort reverse shuffle replace", "U-"},
  {"replace_if", "U- U-R"},
  {"nth_element partial_sort rotate", "U--"},
  {"{,stable_}sort_by_key", "U-U"},
  {"{inclusive,exclusive}_scan transform_{inclusive,exclusive}_scan partial_sum adjacent_difference "
   "reverse_copy replace_copy", "R-W", A::IntoOutput},
  {"{inclusive,exclusive}_scan_by_key", "R-RW", A::IntoOutput},
  {"gather", "R-rW", A::IntoOutput},
  {"scatter", "R-Rw"},
  {"swap_ranges", "U-U"},
  {"merge", "R-r-w", A::IntoOutput},
  {"reduce accumulate count count_if transform_reduce", "R- R-R", A::Nothing, A::Waits},
  {"inner_product", "R-R", A::Nothing, A::Waits},
  {"all_of any_of none_of is_sorted is_partitioned", "R-", A::Nothing, A::Waits},
  {"equal mismatch", "R-r R-r-", A::Nothing, A::Waits},
  {"{min,max,minmax}_element", "R-", A::IntoInput, A::Waits},
  {"find find_if find_if_not is_sorted_until adjacent_find", "R-", A::IntoInput, A::Waits},
  {"lower_bound upper_bound equal_range binary_search", "r- r-r-w", A::IntoInput, A::Waits},
  {"remove remove_if unique partition stable_partition", "U- U-R", A::IntoInput, A::Waits},
  {"unique_by_key", "U-U", A::Nothing, A::Waits},
  {"copy_if remove_copy remove_copy_if unique_copy", "R-w R-Rw", A::IntoOutput, A::Waits},
  {"reduce_by_key unique_by_key_copy", "R-Rww", A::Nothing, A::Waits},
  {"set_{union,intersection,difference,symmetric_difference}", "R-r-w", A::IntoOutput, A::Waits},
};
// clang-format on

template <typename Entry, size_t Count>
const Entry *lookUp(const Entry (&Entries)[Count], llvm::StringRef Name) {
  // One index for each table, since each has a type of its own.
  static const auto Index = [&] {
    llvm::StringMap<const Entry *> Map;
    for (const Entry &E : Entries)
      for (const std::string &Each : expandNames(E.Names))
        Map[Each] = &E;
    return Map;
  }();
  return Index.lookup(Name);
}

template <typename Meaning, size_t Count>
Meaning meaningOf(const Named<Meaning> (&Entries)[Count],
                  llvm::StringRef Name) {
  const Named<Meaning> *Found = lookUp(Entries, Name);
  return Found ? Found->Is : Meaning{};
}

} // namespace

Shape shapeOf(llvm::StringRef ClassName) {
  return meaningOf(Shapes, ClassName);
}
Member memberOf(llvm::StringRef Name) { return meaningOf(Members, Name); }
Helper helperOf(llvm::StringRef Name) { return meaningOf(Helpers, Name); }
const Algorithm *algorithmOf(llvm::StringRef Name) {
  return lookUp(Algorithms, Name);
}

} // namespace cudatidy::models
