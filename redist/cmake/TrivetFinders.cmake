# Puts Trivet's search behind enable_language(CUDA), check_language(CUDA), find_package(CUDAToolkit)
# and find_package(OpenCL). Include it before project(), or name it in CMAKE_PROJECT_INCLUDE_BEFORE.
include_guard(GLOBAL)
if(CMAKE_VERSION VERSION_LESS 3.20)
  message(FATAL_ERROR "Trivet needs CMake 3.20 or later.")
endif()
# No policy is set here: project() gives this file no scope, so it would become the project's.
include("${CMAKE_CURRENT_LIST_DIR}/TrivetToolkits.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/finders/Prepare.cmake")

# A project may hold two copies of these files.
get_property(_trivet_finders GLOBAL PROPERTY _TRIVET_FINDERS)
if(_trivet_finders)
  return()
endif()
set_property(GLOBAL PROPERTY _TRIVET_FINDERS "${CMAKE_CURRENT_LIST_DIR}/finders")

_trivet_watch_language()
# find_package reads these just before it looks for a module.
variable_watch(CMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit _trivet_offer_finders)
variable_watch(CMAKE_DISABLE_FIND_PACKAGE_OpenCL _trivet_offer_finders)
# It reads these as it ends.
variable_watch(CUDAToolkit_FOUND _trivet_withdraw_finders)
variable_watch(OpenCL_FOUND _trivet_withdraw_finders)

# CMake's check runs another CMake, which would know nothing of this file. Its module loads only
# once, and the macro that is replaced here stays as _check_language.
include("${CMAKE_ROOT}/Modules/CheckLanguage.cmake")
macro(check_language language)
  _trivet_check_language(${language})
  _check_language(${language})
endmacro()
