tests_suite_suite_SOURCES += tests/suite/reduce/reduce.c
EXTRA_DIST += tests/suite/reduce/fault_steps.c
