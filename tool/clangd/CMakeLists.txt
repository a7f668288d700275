function(find_llvm_archive name)
  find_library(${name}_ARCHIVE lib${name}.a
               HINTS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH REQUIRED)
endfunction()

set(archives)
foreach(name clangdMain clangDaemon clangdSupport clangIncludeCleaner clangQuery
             clangTidy clangTidyUtils)
  find_llvm_archive(${name})
  list(APPEND archives ${${name}_ARCHIVE})
endforeach()
file(GLOB stock_checks ${LLVM_LIBRARY_DIR}/libclangTidy*Module.a)
find_llvm_archive(clangDaemonTweaks)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cuda-tidy-clangd ${sources})
target_link_libraries(cuda-tidy-clangd PRIVATE
  cudatidy_init cudatidy_tidy
  # Nothing refers to the refactorings: they register themselves.
  -Wl,--whole-archive ${clangDaemonTweaks_ARCHIVE} -Wl,--no-whole-archive
  -Wl,--start-group ${archives} ${stock_checks} -Wl,--end-group
  clang_base -pthread)
set_target_properties(cuda-tidy-clangd PROPERTIES STATIC_CLANG ON)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Hooks.cpp)
file(READ Hooks.cpp hooks)
string(REGEX REPLACE "\"\n *\"" "" hooks "${hooks}")
string(REGEX MATCHALL "_ZN[A-Za-z0-9_]+" symbols "${hooks}")
list(TRANSFORM symbols PREPEND LINKER:--wrap=)
target_link_options(cuda-tidy-clangd PRIVATE ${symbols})
