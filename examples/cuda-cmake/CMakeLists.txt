cmake_minimum_required(VERSION 3.20)
project(total LANGUAGES C)

find_package(Trivet REQUIRED)
add_executable(total main.c)
target_link_libraries(total PRIVATE Trivet::trivet)
trivet_copy_runtime(total)

trivet_find_cuda(MIN_VERSION 12.0)
if(TRIVET_CUDA_FOUND)
  trivet_add_cuda_sources(total total.cu)
  target_compile_definitions(total PRIVATE HAVE_CUDA)
  # With the static runtime the program starts where CUDA is not installed.
  target_link_libraries(total PRIVATE TrivetCUDA::cudart_static)
endif()
