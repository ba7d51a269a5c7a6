# Never enables CUDA, and first adds .cu files in a function of a subdirectory.
cmake_minimum_required(VERSION 3.20)
project(cuda-sources C CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
set(CMAKE_UNITY_BUILD ON)
include(CheckIPOSupported)
check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE)
find_package(Trivet REQUIRED)
trivet_find_cuda(REQUIRED)
add_subdirectory(user)
add_subdirectory(library)

add_library(usage INTERFACE)
target_compile_definitions(usage INTERFACE LIST=1,2 [[TEXT="a, b\; $HOME `c` \"d\" e\\f"]] $<$<CONFIG:Debug>:IN_DEBUG>)
target_compile_options(usage INTERFACE -Wall -Wpedantic -Wold-style-cast -fno-strict-aliasing -Werror -Werror=format-security -Wformat
  $<$<COMPILE_LANGUAGE:CUDA>:-DONLY_CUDA=5>)

add_library(objects OBJECT)
trivet_add_cuda_sources(objects settings.cu OPTIONS -DOPTION=$<IF:$<CONFIG:Debug>,1,2>)
target_link_libraries(objects PUBLIC usage)
set_target_properties(objects PROPERTIES CUDA_ARCHITECTURES "${OWN_ARCHITECTURES}")

add_executable(settings main.cpp $<TARGET_OBJECTS:objects>)
target_link_libraries(settings PRIVATE usage TrivetCUDA::cudart_static)
