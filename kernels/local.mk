# Each family adds to libtrivet_la_SOURCES, compiled once; to isa_sources, compiled once per
# instruction set; and to builtin_kernels.
isa_sources =
builtin_kernels = lib/device/probe.trv

include kernels/common/local.mk


noinst_LTLIBRARIES += libbaseline.la
libtrivet_la_LIBADD += libbaseline.la
libbaseline_la_SOURCES = $(isa_sources)
libbaseline_la_CFLAGS = $(AM_CFLAGS) $(VECTOR_CFLAGS)

if X86_64
noinst_LTLIBRARIES += libavx2.la libavx512.la
libtrivet_la_LIBADD += libavx2.la libavx512.la
# Few x86 CPUs run the baseline.
libbaseline_la_CFLAGS += $(COMPACT_CFLAGS)
avx2_flags = $(AM_CFLAGS) $(VECTOR_CFLAGS) -mavx2 -mfma -mbmi2 $(AVX_CFLAGS)
libavx2_la_SOURCES = $(isa_sources)
libavx2_la_CFLAGS = $(avx2_flags) -DTRIVET_BUILDING_AVX2
libavx512_la_SOURCES = $(isa_sources)
libavx512_la_CFLAGS = $(avx2_flags) -mavx512f -mavx512bw -mavx512dq -mavx512vl \
	-DTRIVET_BUILDING_AVX512
endif

# trivet-kernel turns each NAME.trv into NAME_kernels.c, NAME_kernels.h and NAME_kernels.cl.
builtin_sources = $(builtin_kernels:.trv=_kernels.c)
nodist_libtrivet_la_SOURCES = $(builtin_sources)
BUILT_SOURCES += $(builtin_sources)
CLEANFILES += $(builtin_sources) $(builtin_sources:.c=.h) \
	$(builtin_sources:.c=.cl) $(builtin_sources:.c=.c.d)
EXTRA_DIST += $(builtin_kernels)

# -w: ptxas warns that small GPUs cannot hold a kernel's RESIDENT_GROUPS, which is harmless.
if HAVE_CUDA
kernel_cuda_flags = --nvcc='$(NVCC)' --cuda-archs='$(CUDA_ARCHS)' --nvcc-flag=-Xptxas=-w \
	"$$@"
set_nvcc_flags = for flag in $(CUDA_NVCCFLAGS) $(FIXED_PATH_NVCCFLAGS); do \
	set -- "$$@" "--nvcc-flag=$$flag"; done;
endif

SUFFIXES = .trv _kernels.c
.trv_kernels.c:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	    ./$(kernel_tool) --builtin -I $(top_srcdir) --depfile=$@.d $< -o $@

$(builtin_sources): $(kernel_tool)
-include $(builtin_sources:.c=.c.d)

CLEANFILES += builtins_opencl.inc
builtins_opencl.inc: $(builtin_sources)
	$(AM_V_GEN)./$(kernel_tool) --opencl-pool $(builtin_sources:.c=.cl) -o $@

opencl_pool_object = lib/base/libtrivet_la-opencl_source.lo
$(opencl_pool_object): builtins_opencl.inc

# Their CUDA code belongs to the CUDA back end, in a table with an entry for each.
builtin_cuda_entries = $(builtin_kernels:.trv=_cuda.inc)
CLEANFILES += builtins_cuda.inc $(builtin_cuda_entries) $(builtin_cuda_entries:.inc=.inc.d)

SUFFIXES += _cuda.inc
.trv_cuda.inc:
	$(AM_V_GEN)$(set_nvcc_flags) $(MKDIR_P) $(@D) && \
	    ./$(kernel_tool) --module-entry -I $(top_srcdir) \
	    $(kernel_cuda_flags) --depfile=$@.d $< -o $@

$(builtin_cuda_entries): $(kernel_tool) config.h
-include $(builtin_cuda_entries:.inc=.inc.d)

builtins_cuda.inc: $(builtin_cuda_entries)
	$(AM_V_GEN)cat $(builtin_cuda_entries) >$@.tmp && mv $@.tmp $@

cuda_table_objects = lib/backend/cuda/cuda_la-builtins.lo lib/backend/cuda/libtrivet_la-builtins.lo
$(cuda_table_objects): builtins_cuda.inc

# Tests and benchmarks have kernels as users do.
SUFFIXES += _trv.c
.trv_trv.c:
	$(AM_V_GEN)$(set_nvcc_flags) $(MKDIR_P) $(@D) && \
	    ./$(kernel_tool) --cc='$(CC)' --clang=no --nvcc=no \
	    $(kernel_cuda_flags) -I $(top_srcdir) $< -o $@
