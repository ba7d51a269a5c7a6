cmake_searchdir = $(cmake_packagedir)/search
dist_cmake_search_DATA = \
	redist/cmake/search/Candidates.cmake \
	redist/cmake/search/CudaArchs.cmake \
	redist/cmake/search/CudaComponents.cmake \
	redist/cmake/search/CudaPlaces.cmake \
	redist/cmake/search/CudaToolkit.cmake \
	redist/cmake/search/Facts.cmake \
	redist/cmake/search/Libraries.cmake \
	redist/cmake/search/Nvcc.cmake \
	redist/cmake/search/OpenclLayers.cmake \
	redist/cmake/search/OpenclPlaces.cmake \
	redist/cmake/search/Paths.cmake \
	redist/cmake/search/Search.cmake \
	redist/cmake/search/Target.cmake
cmake_factsdir = $(cmake_searchdir)/facts
dist_cmake_facts_DATA = \
	redist/cmake/search/facts/components.txt \
	redist/cmake/search/facts/messages.txt \
	redist/cmake/search/facts/places.txt
