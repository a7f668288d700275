add_test(NAME manual
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_manual.py)
set_tests_properties(manual PROPERTIES ENVIRONMENT "CUDA_TIDY=$<TARGET_FILE:cuda-tidy>")
