# The programs that write the generated parts of the manual.

# Of the analysis they need one header, and none of its code.
set(check_info ${PROJECT_BINARY_DIR}/layers/check_info)
file(MAKE_DIRECTORY ${check_info}/check)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/checks/rules/check/CheckInfo.h
     ${check_info}/check/CheckInfo.h SYMBOLIC)
add_library(cudatidy_check_info INTERFACE)
target_include_directories(cudatidy_check_info INTERFACE ${check_info})

add_layer(pages USES cudatidy_verify cudatidy_check_info llvm_base)

add_executable(embed-pages pages/main/Embed.cpp)
target_link_libraries(embed-pages PRIVATE cudatidy_pages)
add_executable(update-pages EXCLUDE_FROM_ALL pages/main/Update.cpp)
target_link_libraries(update-pages PRIVATE cudatidy_pages cudatidy_analysis)
set_target_properties(embed-pages update-pages PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_target(docs COMMAND update-pages ${PROJECT_SOURCE_DIR} VERBATIM)
