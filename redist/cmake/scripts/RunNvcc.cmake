# cmake -P RunNvcc.cmake -- COMMAND...
#
# Runs nvcc with a target's definitions and options, which were written for the host's compiler.
cmake_minimum_required(VERSION 3.20...3.31)
include("${CMAKE_CURRENT_LIST_DIR}/Arguments.cmake")

# nvcc splits a value at commas, takes backslashes as escapes, and passes the rest to a shell in
# double quotes. A value with an escaped comma was written for nvcc already.
function(protect_value text)
  if(NOT text MATCHES [[\\,]])
    if(CMAKE_HOST_UNIX)
      string(REGEX REPLACE [[([\$`])]] [[\\\1]] text "${text}")
    else()
      string(REGEX REPLACE [[(\\+)"]] [[\1\1"]] text "${text}")
    endif()
    string(REGEX REPLACE [[([\",])]] [[\\\1]] text "${text}")
  endif()
  set(word "${text}" PARENT_SCOPE)
endfunction()

set(nvcc_warnings "all-warnings|cross-execution|reorder|default-stream|missing-launch|ext-lambda|deprecated-decl")
set(nvcc_options "forward-|ftz|fmad|fatbin|fdevice-|frandom-seed|ftemplate-|m32$|m64$|maxrregcount")
set(clang_options "Xclang$|fcolor-diagnostics|fansi-escape-codes|ferror-limit")

set(command "")
set(is_for_nvcc FALSE)
math(EXPR last "${CMAKE_ARGC} - 1")
foreach(index RANGE 4 ${last})
  math(EXPR before "${index} - 1")
  math(EXPR after "${index} + 1")
  set(word "${CMAKE_ARGV${index}}")
  if(word STREQUAL "-D_TRIVET_NVCC_OPTIONS")
    set(is_for_nvcc TRUE)
    continue()
  elseif(is_for_nvcc)
    # It passes as it is.
  elseif(CMAKE_ARGV${before} STREQUAL "-Xclang")
    continue()
  elseif(CMAKE_ARGV${before} MATCHES "^(-X[a-z]+|--[a-z]+-options)$" OR word MATCHES "^-(${nvcc_options})"
      OR "${word}=${CMAKE_ARGV${after}}" MATCHES "^-W(error=)?(${nvcc_warnings})")
    # It is nvcc's own.
  elseif(word MATCHES "^-D[A-Za-z0-9_]*[=(]" OR (CMAKE_HOST_UNIX AND word MATCHES "^-I."))
    protect_value("${word}")
  elseif(word MATCHES "^-std=gnu(\\+\\+.*)")
    set(word "-std=c${CMAKE_MATCH_1}")
  elseif(word MATCHES "^-(std=(c|gnu|iso)[0-9]|pedantic|ansi$|flto|fno-fat-lto-objects$|${clang_options})")
    # These are for C or for clang, or fail on the code that nvcc writes.
    continue()
  elseif(word MATCHES "^-(W(all$|extra$|error$|(error=)?format|[pa],)|O[a-z]*$|[fm].)"
      OR (CMAKE_HOST_WIN32 AND word MATCHES "^/[A-Za-z]"))
    string(REPLACE "," "\\," word "-Xcompiler=${word}")
  elseif(word MATCHES "^-W" AND NOT word MATCHES "^-Wno-")
    # nvcc's code and headers set off most other warnings.
    continue()
  endif()
  append_argument(command "${word}")
endforeach()
run_command("${command}")
