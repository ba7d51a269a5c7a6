libtrivet_la_SOURCES += \
	kernels/histogram/count_bytes.c \
	kernels/histogram/count_bytes.h \
	kernels/histogram/count_pixels.c \
	kernels/histogram/count_pixels.h \
	kernels/histogram/counting.c \
	kernels/histogram/counting.h \
	kernels/histogram/cpu.h \
	kernels/histogram/cpu_typed.h \
	kernels/histogram/edges.c \
	kernels/histogram/edges.h \
	kernels/histogram/edges_typed.h \
	kernels/histogram/gpu.c \
	kernels/histogram/gpu.h \
	kernels/histogram/gpu_bins.h \
	kernels/histogram/histogram.c \
	kernels/histogram/round_up.h \
	kernels/histogram/trials.c \
	kernels/histogram/tuning.h
isa_sources += kernels/histogram/cpu.c
builtin_kernels += \
	kernels/histogram/bytes.trv \
	kernels/histogram/edges.trv \
	kernels/histogram/even.trv \
	kernels/histogram/samples.trv
pkginclude_HEADERS += include/trivet/histogram.h
trivet_SOURCES += kernels/histogram/selftest.c
