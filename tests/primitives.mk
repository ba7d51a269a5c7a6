tests_suite_suite_SOURCES += \
	tests/suite/convert.c \
	tests/suite/order.c \
	tests/suite/order.h \
	tests/suite/philox.c \
	tests/suite/select.c \
	tests/suite/sort.c

check_PROGRAMS += tests/huge
tests_huge_SOURCES = tests/huge.c
tests_huge_LDADD = libtrivet.la
TESTS += tests/huge tests/voxel-grid.sh
EXTRA_DIST += tests/voxel-grid.sh examples/voxel-grid
