# Peers are linked here and nowhere else. BENCH names the groups to run, and the default is all.
# The sweep follows, unless BENCH is given and SWEEP is not.
.PHONY: bench
bench: all
	$(AM_V_at)$(MAKE) $(AM_MAKEFLAGS) bench/bench$(EXEEXT)
	$(AM_V_at)bench/bench$(EXEEXT) $(BENCH)
	$(AM_V_at)set -- $(SWEEP); test $$# = 0 && test -n '$(BENCH)' || $(MAKE) $(AM_MAKEFLAGS) sweep

EXTRA_PROGRAMS += bench/bench
bench_bench_SHORTNAME = bench
bench_bench_SOURCES = bench/main.c
bench_bench_CFLAGS = $(AM_CFLAGS) -fopenmp
bench_bench_CPPFLAGS = $(AM_CPPFLAGS) $(CUDA_CFLAGS) $(OPENCL_CFLAGS)
bench_bench_LDADD = $(language_peers) libtrivet.la -lm
EXTRA_bench_bench_DEPENDENCIES = $(language_peers)

$(bench_bench_OBJECTS): family_list.h

# A folder adds its .cu files to cuda_peers, and their headers to cuda_peer_headers.
cuda_peers =
cuda_peer_headers =
cuda_peer_objects = $(cuda_peers:.cu=.peer.o)
EXTRA_DIST += $(cuda_peers) $(cuda_peer_headers)
CLEANFILES += bench/bench$(EXEEXT) $(cuda_peer_objects)

if HAVE_CUDA
bench_bench_LDADD += $(cuda_peer_objects) $(CUDA_STATIC_LIBS) -lstdc++ -lm
EXTRA_bench_bench_DEPENDENCIES += $(cuda_peer_objects)
endif

EXTRA_DIST += bench/results \
	bench/summary/__main__.py \
	bench/summary/chart.py \
	bench/summary/families.py \
	bench/summary/rows.py \
	bench/summary/tables.py

# families.mk includes the folder of each kernel family.
include bench/common/local.mk
include bench/host/local.mk
include bench/language/local.mk
include bench/sweep/local.mk

SUFFIXES += .cu .peer.o
.cu.peer.o:
	$(AM_V_GEN)$(compile_cuda_peer) -c $< -o $@

compile_cuda_peer = $(MKDIR_P) $(@D) && '$(NVCC)' $(CUDA_NVCCFLAGS) $(CUDA_GENCODE) -O3 -std=c++17 \
	-diag-suppress=177 -I. -I$(srcdir) -I$(srcdir)/include

$(cuda_peer_objects): $(cuda_peer_headers)

# By hand, so that the project needs no C++ compiler.
compile_cxx_peer = $(AM_V_GEN)$(MKDIR_P) $(@D) && $(PEER_CXX) -O2 -I$(srcdir) -I$(srcdir)/include -c
