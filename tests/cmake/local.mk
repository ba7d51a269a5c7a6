# The CMake package. .ci/cmake runs these with other versions of CMake, and with NVIDIA's wheels.
cmake_tests = \
	tests/cmake/finders.sh \
	tests/cmake/add-kernels.sh \
	tests/cmake/language.sh \
	tests/cmake/windows.sh
TESTS += $(cmake_tests)
$(cmake_tests:.sh=.log): config.h
EXTRA_DIST += \
	$(cmake_tests) \
	tests/cmake/common.sh \
	tests/cmake/cuda-sources \
	tests/cmake/fft \
	tests/cmake/host-settings \
	tests/cmake/kernels
