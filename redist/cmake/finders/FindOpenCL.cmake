# CMake's own module, run on the headers and the loader that Trivet's search proved.
include("${CMAKE_CURRENT_LIST_DIR}/../TrivetFinders.cmake")
_trivet_prepare_opencl()
if(OpenCL_FOUND)
  include("${CMAKE_ROOT}/Modules/FindOpenCL.cmake")
endif()
