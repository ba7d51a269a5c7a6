tests_suite_suite_SOURCES += tests/suite/histogram/histogram.c
EXTRA_DIST += tests/suite/histogram/fault_steps.c
