# Targets whose settings were written with no thought of nvcc, and files that are not named .cu.
cmake_minimum_required(VERSION 3.20)
project(host-settings C CXX)
find_package(Trivet REQUIRED)
trivet_find_cuda(REQUIRED)

add_library(translated STATIC)
trivet_add_cuda_sources(translated translated.cu)
target_compile_options(translated PRIVATE -Werror -Wno-pointer-sign -fgnu89-inline -fexcess-precision=standard
  -std=c++23 "SHELL:--param ssp-buffer-size=4" "-fmacro-prefix-map=${CMAKE_CURRENT_SOURCE_DIR}=a b,c")

add_library(unbearable STATIC)
trivet_add_cuda_sources(unbearable unbearable.cu)
target_compile_options(unbearable PRIVATE -fno-exceptions)
set_target_properties(unbearable PROPERTIES CXX_STANDARD 11)

add_library(as_cxx STATIC either.cpp)
add_executable(app)
trivet_add_cuda_sources(app either.cpp OPTIONS -x cu)
trivet_add_cuda_sources(app main.c)
target_link_libraries(app PRIVATE translated unbearable as_cxx TrivetCUDA::cudart_static)

add_library(faulty STATIC EXCLUDE_FROM_ALL)
trivet_add_cuda_sources(faulty unbearable.cu)
set_target_properties(faulty PROPERTIES CUDA_STANDARD 14)
