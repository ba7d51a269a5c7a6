tests_suite_suite_SOURCES += \
	tests/suite/sparse/csr.c \
	tests/suite/sparse/csr.h \
	tests/suite/sparse/mistakes.c \
	tests/suite/sparse/sparse.c
EXTRA_DIST += tests/suite/sparse/fault_steps.c
