tests_suite_suite_SOURCES += tests/suite/random/random.c
EXTRA_DIST += tests/suite/random/fault_steps.c
