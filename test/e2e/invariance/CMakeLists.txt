add_test(NAME invariance
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_invariance.py)
set_tests_properties(invariance PROPERTIES ENVIRONMENT "CUDA_TIDY=$<TARGET_FILE:cuda-tidy>")
