# add_layer(NAME [PARTS folder...] [USES target...] [USES_PRIVATELY target...])
#
# Builds the folder NAME, with the subfolders in PARTS, into the static library
# cudatidy_NAME. Its headers are included as "NAME/Header.h", and only by targets
# that link it, so an include that points the wrong way fails to build.
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "PARTS;USES;USES_PRIVATELY")
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${name})
  set(root ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${folder} ${root}/${name} SYMBOLIC)
  list(TRANSFORM ARG_PARTS REPLACE ".+" "${folder}/\\0/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${ARG_PARTS})
  add_library(cudatidy_${name} STATIC ${sources})
  target_include_directories(cudatidy_${name} PUBLIC ${root})
  target_link_libraries(cudatidy_${name} PUBLIC ${ARG_USES}
                        PRIVATE ${ARG_USES_PRIVATELY})
endfunction()
