# Searches on behalf of a project that has no working C or C++ compiler yet.
cmake_minimum_required(VERSION 3.20...3.31)
project(search LANGUAGES ${language})
include("${CMAKE_CURRENT_LIST_DIR}/../../search/Search.cmake")
_trivet_search("${kind}" "${root}" "${min_version}" "${components}" "${archs}")
file(WRITE "${CMAKE_BINARY_DIR}/answer.json" "${answer}")
