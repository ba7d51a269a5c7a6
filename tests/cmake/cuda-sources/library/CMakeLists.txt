function(add_separable_library name)
  add_library(${name} STATIC)
  trivet_add_cuda_sources(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_RESOLVE_DEVICE_SYMBOLS ON)
endfunction()

add_separable_library(separable caller.cu callee.cu)
target_link_libraries(separable PRIVATE TrivetCUDA::cudart)
