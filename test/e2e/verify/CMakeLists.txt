add_test(NAME verify.harness
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_harness.py)
set_tests_properties(verify.harness PROPERTIES
                     ENVIRONMENT CUDA_TIDY_VERIFY=$<TARGET_FILE:cuda-tidy-verify>)

foreach(suite Fixtures Rules)
  add_test(NAME verify.${suite}
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_programs.py ${suite})
  set_tests_properties(verify.${suite} PROPERTIES ENVIRONMENT
    "CUDA_TIDY=$<TARGET_FILE:cuda-tidy>;CUDA_TIDY_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache")
endforeach()

add_test(NAME verify.findings
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_findings.py)
set_tests_properties(verify.findings PROPERTIES LABELS nvcc ENVIRONMENT
  "CUDA_TIDY=$<TARGET_FILE:cuda-tidy>;CUDA_TIDY_VERIFY=$<TARGET_FILE:cuda-tidy-verify>;CUDA_TIDY_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache")
