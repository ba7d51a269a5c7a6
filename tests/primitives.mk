tests_suite_suite_SOURCES += \
	tests/suite/convert.c \
	tests/suite/order.c \
	tests/suite/order.h \
	tests/suite/philox.c \
	tests/suite/select.c \
	tests/suite/sort.c
