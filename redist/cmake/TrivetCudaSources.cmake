# trivet_add_cuda_sources(TARGET FILE... [OPTIONS flag...])
#
# Compiles .cu files into TARGET with the nvcc of trivet_find_cuda. Unlike
# enable_language(CUDA) it never asks nvcc to link, which NVIDIA's wheels cannot.
function(trivet_add_cuda_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" OPTIONS)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "trivet_add_cuda_sources: there is no target named ${target}")
  elseif(NOT arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "trivet_add_cuda_sources: no .cu file is named")
  elseif(NOT TRIVET_NVCC)
    message(FATAL_ERROR "trivet_add_cuda_sources needs nvcc: call trivet_find_cuda first, "
      "with nvcc among any COMPONENTS, and test TRIVET_CUDA_FOUND.")
  endif()

  separate_arguments(user_flags UNIX_COMMAND "${TRIVET_NVCCFLAGS}")
  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(directory "${CMAKE_CURRENT_BINARY_DIR}/${target}$<CONFIG>.cuda")
  foreach(file IN LISTS arg_UNPARSED_ARGUMENTS)
    get_filename_component(source "${file}" ABSOLUTE)
    get_filename_component(name "${file}" NAME)
    # Two directories may hold files of one name.
    string(SHA1 hash "${source}")
    string(SUBSTRING "${hash}" 0 8 hash)
    set(object "${directory}/${name}.${hash}.o")
    # In a dependency file nvcc escapes the spaces of every path but the object's.
    string(REPLACE " " "\\ " escaped_object "${object}")
    add_custom_command(OUTPUT "${object}"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${directory}"
      COMMAND "${TRIVET_NVCC}" ${TRIVET_CUDA_NVCCFLAGS} ${TRIVET_CUDA_GENCODE} -Xcompiler=-fPIC
        "$<IF:$<CONFIG:Debug>,-g,-O2>"
        "$<$<BOOL:${includes}>:-I$<JOIN:${includes},;-I>>"
        "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},;-D>>"
        ${arg_OPTIONS} ${user_flags} -MD -MT "${escaped_object}" -MF "${object}.d"
        -c "${source}" -o "${object}"
      DEPENDS "${source}"
      DEPFILE "${object}.d"
      COMMENT "Building CUDA object ${name}.o"
      COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE "${object}")
  endforeach()

  # nvcc's objects are C++, in a project that may know only C.
  if(CMAKE_CXX_COMPILER_LOADED)
    set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE CXX)
  else()
    set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE C)
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES stdc++)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "STATIC_LIBRARY")
      set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES stdc++)
    endif()
  endif()
endfunction()
