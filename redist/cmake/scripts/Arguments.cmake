# Commands are kept as source text, since a list would split an argument at its semicolons.

function(append_argument variable text)
  string(REGEX REPLACE "([\\\\\"$])" "\\\\\\1" text "${text}")
  set(${variable} "${${variable}} \"${text}\"" PARENT_SCOPE)
endfunction()

function(run_command command)
  cmake_language(EVAL CODE "execute_process(COMMAND ${command} RESULT_VARIABLE status)")
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "The compiler failed (${status}).")
  endif()
endfunction()
