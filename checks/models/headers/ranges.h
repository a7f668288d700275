// The terms in which an algorithm is described: a role for each argument.
#pragma once

#include "iterators.h"

namespace cuda_tidy {

enum role {
  // An iterator whose range is as long as the first.
  read,
  write,
  update,
  /// Its elements are only handed to the functor.
  visit,
  // Only its first element is sure to be used.
  read_first,
  write_first,
  // Which of its elements are used depends on the data.
  read_some,
  write_some,
  /// The end of the range before it.
  last,
  // The rest need not be iterators.
  /// The length of the range before it.
  length,
  /// It leads to arrays that are used in ways that are not followed.
  opaque,
  /// A value or a functor. Arguments past the end of a form have this role.
  other,
};

constexpr bool is_output(role r) {
  return r == write || r == write_first || r == write_some;
}
constexpr bool is_input(role r) { return r < last && !is_output(r); }

template <role... Roles> struct roles {};

/// One overload of an algorithm. Traits are for the library to define.
template <unsigned Traits, role... Roles> struct form {};
template <class... Forms> struct forms {};

struct misfit {
  using type = void;
};

/// Gives a role to each of the Arguments.
template <class Given, class Left, class... Arguments>
struct cast_of : misfit {};
template <role... Given> struct cast_of<roles<Given...>, roles<>> {
  using type = roles<Given...>;
};
template <role... Given, class A, class... Rest>
struct cast_of<roles<Given...>, roles<>, A, Rest...>
    : cast_of<roles<Given..., other>, roles<>, Rest...> {};
template <role... Given, role Next, role... Left, class A, class... Rest>
struct cast_of<roles<Given...>, roles<Next, Left...>, A, Rest...>
    : choose<(Next >= length) || is_iterator<A>,
             cast_of<roles<Given..., Next>, roles<Left...>, Rest...>, misfit> {
};

template <class T> struct found {
  using type = T;
};

/// Plan, for the first of the forms that has iterators where the Arguments do.
template <template <unsigned, class> class Plan, class Forms,
          class... Arguments>
struct first_fit {};
template <template <unsigned, class> class Plan, unsigned Traits, role... Roles,
          class... More, class... Arguments>
struct first_fit<Plan, forms<form<Traits, Roles...>, More...>, Arguments...>
    : choose<is_same<
                 typename cast_of<roles<>, roles<Roles...>, Arguments...>::type,
                 void>,
             first_fit<Plan, forms<More...>, Arguments...>,
             found<Plan<Traits, typename cast_of<roles<>, roles<Roles...>,
                                                 Arguments...>::type>>> {};

/// Reads and writes what the role says.
template <role Role, class A>
void use(const A &argument, long count, bool is_device_code) {
  constexpr extent how_much = Role <= update        ? whole_range
                              : Role <= write_first ? first_element
                                                    : some_element;
  if constexpr (Role < last && Role != visit)
    cursor<A>::touch(argument, count, how_much,
                     is_output(Role) || Role == update, is_device_code);
  else if constexpr (Role == opaque)
    ct::escape(argument);
}

} // namespace cuda_tidy
