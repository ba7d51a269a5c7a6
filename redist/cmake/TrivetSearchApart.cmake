# Runs the search in a project of its own. Inside project(... CUDA) no compiler is ready, and a
# project may enable neither C nor C++.
include_guard(GLOBAL)
cmake_policy(VERSION 3.20...3.31)
include("${CMAKE_CURRENT_LIST_DIR}/TrivetSupport.cmake")

# As _trivet_search.
function(_trivet_search_apart kind root min_version components archs)
  set(language C)
  if(NOT CMAKE_C_COMPILER AND (CMAKE_CXX_COMPILER OR DEFINED ENV{CXX}))
    set(language CXX)
  endif()
  get_cmake_property(variables VARIABLES)
  set(names "")
  foreach(pattern "TRIVET_(NVCCFLAGS|SYSROOT)|CUDAToolkit_ROOT|CUDA_TOOLKIT_ROOT_DIR|OpenCL_ROOT|VCPKG_[A-Z_]*TRIPLET"
      "CMAKE_(C|CXX|CUDA|CUDA_HOST)_COMPILER(_TARGET)?|CMAKE_(C|CXX|EXE_LINKER)_FLAGS"
      "CMAKE_CUDA_(ARCHITECTURES|COMPILER_ARG1|FLAGS|FLAGS_INIT)"
      "CMAKE_(LINKER|MT|RC_COMPILER|OSX_SYSROOT|(C|CXX)_STANDARD_LIBRARIES)"
      "CMAKE_(PREFIX|INCLUDE|LIBRARY|IGNORE|IGNORE_PREFIX)_PATH|CMAKE_FIND_ROOT_PATH.*"
      "CMAKE_(TOOLCHAIN_FILE|SYSROOT|MAKE_PROGRAM|MSVC_RUNTIME_LIBRARY|TRY_COMPILE_CONFIGURATION)")
    set(matches "${variables}")
    list(FILTER matches INCLUDE REGEX "^(${pattern})$")
    list(APPEND names ${matches})
  endforeach()
  if(CMAKE_CROSSCOMPILING)
    list(APPEND names CMAKE_SYSTEM_NAME CMAKE_SYSTEM_PROCESSOR)
  endif()
  list(REMOVE_DUPLICATES names)
  set(settings "")
  foreach(name IN LISTS names ITEMS language kind root min_version components archs)
    _trivet_quote(value "${${name}}")
    if(name MATCHES "^CMAKE_(C|CXX)_COMPILER$" AND ${name}_ARG1)
      separate_arguments(words NATIVE_COMMAND "${${name}_ARG1}")
      _trivet_quote(value "${${name}};${words}")
    endif()
    string(APPEND settings "set(${name} ${value} CACHE STRING \"\")\n")
  endforeach()

  string(SHA1 question "${settings}$ENV{CUDAFLAGS}")
  if(DEFINED _TRIVET_ANSWER_${question})
    set(answer "${_TRIVET_ANSWER_${question}}" PARENT_SCOPE)
    return()
  endif()
  set(folder "${CMAKE_BINARY_DIR}/CMakeFiles/TrivetSearchProject")
  file(REMOVE_RECURSE "${folder}")
  file(WRITE "${folder}/settings.cmake" "${settings}")
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -C "${folder}/settings.cmake" -G "${CMAKE_GENERATOR}"
      -A "${CMAKE_GENERATOR_PLATFORM}" -T "${CMAKE_GENERATOR_TOOLSET}"
      -S "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/scripts/search" -B "${folder}"
    OUTPUT_QUIET ERROR_VARIABLE errors)
  if(NOT EXISTS "${folder}/answer.json")
    message(FATAL_ERROR "The search for ${kind} needs a working ${language} compiler:\n${errors}")
  endif()
  file(READ "${folder}/answer.json" answer)
  string(REPLACE "\n" " " answer "${answer}")
  string(JSON found GET "${answer}" found)
  if(found)
    set(_TRIVET_ANSWER_${question} "${answer}" CACHE INTERNAL "An answer of the search")
  endif()
  set(answer "${answer}" PARENT_SCOPE)
endfunction()
