# The CMake package. TrivetInstall.cmake is its only generated file.
cmake_packagedir = $(libdir)/cmake/Trivet
dist_cmake_package_DATA = \
	redist/cmake/TrivetConfig.cmake \
	redist/cmake/TrivetConfigVersion.cmake \
	redist/cmake/TrivetCudaSources.cmake \
	redist/cmake/TrivetKernels.cmake \
	redist/cmake/TrivetToolkits.cmake
include redist/cmake/search/local.mk
nodist_cmake_package_DATA = redist/cmake/TrivetInstall.cmake
CLEANFILES += redist/cmake/TrivetInstall.cmake

redist/cmake/TrivetInstall.cmake: Makefile
	$(AM_V_GEN)$(MKDIR_P) redist/cmake && \
	printf 'set(_trivet_%s [==[%s]==])\n' version "$(PACKAGE_VERSION)" \
	  packagedir "$(cmake_packagedir)" bindir "$(bindir)" libdir "$(libdir)" \
	  includedir "$(includedir)" >$@.tmp && \
	mv $@.tmp $@
