tests_suite_suite_SOURCES += tests/suite/select/select.c
EXTRA_DIST += tests/suite/select/fault_steps.c
