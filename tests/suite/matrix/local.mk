tests_suite_suite_SOURCES += \
	tests/suite/matrix/drawn.c \
	tests/suite/matrix/large.c \
	tests/suite/matrix/matrix.c \
	tests/suite/matrix/matrix.h \
	tests/suite/matrix/openblas.c \
	tests/suite/matrix/order.c \
	tests/suite/matrix/views.c
EXTRA_DIST += tests/suite/matrix/fault_steps.c
