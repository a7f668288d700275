# The text of --explain is the checks' pages, built into the program.
file(GLOB check_pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/cuda-*.md)
file(GLOB_RECURSE evidence CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/test/fixtures/*)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded)
file(MAKE_DIRECTORY ${embedded})
add_custom_command(
  OUTPUT ${embedded}/CheckPages.inc
  COMMAND embed-pages ${PROJECT_SOURCE_DIR} ${embedded}/CheckPages.inc ${check_pages}
  DEPENDS embed-pages ${check_pages} ${evidence}
  VERBATIM)

add_layer(explain USES cudatidy_check_info llvm_base)
target_sources(cudatidy_explain PRIVATE ${embedded}/CheckPages.inc)
target_include_directories(cudatidy_explain PRIVATE ${embedded})
