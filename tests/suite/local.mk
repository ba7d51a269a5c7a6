# families.mk includes the folder of each kernel family.
tests_suite_suite_SOURCES = tests/suite/main.c
tests_suite_suite_CFLAGS = $(AM_CFLAGS) $(CHECK_CFLAGS)
tests_suite_suite_LDADD = libtrivet.la $(CHECK_LIBS) -lm
tests_suite_suite_SHORTNAME = suite

include tests/suite/language/local.mk
include tests/suite/runtime/local.mk
include tests/suite/support/local.mk
