# CMake's own module, run on the toolkit that Trivet's search proved.
list(REMOVE_ITEM CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
_trivet_prepare_cuda_toolkit()
if(CUDAToolkit_FOUND)
  _trivet_confine_search()
  include("${CMAKE_ROOT}/Modules/FindCUDAToolkit.cmake")
  _trivet_release_search()
  _trivet_complete_cuda_toolkit()
endif()
