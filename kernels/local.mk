# Entry points and launch plans, compiled once.
libtrivet_la_SOURCES += \
	kernels/common/at.h \
	kernels/common/combine.h \
	kernels/common/each_type.h \
	kernels/common/element.c \
	kernels/common/element.h \
	kernels/common/element_typed.h \
	kernels/common/gpu.h \
	kernels/common/gpu_lookback.h \
	kernels/common/isa.h \
	kernels/common/lookback.c \
	kernels/common/lookback.h \
	kernels/common/map.c \
	kernels/common/map.h \
	kernels/common/one_type.h \
	kernels/common/stream.h \
	kernels/elementwise/elementwise.c \
	kernels/elementwise/fill.h \
	kernels/histogram/counting.c \
	kernels/histogram/counting.h \
	kernels/histogram/counting_typed.h \
	kernels/histogram/edges.c \
	kernels/histogram/edges.h \
	kernels/histogram/edges_typed.h \
	kernels/histogram/find_bin.h \
	kernels/histogram/gpu_counts.h \
	kernels/histogram/histogram.c \
	kernels/histogram/tuning.h \
	kernels/indexing/indexing.c \
	kernels/reduce/cpu.h \
	kernels/reduce/cpu_tile.h \
	kernels/reduce/cpu_typed.h \
	kernels/reduce/reduce.c \
	kernels/reduce/shape.h \
	kernels/scan/cpu.h \
	kernels/scan/cpu_typed.h \
	kernels/scan/gpu_section.h \
	kernels/scan/scan.c \
	kernels/scan/scan.h \
	kernels/scan/shape.h \
	kernels/scan/threads.c

# CPU code, compiled once per instruction set.
isa_sources = \
	kernels/common/cpu.c \
	kernels/reduce/cpu.c \
	kernels/scan/cpu.c

noinst_LTLIBRARIES += libbaseline.la
libtrivet_la_LIBADD += libbaseline.la
libbaseline_la_SOURCES = $(isa_sources)
libbaseline_la_CFLAGS = $(AM_CFLAGS) $(VECTOR_CFLAGS)

if X86_64
noinst_LTLIBRARIES += libavx2.la libavx512.la
libtrivet_la_LIBADD += libavx2.la libavx512.la
avx2_flags = $(libbaseline_la_CFLAGS) -mavx2 -mfma -mbmi2
libavx2_la_SOURCES = $(isa_sources)
libavx2_la_CFLAGS = $(avx2_flags) -DTRIVET_BUILDING_AVX2
libavx512_la_SOURCES = $(isa_sources)
libavx512_la_CFLAGS = $(avx2_flags) -mavx512f -mavx512bw -mavx512dq -mavx512vl \
	-DTRIVET_BUILDING_AVX512
endif

# trivet-kernel turns each NAME.trv into NAME_kernels.c and NAME_kernels.h.
builtin_kernels = \
	kernels/elementwise/axpy.trv \
	kernels/elementwise/binary.trv \
	kernels/elementwise/fill.trv \
	kernels/histogram/bytes.trv \
	kernels/histogram/even.trv \
	kernels/indexing/gather.trv \
	kernels/reduce/reduce.trv \
	kernels/scan/scan.trv \
	lib/cuda/probe.trv

builtin_sources = $(builtin_kernels:.trv=_kernels.c)
nodist_libtrivet_la_SOURCES = $(builtin_sources)
BUILT_SOURCES += $(builtin_sources)
CLEANFILES += $(builtin_sources) $(builtin_sources:.c=.h) $(builtin_sources:.c=.c.d)
EXTRA_DIST += $(builtin_kernels)

if HAVE_CUDA
kernel_cuda_flags = --nvcc='$(NVCC)' --cuda-archs='$(CUDA_ARCHS)' \
	`for flag in $(CUDA_NVCCFLAGS); do echo "--nvcc-flag=$$flag"; done`
endif

SUFFIXES = .trv _kernels.c
.trv_kernels.c:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && ./$(kernel_tool) --builtin -I $(top_srcdir) \
	    $(kernel_cuda_flags) --depfile=$@.d $< -o $@

$(builtin_sources): $(kernel_tool) config.h
-include $(builtin_sources:.c=.c.d)

# Tests and benchmarks have kernels as users do.
SUFFIXES += _trv.c
.trv_trv.c:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && ./$(kernel_tool) $(kernel_cuda_flags) $< -o $@
