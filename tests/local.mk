TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = $(SHELL)

shell_tests = \
	tests/command.sh \
	tests/conjugate-gradient.sh \
	tests/cxx/header.sh \
	tests/includes.sh \
	tests/installed.sh \
	tests/k-means.sh \
	tests/spectrogram.sh \
	tests/kernels/builtin.sh \
	tests/kernels/atomics.sh \
	tests/kernels/drawn.sh \
	tests/kernels/errors.sh \
	tests/kernels/generated.sh \
	tests/kernels/heavy.sh \
	tests/kernels/input.sh \
	tests/kernels/interop.sh \
	tests/kernels/parameters.sh \
	tests/kernels/projects.sh \
	tests/kernels/ptx.sh \
	tests/kernels/rules.sh \
	tests/manual/examples.sh \
	tests/manual/performance.sh \
	tests/manual/reference.sh \
	tests/photo.sh \
	tests/voxel-grid.sh
EXTRA_DIST += $(shell_tests) tests/no-check.sh tests/sdk.sh tests/tap.sh tests/png-digest.c \
	tests/kernels/draw.c tests/kernels/drawn-main.c tests/kernels/heavy.trv \
	tests/kernels/frames.trv \
	tests/kernels/heavy-main.c tests/kernels/held-queue.h \
	tests/cxx/header.cxx tests/host-types.cxx tests/manual/frame.c tests/png-difference.c \
	tests/kernels/common.sh tests/kernels/expect.h tests/kernels/interop-cuda.c \
	tests/kernels/interop-graph.c tests/kernels/interop-opencl.c tests/kernels/project \
	tests/data tests/photographs.c tests/png-ramp.c \
	examples/equalize examples/n-body examples/option-pricer examples/photo examples/vector-add \
	examples/conjugate-gradient examples/k-means examples/read_png.h examples/spectrogram examples/voxel-grid

test_sdk = $(abs_builddir)/tests/sdk
AM_TESTS_ENVIRONMENT += \
	export abs_top_srcdir='$(abs_top_srcdir)' abs_top_builddir='$(abs_top_builddir)'; \
	export CC='$(CC)' MAKE='$(MAKE)' CUDA_RUNTIME_FILE='$(CUDA_RUNTIME_FILE)'; \
	export CUDA_ARCHS='$(CUDA_ARCHS)' TRIVET_TEST_NVCC='$(NVCC)'; \
	export TRIVET_TEST_CUDART='$(CUDART_CHOICE)'; \
	export TRIVET_TEST_PREFIX='$(test_sdk)/moved'; \
	export TRIVET_TEST_LIBDIR='$(test_sdk)/moved/$(PREFIX_TO_LIB)'; \
	unset TRIVET_DEVICE TRIVET_THREADS TRIVET_CPU_ISA TRIVET_CHECK TRIVET_PROFILE;

# Tests use the SDK as users do: installed, and then moved.
check_DATA = test-sdk
.PHONY: test-sdk
test-sdk: all-am $(check_PROGRAMS)
	$(AM_V_GEN)rm -rf '$(test_sdk)' && $(MKDIR_P) '$(test_sdk)' && \
	    $(MAKE) $(AM_MAKEFLAGS) install DESTDIR='$(test_sdk)/stage' >'$(test_sdk)/log' 2>&1 || \
	    { cat '$(test_sdk)/log'; exit 1; }
	$(AM_V_at)mv '$(test_sdk)/stage$(prefix)' '$(test_sdk)/moved'

include tests/suite/local.mk

include tests/drivers/local.mk

include tests/machines/local.mk

include tests/numpy/local.mk

include tests/platforms/local.mk

include tests/releases/local.mk

include tests/shipping/local.mk

if HAVE_CHECK
$(tests_suite_suite_OBJECTS): family_list.h $(test_kernel_sources)
check_PROGRAMS += tests/suite/suite
TESTS += tests/suite/suite
else
TESTS += tests/no-check.sh
endif

check_PROGRAMS += tests/huge
tests_huge_SOURCES = tests/huge.c
tests_huge_LDADD = libtrivet.la

check_PROGRAMS += tests/packing
tests_packing_SOURCES = tests/packing.c tools/kernel/matches.c tools/kernel/packer.c \
	tools/kernel/support.c $(packing_sources)
if WINDOWS
tests_packing_SOURCES += tools/kernel/system_windows.c
else
tests_packing_SOURCES += tools/kernel/system_posix.c
endif

# After the suite, which takes longest and so should start first.
TESTS += tests/huge tests/packing $(shell_tests)
# make checks config.h before it runs a program, and would start every script meanwhile.
$(shell_tests:.sh=.log) $(find_tests:.sh=.log): config.h

# The generated headers that clang-tidy needs: those of the tests and of the examples.
.PHONY: lint-headers
lint-headers: family_list.h $(test_kernel_sources) $(nodist_bench_bench_SOURCES) \
	$(nodist_bench_sweep_sweep_SOURCES)
	$(AM_V_at)rm -rf lint && $(MKDIR_P) lint && \
	    for kernel in $(srcdir)/examples/*/*.trv $(srcdir)/tests/platforms/*.trv \
	    $(srcdir)/tests/faults/*.trv $(srcdir)/tests/machines/*.trv \
	    $(srcdir)/tests/drivers/*.trv $(srcdir)/redist/conan/*/*.trv \
	    $(srcdir)/tests/cmake/kernels/settings.trv; do \
	    test ! -f $$kernel || ./$(kernel_tool) --cc=no --clang=no --nvcc=no $$kernel \
	        -o lint/`basename $$kernel .trv`.c || exit; \
	done
