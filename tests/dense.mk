tests_suite_suite_SOURCES += \
	tests/suite/dense.h \
	tests/suite/grid.c \
	tests/suite/grid.h \
	tests/suite/image.c \
	tests/suite/image_filter.c \
	tests/suite/image_resize.c \
	tests/suite/matrix.c \
	tests/suite/matrix_openblas.c \
	tests/suite/matrix_views.c

TESTS += tests/photo.sh
EXTRA_DIST += examples/photo tests/data tests/opencv.py tests/photo.sh tests/photographs.c
