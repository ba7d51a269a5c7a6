# CMake's own module, run on the headers and the loader that Trivet's search proved.
list(REMOVE_ITEM CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
_trivet_prepare_opencl()
if(OpenCL_FOUND)
  include("${CMAKE_ROOT}/Modules/FindOpenCL.cmake")
endif()
