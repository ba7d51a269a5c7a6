# Finding toolkits. real-toolkits.sh and wine.sh need downloads, so scripts in .ci run them.
find_tests = \
	tests/find/kernel-archs.sh \
	tests/find/device-linking.sh \
	tests/find/cuda-layouts.sh \
	tests/find/cuda-faults.sh \
	tests/find/cuda-archs.sh \
	tests/find/cuda-components.sh \
	tests/find/opencl.sh \
	tests/find/package-managers.sh \
	tests/find/vendoring.sh \
	tests/find/front-ends.sh \
	tests/find/consumers.sh
TESTS += $(find_tests)
EXTRA_DIST += \
	$(find_tests) \
	tests/find/real-toolkits.sh \
	tests/find/wine.sh \
	tests/find/fake-windows-nvcc.c \
	tests/find/common.sh \
	tests/find/imitate.sh \
	tests/find/fake-nvcc \
	tests/find/device-link \
	tests/find/ask \
	tests/find/json \
	tests/find/vendored \
	tests/find/library \
	tests/find/meson \
	examples/cuda-autotools \
	examples/cuda-cmake \
	examples/opencl-vector-add
