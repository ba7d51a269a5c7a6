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

set(command "")
set(previous "")
set(is_for_nvcc FALSE)
math(EXPR last "${CMAKE_ARGC} - 1")
foreach(index RANGE 4 ${last})
  set(word "${CMAKE_ARGV${index}}")
  math(EXPR following "${index} + 1")
  if(word STREQUAL "-D_TRIVET_NVCC_OPTIONS")
    set(is_for_nvcc TRUE)
    continue()
  elseif(is_for_nvcc OR previous MATCHES "^(-X[a-z]+|--[a-z]+-options)$")
    # It passes as it is.
  elseif(word MATCHES "^-D[A-Za-z0-9_]*[=(]" OR (CMAKE_HOST_UNIX AND word MATCHES "^-I."))
    protect_value("${word}")
  elseif(word MATCHES "^-std=gnu(\\+\\+.*)")
    set(word "-std=c${CMAKE_MATCH_1}")
  elseif(word MATCHES "^(-std=(c|gnu)[0-9]|-W?pedantic|-ansi$|-flto|-fno-fat-lto-objects$)")
    # These are for C, or fail on the code that nvcc writes.
    continue()
  elseif(word MATCHES "^-Werror$" AND CMAKE_ARGV${following} MATCHES "^[a-z]")
    # It is nvcc's own, with a kind of warning after it.
  elseif(word MATCHES "^-Werror=(all-warnings|cross-execution|reorder|default-stream|missing-launch|ext-lambda|deprecated-decl)")
    # So are these.
  elseif(word MATCHES "^-(Werror|O[a-z]*$|Wp,|Wa,|ffast-math$|m(arch|tune|cpu)=|f[a-z-]+=.*,)")
    string(REPLACE "," "\\," word "-Xcompiler=${word}")
  elseif(CMAKE_HOST_WIN32 AND word MATCHES "^/[A-Za-z]")
    set(word "-Xcompiler=${word}")
  endif()
  append_argument(command "${word}")
  set(previous "${word}")
endforeach()
run_command("${command}")
