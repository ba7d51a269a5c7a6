tests_suite_suite_SOURCES += \
	tests/suite/language/atomics.c \
	tests/suite/language/borders.c \
	tests/suite/language/complex.c \
	tests/suite/language/exact_calls.h \
	tests/suite/language/exact_math.c \
	tests/suite/language/functions.c \
	tests/suite/language/inexact_calls.h \
	tests/suite/language/inexact_math.c \
	tests/suite/language/language.c \
	tests/suite/language/math_arguments.c \
	tests/suite/language/math_arguments.h \
	tests/suite/language/math_list.h \
	tests/suite/language/mistakes.c \
	tests/suite/language/numbers.c \
	tests/suite/language/parameters.c \
	tests/suite/language/phases.c \
	tests/suite/language/undefined.c
nodist_tests_suite_suite_SOURCES = $(test_kernel_sources)

test_kernels = \
	tests/suite/language/accuracy.trv \
	tests/suite/language/atomics.trv \
	tests/suite/language/borders.trv \
	tests/suite/language/dialects.trv \
	tests/suite/language/exact_f32.trv \
	tests/suite/language/exact_f64.trv \
	tests/suite/language/fixed_doubles.trv \
	tests/suite/language/fixed_floats.trv \
	tests/suite/language/functions.trv \
	tests/suite/language/groups.trv \
	tests/suite/language/indirect_math.trv \
	tests/suite/language/inexact_f32.trv \
	tests/suite/language/inexact_f64.trv \
	tests/suite/language/maps.trv \
	tests/suite/language/math_names.trv \
	tests/suite/language/mistakes.trv \
	tests/suite/language/numbers32.trv \
	tests/suite/language/numbers64.trv \
	tests/suite/language/own_bounds.trv \
	tests/suite/language/parameters.trv \
	tests/suite/language/phases.trv \
	tests/suite/language/undefined.trv
test_kernel_sources = $(test_kernels:.trv=_trv.c)
EXTRA_DIST += $(test_kernels) tests/suite/language/numbers.inc
CLEANFILES += $(test_kernel_sources) $(test_kernel_sources:.c=.h)
$(test_kernel_sources): $(kernel_tool) config.h
tests/suite/language/numbers32_trv.c tests/suite/language/numbers64_trv.c: tests/suite/language/numbers.inc
tests/suite/language/exact_f32_trv.c tests/suite/language/exact_f64_trv.c: \
	tests/suite/language/exact_calls.h
tests/suite/language/inexact_f32_trv.c tests/suite/language/inexact_f64_trv.c: \
	tests/suite/language/inexact_calls.h tests/suite/language/math_list.h

tests/suite/language/mistakes_trv.c: tests/suite/language/mistakes.trv
	$(AM_V_GEN)$(MKDIR_P) $(@D) && ./$(kernel_tool) --cc=no --clang=no --nvcc=no \
	    $(srcdir)/tests/suite/language/mistakes.trv -o $@
