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
