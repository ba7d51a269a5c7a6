shell_tests += tests/platforms/clang-cl.sh tests/platforms/cpus.sh
EXTRA_DIST += \
	tests/platforms/digests.c \
	tests/platforms/digests.sh \
	tests/platforms/digests.txt \
	tests/platforms/msvc/cl \
	tests/platforms/msvc/headers.c \
	tests/platforms/msvc/include/math.h \
	tests/platforms/own.trv \
	tests/platforms/product.trv \
	tests/platforms/shows-avx512.c

# Check's header asks MinGW's gcc to hold formats to Microsoft's old printf.
if WINDOWS
tests_suite_suite_CFLAGS += -Wformat=0
tests_suite_suite_SOURCES += tests/platforms/windows-sine.c
tests_suite_suite_LDADD += -lpthread
tests_suite_suite_LDFLAGS = $(COMPILER_RUNTIME_LDFLAGS)
endif
