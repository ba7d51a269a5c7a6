# An ordinary CUDA project, which knows nothing of the search that serves it.
cmake_minimum_required(VERSION 3.18)
project(fft LANGUAGES CXX CUDA)
set(CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
find_package(CUDAToolkit 11.0 REQUIRED)

add_executable(fft fft.cu tone.cu)
set_target_properties(fft PROPERTIES CUDA_STANDARD 17 CUDA_SEPARABLE_COMPILATION ON CUDA_RUNTIME_LIBRARY Shared)
target_link_libraries(fft PRIVATE CUDA::cufft)
