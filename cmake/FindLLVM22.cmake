# Finds LLVM and Clang 22 and defines two targets:
#   llvm_base   libLLVM, with LLVM's headers only
#   clang_base  libclang-cpp, with Clang's and clang-tidy's headers too
#
# A program with the property STATIC_CLANG gets both from their archives.
#
# Clang's own CMake package is not used: Debian's demands every Clang tool.

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_path(CLANG_INCLUDE_DIR clang/AST/ASTContext.h
          HINTS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH REQUIRED)
find_library(CLANG_CPP_LIBRARY NAMES clang-cpp libclang-cpp.so.22.1
             HINTS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH REQUIRED)

# LLVM and Clang share an include folder. Links to LLVM's part keep Clang out of
# the layers that must not use it.
set(llvm_only ${PROJECT_BINARY_DIR}/llvm-only)
file(MAKE_DIRECTORY ${llvm_only})
foreach(part llvm llvm-c)
  file(CREATE_LINK ${LLVM_INCLUDE_DIR}/${part} ${llvm_only}/${part} SYMBOLIC)
endforeach()

# To load the shared libraries takes a third of a run on an edited file. The
# archives need each other in any order, which a linker script can say.
file(GLOB archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
list(FILTER archives EXCLUDE REGEX "/libclang(Daemon|Tidy|Doc)[^/]*$")
set(others libz.so.1 libzstd.so.1)
if(LLVM_WITH_Z3)
  list(APPEND others libz3.so.4)
endif()
list(JOIN archives "\" \"" archives)
list(JOIN others " " others)
set(static_clang ${PROJECT_BINARY_DIR}/static-clang.ld)
file(CONFIGURE OUTPUT ${static_clang} CONTENT [[
SEARCH_DIR("${LLVM_LIBRARY_DIR}")
GROUP("${archives}" AS_NEEDED(${others}))
]])
set(is_static $<BOOL:$<TARGET_PROPERTY:STATIC_CLANG>>)

add_library(llvm_base INTERFACE)
target_include_directories(llvm_base SYSTEM INTERFACE ${llvm_only})
target_link_libraries(llvm_base INTERFACE $<IF:${is_static},${static_clang},LLVM>)
target_link_options(llvm_base INTERFACE "$<${is_static}:LINKER:--gc-sections,-rpath,${LLVM_LIBRARY_DIR}>")

add_library(clang_base INTERFACE)
target_include_directories(clang_base SYSTEM INTERFACE ${CLANG_INCLUDE_DIR})
target_link_libraries(clang_base INTERFACE $<$<NOT:${is_static}>:${CLANG_CPP_LIBRARY}> llvm_base)
