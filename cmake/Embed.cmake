# embed_files(TARGET NAME PATTERN)
#
# Lets TARGET include "NAME", which has `{"file name", "text"},` for each file
# that matches PATTERN.
function(embed_files target name pattern)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  add_custom_command(
    OUTPUT ${folder}/${name}
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DOUTPUT=${folder}/${name}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  target_sources(${target} PRIVATE ${folder}/${name})
  target_include_directories(${target} PRIVATE ${folder})
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  file(WRITE ${OUTPUT} "")
  foreach(file IN LISTS FILES)
    cmake_path(GET file FILENAME name)
    file(READ ${file} text)
    file(APPEND ${OUTPUT} "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
endif()
