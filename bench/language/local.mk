bench_bench_SOURCES += bench/language/direct.h bench/language/rows.c
nodist_bench_bench_SOURCES = bench/language/kernels_trv.c
language_peers = bench/language/openmp.o
language_peer_headers = bench/language/direct_cuda.cuh bench/language/direct_gpu.h \
	bench/language/shared.h
EXTRA_DIST += $(language_peer_headers) bench/language/kernels.trv bench/language/direct_openmp.c \
	bench/language/cuda_exact.cu bench/language/cuda_usual.cu
CLEANFILES += $(language_peers) bench/language/kernels_trv.c bench/language/kernels_trv.h \
	bench/language/sources.c bench/language/by_clang.c bench/language/by_clang.h

if HAVE_OPENCL
bench_bench_SOURCES += bench/language/direct_opencl.c
nodist_bench_bench_SOURCES += bench/language/sources.c
bench_bench_LDADD += $(OPENCL_LIBS)
endif
if HAVE_CUDA
language_peers += bench/language/cuda_exact.o bench/language/cuda_usual.peer.o \
	bench/language/by_clang.o
endif

bench/language/kernels_trv.c: $(kernel_tool) config.h examples/n-body/gravity.trv \
	examples/option-pricer/paths.trv
$(bench_bench_OBJECTS) $(language_peers): bench/language/kernels_trv.c
$(language_peers): $(language_peer_headers)

opencl_peer_sources = $(srcdir)/bench/language/shared.h $(srcdir)/bench/language/direct_gpu.h
bench/language/sources.c: $(language_headers) $(opencl_peer_sources)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(SHELL) $(srcdir)/tools/kernel/embed-language.sh \
	    $(language_headers) $(opencl_peer_sources) >$@

# For a benchmark that will run on another machine, name its CPU here.
NATIVE_CFLAGS = -march=native
bench/language/openmp.o: bench/language/direct_openmp.c
	$(AM_V_CC)$(CC) -I. -I$(srcdir) $(AM_CPPFLAGS) -O3 $(NATIVE_CFLAGS) -fopenmp -fno-math-errno \
	    -fno-trapping-math -c $(srcdir)/bench/language/direct_openmp.c -o $@

bench/language/cuda_exact.o: bench/language/cuda_exact.cu
	$(AM_V_GEN)$(compile_cuda_peer) -fmad=false -c $(srcdir)/bench/language/cuda_exact.cu -o $@

# The same kernels as they are made with no toolkit, under names that start with clang_.
bench/language/by_clang.o: bench/language/kernels.trv
	$(AM_V_GEN)./$(kernel_tool) --cc=no --no-toolkit -I $(top_srcdir) \
	    $(srcdir)/bench/language/kernels.trv -o bench/language/by_clang.c && \
	    for name in saxpy stencil follow_paths accelerate scatter_bodies; do \
	    set -- "$$@" -D$$name=clang_$$name -D$${name}_kernel=clang_$${name}_kernel; done && \
	    $(CC) -I$(srcdir)/include "$$@" -c bench/language/by_clang.c -o $@
