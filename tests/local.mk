TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = $(SHELL)

shell_tests = \
	tests/command.sh \
	tests/installed.sh \
	tests/kernels/errors.sh \
	tests/kernels/generated.sh \
	tests/kernels/input.sh \
	tests/kernels/interop.sh \
	tests/kernels/projects.sh
EXTRA_DIST += $(shell_tests) tests/no-check.sh tests/sdk.sh tests/tap.sh tests/png-digest.c \
	tests/kernels/common.sh tests/kernels/expect.h tests/kernels/interop-cuda.c \
	tests/kernels/interop-opencl.c tests/kernels/project \
	examples/equalize examples/n-body examples/option-pricer examples/vector-add

test_sdk = $(abs_builddir)/tests/sdk
AM_TESTS_ENVIRONMENT += \
	export abs_top_srcdir='$(abs_top_srcdir)' abs_top_builddir='$(abs_top_builddir)'; \
	export CC='$(CC)' MAKE='$(MAKE)' CUDA_RUNTIME_FILE='$(CUDA_RUNTIME_FILE)'; \
	export CUDA_ARCHS='$(CUDA_ARCHS)' TRIVET_TEST_NVCC='$(NVCC)'; \
	export TRIVET_TEST_CUDART='$(CUDART_CHOICE)'; \
	export TRIVET_TEST_PREFIX='$(test_sdk)/moved'; \
	export TRIVET_TEST_LIBDIR='$(test_sdk)/moved/$(PREFIX_TO_LIB)'; \
	unset TRIVET_DEVICE TRIVET_THREADS TRIVET_CPU_ISA TRIVET_CHECK;

# Tests use the SDK as users do: installed, and then moved.
check_DATA = test-sdk
.PHONY: test-sdk
test-sdk: all-am $(check_PROGRAMS)
	$(AM_V_GEN)rm -rf '$(test_sdk)' && $(MKDIR_P) '$(test_sdk)' && \
	    $(MAKE) $(AM_MAKEFLAGS) install DESTDIR='$(test_sdk)/stage' >'$(test_sdk)/log' 2>&1 || \
	    { cat '$(test_sdk)/log'; exit 1; }
	$(AM_V_at)mv '$(test_sdk)/stage$(prefix)' '$(test_sdk)/moved'

tests_suite_suite_SOURCES = \
	tests/suite/arguments.c \
	tests/suite/arrays.c \
	tests/suite/contexts.c \
	tests/suite/elementwise.c \
	tests/suite/functions.c \
	tests/suite/mistakes.c \
	tests/suite/histogram.c \
	tests/suite/indexing.c \
	tests/suite/language.c \
	tests/suite/main.c \
	tests/suite/number.c \
	tests/suite/number.h \
	tests/suite/random.c \
	tests/suite/random.h \
	tests/suite/reduce.c \
	tests/suite/sample.c \
	tests/suite/sample.h \
	tests/suite/scan.c \
	tests/suite/suite.h
nodist_tests_suite_suite_SOURCES = $(test_kernel_sources)
tests_suite_suite_CFLAGS = $(AM_CFLAGS) $(CHECK_CFLAGS)
tests_suite_suite_LDADD = libtrivet.la $(CHECK_LIBS) -lm
tests_suite_suite_SHORTNAME = suite

test_kernels = tests/suite/functions.trv tests/suite/groups.trv tests/suite/maps.trv \
	tests/suite/dialects.trv tests/suite/mistakes.trv
test_kernel_sources = $(test_kernels:.trv=_trv.c)
EXTRA_DIST += $(test_kernels)
CLEANFILES += $(test_kernel_sources) $(test_kernel_sources:.c=.h)
$(test_kernel_sources): $(kernel_tool) config.h

tests/suite/mistakes_trv.c: tests/suite/mistakes.trv
	$(AM_V_GEN)$(MKDIR_P) $(@D) && ./$(kernel_tool) --cc=no --clang=no --nvcc=no \
	    $(srcdir)/tests/suite/mistakes.trv -o $@

include tests/dense.mk

include tests/primitives.mk

include tests/machines/local.mk

include tests/platforms/local.mk

include tests/releases/local.mk

include tests/shipping/local.mk

if HAVE_CHECK
$(tests_suite_suite_OBJECTS): $(test_kernel_sources)
check_PROGRAMS += tests/suite/suite
TESTS += tests/suite/suite
else
TESTS += tests/no-check.sh
endif

# After the suite, which takes longest and so should start first.
TESTS += $(shell_tests)

# The generated headers that clang-tidy needs: those of the tests and of the examples.
.PHONY: lint-headers
lint-headers: $(test_kernel_sources) $(nodist_bench_bench_SOURCES)
	$(AM_V_at)rm -rf lint && $(MKDIR_P) lint && \
	    for kernel in $(srcdir)/examples/*/*.trv $(srcdir)/tests/platforms/*.trv \
	    $(srcdir)/tests/faults/*.trv; do \
	    test ! -f $$kernel || ./$(kernel_tool) --nvcc=no $$kernel \
	        -o lint/`basename $$kernel .trv`.c || exit; \
	done
