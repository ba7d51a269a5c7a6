cmake_searchdir = $(cmake_packagedir)/search
dist_cmake_search_DATA = \
	redist/cmake/search/Search.cmake
