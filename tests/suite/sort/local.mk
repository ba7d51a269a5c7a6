tests_suite_suite_SOURCES += tests/suite/sort/sort.c
EXTRA_DIST += tests/suite/sort/fault_steps.c
