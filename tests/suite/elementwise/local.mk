tests_suite_suite_SOURCES += tests/suite/elementwise/elementwise.c
EXTRA_DIST += tests/suite/elementwise/fault_steps.c
