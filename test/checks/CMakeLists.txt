find_program(CLANG_TIDY_PROGRAM NAMES clang-tidy-22 clang-tidy
             HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

foreach(front_end CommandLine Plugin)
  add_test(NAME checks.${front_end}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_checks.py ${front_end})
  set_tests_properties(checks.${front_end} PROPERTIES ENVIRONMENT
    "CUDA_TIDY=$<TARGET_FILE:cuda-tidy>;CUDA_TIDY_PLUGIN=$<TARGET_FILE:cuda-tidy-plugin>;CLANG_TIDY=${CLANG_TIDY_PROGRAM}")
endforeach()

add_test(NAME checks.ModelHeaders
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_model_headers.py)
set_tests_properties(checks.ModelHeaders PROPERTIES ENVIRONMENT "CUDA_TIDY=$<TARGET_FILE:cuda-tidy>")
