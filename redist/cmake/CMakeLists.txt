# For a project that carries or fetches this folder. It builds nothing, and needs no libtrivet.
cmake_minimum_required(VERSION 3.20...3.31)
include("${CMAKE_CURRENT_LIST_DIR}/TrivetFinders.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/TrivetCudaSources.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/TrivetKernels.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/TrivetRuntime.cmake")
