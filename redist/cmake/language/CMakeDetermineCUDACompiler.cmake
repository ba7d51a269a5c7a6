# enable_language(CUDA) loads this in place of CMake's module, which it then runs on our toolkit.
include("${CMAKE_CURRENT_LIST_DIR}/../TrivetToolkits.cmake")
set(_trivet_saved_includes "$ENV{INCLUDES}")
set(_trivet_saved_libraries "$ENV{LIBRARIES}")
_trivet_prepare_language()
include("${CMAKE_ROOT}/Modules/CMakeDetermineCUDACompiler.cmake")
set(ENV{INCLUDES} "${_trivet_saved_includes}")
set(ENV{LIBRARIES} "${_trivet_saved_libraries}")
