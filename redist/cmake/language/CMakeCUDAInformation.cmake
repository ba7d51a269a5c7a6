# enable_language(CUDA) loads this at every run, in place of CMake's module of build rules.
include("${CMAKE_ROOT}/Modules/CMakeCUDAInformation.cmake")
include("${CMAKE_PLATFORM_INFO_DIR}/TrivetCUDA.cmake" OPTIONAL)

# Before 3.25.2, CMake would quietly give .cu files an older standard than the project's C++20.
if(CMAKE_CUDA_COMPILER_ID MATCHES "^NVIDIA$" AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.0
    AND NOT DEFINED CMAKE_CUDA20_STANDARD_COMPILE_OPTION)
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
endif()
