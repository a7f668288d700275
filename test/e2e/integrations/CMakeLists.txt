set(environment
    CUDA_TIDY_BUILD=${PROJECT_BINARY_DIR}
    CUDA_TIDY_LLVM_BIN=${LLVM_TOOLS_BINARY_DIR}
    CUDA_TIDY_CMAKE=${CMAKE_COMMAND}
    PYTHONDONTWRITEBYTECODE=1)

file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(module IN LISTS modules)
  string(REGEX REPLACE "^test_(.*)\\.py$" "integrations.\\1" name ${module})
  add_test(NAME ${name} COMMAND Python3::Interpreter -m unittest -v ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()

set_tests_properties(integrations.cmake_package PROPERTIES LABELS nvcc)
set_tests_properties(integrations.install integrations.prebuilt PROPERTIES LABELS slow)
# It builds the product again, which is quick only where ccache has seen it.
set_tests_properties(integrations.from_git_url PROPERTIES LABELS slow TIMEOUT 3000)
