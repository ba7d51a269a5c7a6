tests_suite_suite_SOURCES += tests/suite/indexing/indexing.c
EXTRA_DIST += tests/suite/indexing/fault_steps.c
