find_program(CLANG_TIDY_PROGRAM NAMES clang-tidy-22 clang-tidy
             HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

foreach(name basics budgets builds cache configuration dialect fixes kernels limits outputs plugin programs reach review)
  add_test(NAME cli.${name}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT
    "CUDA_TIDY=$<TARGET_FILE:cuda-tidy>;CUDA_TIDY_PLUGIN=$<TARGET_FILE:cuda-tidy-plugin>;CLANG_TIDY=${CLANG_TIDY_PROGRAM};NVCC_FLAG_TABLE=${PROJECT_SOURCE_DIR}/tool/nvcc/Flags.cpp")
endforeach()
