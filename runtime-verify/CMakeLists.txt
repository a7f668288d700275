# The harness is copied to machines that have only nvcc and a driver. So it
# takes LLVM's Support library as an archive, without the shared libraries that
# LLVM's CMake package lists for the parts of it that are not used here.
find_package(Threads REQUIRED)
add_library(llvm_support_headers INTERFACE)
target_include_directories(llvm_support_headers SYSTEM INTERFACE
  $<TARGET_PROPERTY:llvm_base,INTERFACE_INCLUDE_DIRECTORIES>)

add_layer(verify USES llvm_support_headers Threads::Threads)
add_layer(prove USES cudatidy_verify)
embed_files(cudatidy_prove InsertedFiles.inc ${CMAKE_CURRENT_SOURCE_DIR}/prove/inserted/*)

add_executable(cuda-tidy-verify Main.cpp)
target_compile_definitions(cuda-tidy-verify PRIVATE
                           CUDA_TIDY_VERSION="${PROJECT_VERSION}")
target_link_libraries(cuda-tidy-verify PRIVATE cudatidy_prove cudatidy_verify
                      $<TARGET_FILE:LLVMSupport> $<TARGET_FILE:LLVMDemangle>
                      ${CMAKE_DL_LIBS})
target_link_options(cuda-tidy-verify PRIVATE -static-libstdc++ -static-libgcc
                    LINKER:--gc-sections LINKER:--as-needed)
