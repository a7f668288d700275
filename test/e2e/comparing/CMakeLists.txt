add_test(NAME comparing
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_comparing.py)
set_tests_properties(comparing PROPERTIES ENVIRONMENT "CUDA_TIDY=$<TARGET_FILE:cuda-tidy>")
