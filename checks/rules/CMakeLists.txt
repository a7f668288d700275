add_layer(check USES cudatidy_interpreter)

add_library(cudatidy_rules INTERFACE)
foreach(family devices symbols torch)
  add_layer(${family} USES cudatidy_check)
  target_link_libraries(cudatidy_rules INTERFACE cudatidy_${family})
endforeach()
# These also judge calls by their syntax.
foreach(family pointers transfers launch lifetime ordering)
  add_layer(${family} USES cudatidy_check USES_PRIVATELY cudatidy_lower clang_base)
  target_link_libraries(cudatidy_rules INTERFACE cudatidy_${family})
endforeach()
add_layer(threads USES cudatidy_check cudatidy_kernel)
target_link_libraries(cudatidy_rules INTERFACE cudatidy_threads)
