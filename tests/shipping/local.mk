shell_tests += \
	tests/shipping/bundle.sh \
	tests/shipping/bundle-check.sh \
	tests/shipping/bundle-cuda.sh \
	tests/shipping/bundle-layout.sh \
	tests/shipping/bundle-search.sh \
	tests/shipping/bundle-symbols.sh \
	tests/shipping/bundle-wheel.sh \
	tests/shipping/bundle-windows.sh \
	tests/shipping/tree.sh
EXTRA_DIST += tests/shipping/common.sh tests/shipping/cuda-math.cu tests/shipping/own-runtime.c
EXTRA_DIST += tests/shipping/opener.c examples/python-wheel
