bench_bench_SOURCES += \
	bench/primitives.c \
	bench/primitives.h \
	bench/primitives_cpu.c \
	bench/primitives_peers.h
cuda_peers += bench/primitives_peers.cu
cuda_peer_headers += bench/primitives_peers.h
EXTRA_DIST += bench/primitives_boost.cxx bench/primitives_highway.cxx
CLEANFILES += bench/primitives_boost.peer.o bench/primitives_highway.peer.o

# By hand, so that the project needs no C++ compiler.
compile_cxx_peer = $(AM_V_GEN)$(MKDIR_P) bench && $(PEER_CXX) -O2 -I$(srcdir) -I$(srcdir)/include -c

bench/primitives_boost.peer.o: bench/primitives_boost.cxx bench/primitives_peers.h
	$(compile_cxx_peer) $(OPENCL_CFLAGS) $(srcdir)/bench/primitives_boost.cxx -o $@

bench/primitives_highway.peer.o: bench/primitives_highway.cxx bench/primitives_peers.h
	$(compile_cxx_peer) $(HIGHWAY_CFLAGS) $(srcdir)/bench/primitives_highway.cxx -o $@

if HAVE_HIGHWAY
bench_bench_LDADD += bench/primitives_highway.peer.o $(HIGHWAY_LIBS) -lstdc++
endif

if HAVE_CUDA
bench_bench_SOURCES += bench/primitives_gpu.c
if HAVE_BOOST_COMPUTE
bench_bench_LDADD += bench/primitives_boost.peer.o -lOpenCL -lstdc++
endif
endif
