tests_suite_suite_SOURCES += tests/suite/scan/scan.c
EXTRA_DIST += tests/suite/scan/fault_steps.c
