tests_suite_suite_SOURCES += \
	tests/suite/runtime/arguments.c \
	tests/suite/runtime/arrays.c \
	tests/suite/runtime/contexts.c \
	tests/suite/runtime/crops.c \
	tests/suite/runtime/host_memory.c \
	tests/suite/runtime/marks.c \
	tests/suite/runtime/profile.c \
	tests/suite/runtime/pool.c \
	tests/suite/runtime/scalars.c \
	tests/suite/runtime/tables.c
