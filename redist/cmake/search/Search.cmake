# The search for CUDA and OpenCL.

# Sets compiler, compiler_flags and link_flags to what this project builds with.
function(_trivet_describe_compiler)
  if(CMAKE_C_COMPILER_LOADED)
    set(language C)
  elseif(CMAKE_CXX_COMPILER_LOADED)
    set(language CXX)
  else()
    message(FATAL_ERROR "Trivet tests a toolkit by linking with it: enable C or CXX in project() first.")
  endif()
  string(STRIP "${CMAKE_${language}_COMPILER} ${CMAKE_${language}_COMPILER_ARG1}" compiler)
  set(flags "${CMAKE_${language}_FLAGS}")
  if(CMAKE_${language}_COMPILER_TARGET AND CMAKE_${language}_COMPILE_OPTIONS_TARGET)
    string(APPEND flags " ${CMAKE_${language}_COMPILE_OPTIONS_TARGET}${CMAKE_${language}_COMPILER_TARGET}")
  endif()
  if(CMAKE_SYSROOT)
    string(APPEND flags " --sysroot=${CMAKE_SYSROOT}")
  endif()
  set(compiler "${compiler}" PARENT_SCOPE)
  set(compiler_flags "${flags}" PARENT_SCOPE)
  set(link_flags "${CMAKE_EXE_LINKER_FLAGS}" PARENT_SCOPE)
endfunction()

# Sets answer to the probe's JSON. Only a success is cached, so that a fix takes
# effect at the next run.
function(_trivet_search kind root min_version components archs)
  _trivet_describe_compiler()
  # CMake's own names for these hints come before the environment's.
  foreach(name CUDAToolkit_ROOT OpenCL_ROOT)
    if(NOT ${name})
      set(${name} "$ENV{${name}}")
    endif()
  endforeach()
  foreach(pair CMAKE_CUDA_COMPILER=NVCC CMAKE_CUDA_HOST_COMPILER=CUDAHOSTCXX CMAKE_CXX_COMPILER=CXX)
    string(REGEX MATCH "(.*)=(.*)" pair "${pair}")
    set(${CMAKE_MATCH_2} "$ENV{${CMAKE_MATCH_2}}")
    if(${CMAKE_MATCH_1})
      set(${CMAKE_MATCH_2} "${${CMAKE_MATCH_1}}")
    endif()
  endforeach()

  string(SHA1 question "${ARGV}|${compiler}|${compiler_flags}|${link_flags}|${CXX}|\
${CUDAToolkit_ROOT}|${OpenCL_ROOT}|${NVCC}|${CUDAHOSTCXX}|${TRIVET_NVCCFLAGS}")
  if(DEFINED _TRIVET_ANSWER_${question})
    set(answer "${_TRIVET_ANSWER_${question}}" PARENT_SCOPE)
    return()
  endif()

  set(cuda_options)
  if(kind STREQUAL "cuda")
    string(REPLACE ";" "," components "${components}")
    string(REPLACE ";" "," archs "${archs}")
    set(cuda_options "--components=${components}" "--archs=${archs}")
  endif()
  get_property(probe GLOBAL PROPERTY _TRIVET_PROBE)
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E env "CC=${compiler}" "CFLAGS=${compiler_flags}" "CPPFLAGS="
      "LDFLAGS=${link_flags}" "CXX=${CXX}" "NVCC=${NVCC}" "NVCCFLAGS=${TRIVET_NVCCFLAGS}"
      "CUDAHOSTCXX=${CUDAHOSTCXX}" "CUDAToolkit_ROOT=${CUDAToolkit_ROOT}" "OpenCL_ROOT=${OpenCL_ROOT}"
      sh "${probe}" ${kind} --json "--root=${root}" "--min-version=${min_version}" ${cuda_options}
    OUTPUT_VARIABLE answer ERROR_VARIABLE errors RESULT_VARIABLE status)
  if(NOT answer MATCHES "^{")
    message(FATAL_ERROR "${probe} did not run (${status}): ${errors}")
  endif()
  string(REPLACE "\n" " " answer "${answer}")
  if(status EQUAL 0)
    set(_TRIVET_ANSWER_${question} "${answer}" CACHE INTERNAL "An answer from trivet-probe")
  endif()
  set(answer "${answer}" PARENT_SCOPE)
endfunction()
