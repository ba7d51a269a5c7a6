libtrivet_la_SOURCES += \
	kernels/sort/cpu.h \
	kernels/sort/cpu_avx2.h \
	kernels/sort/cpu_avx512.h \
	kernels/sort/cpu_network.h \
	kernels/sort/cpu_quicksort.h \
	kernels/sort/gpu.c \
	kernels/sort/gpu_subgroups.h \
	kernels/sort/gpu_tokens.h \
	kernels/sort/quicksort.c \
	kernels/sort/radix.c \
	kernels/sort/radix_typed.h \
	kernels/sort/sort.c \
	kernels/sort/sort.h \
	kernels/sort/trials.c \
	kernels/sort/tuning.h
isa_sources += kernels/sort/cpu.c
builtin_kernels += \
	kernels/sort/count.trv \
	kernels/sort/pass.trv \
	kernels/sort/rank.trv \
	kernels/sort/search.trv
pkginclude_HEADERS += include/trivet/sort.h
trivet_SOURCES += kernels/sort/selftest.c
