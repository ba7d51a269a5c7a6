tests_suite_suite_SOURCES += tests/suite/convert/convert.c
EXTRA_DIST += tests/suite/convert/fault_steps.c
