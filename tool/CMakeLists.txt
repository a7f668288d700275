# The build tree has the shape of an installed one.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/cuda-tidy)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/include
     ${PROJECT_BINARY_DIR}/share/cuda-tidy/include SYMBOLIC)
add_layer(files USES llvm_base)
add_layer(report USES cudatidy_files cudatidy_ir)
embed_files(cudatidy_report StyleSheets.inc ${CMAKE_CURRENT_SOURCE_DIR}/report/*.css)
include(explain/Explain.cmake)

set(CUDA_TIDY_CUDA_PATH "" CACHE PATH "A CUDA toolkit to use where no other is found")
find_library(CLANG_TIDY_LIBRARY clangTidy HINTS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH REQUIRED)

add_layer(nvcc USES cudatidy_files ${CMAKE_DL_LIBS})
target_compile_definitions(cudatidy_nvcc PRIVATE
  CUDA_TIDY_CUDA_PATH="${CUDA_TIDY_CUDA_PATH}"
  CUDA_TIDY_CLANG_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
add_layer(project USES cudatidy_nvcc USES_PRIVATELY clang_base)
add_layer(dialect USES clang_base USES_PRIVATELY cudatidy_ir cudatidy_nvcc)
add_layer(tidy USES cudatidy_analysis cudatidy_dialect)
add_layer(parse USES cudatidy_ir cudatidy_nvcc
          USES_PRIVATELY cudatidy_analysis cudatidy_dialect cudatidy_project)

# clang-tidy supplies its own symbols when it loads the plugin.
add_library(cuda-tidy-plugin MODULE plugin/Plugin.cpp)
set_target_properties(cuda-tidy-plugin PROPERTIES PREFIX "")
target_link_libraries(cuda-tidy-plugin PRIVATE cudatidy_tidy)

add_layer(cache USES llvm_base)
add_layer(config USES cudatidy_analysis USES_PRIVATELY ${CLANG_TIDY_LIBRARY} clang_base)
add_layer(run USES cudatidy_analysis cudatidy_cache cudatidy_parse cudatidy_project)
add_layer(cli USES cudatidy_config cudatidy_explain cudatidy_init cudatidy_report cudatidy_run
          ${CLANG_TIDY_LIBRARY} clang_base)
target_compile_definitions(cudatidy_cli PUBLIC CUDA_TIDY_VERSION="${PROJECT_VERSION}")
add_executable(cuda-tidy cli/main/Main.cpp)
target_link_libraries(cuda-tidy PRIVATE cudatidy_cli)
set_target_properties(cuda-tidy PROPERTIES STATIC_CLANG ON)
# The cache knows a build by its ID, and a fixed address needs no relocations.
target_link_options(cuda-tidy PRIVATE LINKER:--build-id=sha1 -no-pie)

add_layer(init USES cudatidy_config cudatidy_project)
add_subdirectory(clangd)
