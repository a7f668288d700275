// Questions about types. A model cannot include the standard library, which
// the file that is analysed may lack or may have changed.
#pragma once

namespace cuda_tidy {

/// A call is qualified with this, so that a function of the project that has
/// the same name is not found through its arguments.
namespace ct = ::cuda_tidy;

using size_t = decltype(sizeof 0);

template <class T> using bare = __remove_cvref(T);
template <class T> using decayed = __decay(T);
template <class T> using unreferenced = __remove_reference_t(T);
template <class T> using reference_to = __add_lvalue_reference(T);
template <class T> using without_extent = __remove_extent(T);

template <bool, class Then, class Else> struct choice {
  using type = Then;
};
template <class Then, class Else> struct choice<false, Then, Else> {
  using type = Else;
};
template <bool If, class Then, class Else>
using choose = typename choice<If, Then, Else>::type;

template <bool, class T> struct enabled {};
template <class T> struct enabled<true, T> {
  using type = T;
};
template <bool If, class T = void> using when = typename enabled<If, T>::type;

template <class...> struct well_formed {
  using type = void;
};
template <class... T> using if_valid = typename well_formed<T...>::type;

template <class T, class U> constexpr bool is_same = false;
template <class T> constexpr bool is_same<T, T> = true;
template <class T> constexpr bool is_pointer = false;
template <class T> constexpr bool is_pointer<T *> = true;
template <class T> constexpr bool is_class = __is_class(T);
template <class T> constexpr bool is_integer = __is_integral(T) || __is_enum(T);
template <class T>
constexpr bool has_destructor = !__is_trivially_destructible(T);
template <class T, class... From>
constexpr bool is_constructible = __is_constructible(T, From...);

template <class T, T... I> struct integers {};
template <size_t... I> using indices = integers<size_t, I...>;
template <size_t N>
using indices_below = __make_integer_seq<integers, size_t, N>;

} // namespace cuda_tidy
