# The CMake package. TrivetInstall.cmake is its only generated file.
cmake_packagedir = $(libdir)/cmake/Trivet
dist_cmake_package_DATA = \
	redist/cmake/CMakeLists.txt \
	redist/cmake/TrivetConfig.cmake \
	redist/cmake/TrivetConfigVersion.cmake \
	redist/cmake/TrivetCudaLanguage.cmake \
	redist/cmake/TrivetCudaLayout.cmake \
	redist/cmake/TrivetCudaSources.cmake \
	redist/cmake/TrivetFinders.cmake \
	redist/cmake/TrivetKernels.cmake \
	redist/cmake/TrivetRuntime.cmake \
	redist/cmake/TrivetSearchApart.cmake \
	redist/cmake/TrivetSupport.cmake \
	redist/cmake/TrivetToolkits.cmake
cmake_findersdir = $(cmake_packagedir)/finders
dist_cmake_finders_DATA = \
	redist/cmake/finders/FindCUDAToolkit.cmake \
	redist/cmake/finders/FindOpenCL.cmake \
	redist/cmake/finders/Prepare.cmake
cmake_scriptsdir = $(cmake_packagedir)/scripts
dist_cmake_scripts_DATA = \
	redist/cmake/scripts/Arguments.cmake \
	redist/cmake/scripts/CopyRuntime.cmake \
	redist/cmake/scripts/RunKernelTool.cmake \
	redist/cmake/scripts/RunNvcc.cmake
cmake_projectdir = $(cmake_packagedir)/scripts/search
dist_cmake_project_DATA = \
	redist/cmake/scripts/search/CMakeLists.txt
include redist/cmake/search/local.mk
nodist_cmake_package_DATA = redist/cmake/TrivetInstall.cmake
CLEANFILES += redist/cmake/TrivetInstall.cmake

redist/cmake/TrivetInstall.cmake: Makefile
	$(AM_V_GEN)$(MKDIR_P) redist/cmake && \
	printf 'set(_trivet_%s [==[%s]==])\n' version "$(PACKAGE_VERSION)" \
	  packagedir "$(cmake_packagedir)" bindir "$(bindir)" libdir "$(libdir)" \
	  includedir "$(includedir)" >$@.tmp && \
	mv $@.tmp $@
