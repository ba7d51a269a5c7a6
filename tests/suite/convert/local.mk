tests_suite_suite_SOURCES += \
	tests/suite/convert/convert.c \
	tests/suite/convert/stored.c
EXTRA_DIST += tests/suite/convert/fault_steps.c
