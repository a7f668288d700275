set(CUDA_TIDY_LIBTORCH "" CACHE PATH "The prefix of the PyTorch headers that the tests read")

add_test(NAME torch.Extensions
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_extensions.py)
set(environment CUDA_TIDY=$<TARGET_FILE:cuda-tidy> LIBTORCH=${CUDA_TIDY_LIBTORCH}
                CUDA_TIDY_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache)
set_tests_properties(torch.Extensions PROPERTIES ENVIRONMENT "${environment}" LABELS slow)
if(NOT CUDA_TIDY_LIBTORCH)
  set_tests_properties(torch.Extensions PROPERTIES DISABLED ON)
endif()
