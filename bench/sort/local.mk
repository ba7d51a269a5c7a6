bench_bench_SOURCES += \
	bench/sort/cpu.c \
	bench/sort/keyed.c \
	bench/sort/keyed.h
cuda_peers += bench/sort/cub.cu
cuda_peer_headers += bench/sort/peers.h
EXTRA_DIST += bench/sort/boost.cxx bench/sort/highway.cxx
CLEANFILES += bench/sort/boost.peer.o bench/sort/highway.peer.o

bench/sort/boost.peer.o: bench/sort/boost.cxx bench/sort/peers.h
	$(compile_cxx_peer) $(OPENCL_CFLAGS) $(srcdir)/bench/sort/boost.cxx -o $@

bench/sort/highway.peer.o: bench/sort/highway.cxx bench/sort/peers.h
	$(compile_cxx_peer) $(HIGHWAY_CFLAGS) $(srcdir)/bench/sort/highway.cxx -o $@

if HAVE_HIGHWAY
bench_bench_LDADD += bench/sort/highway.peer.o $(HIGHWAY_LIBS) -lstdc++
endif

if HAVE_CUDA
bench_bench_SOURCES += bench/sort/gpu.c
if HAVE_BOOST_COMPUTE
bench_bench_LDADD += bench/sort/boost.peer.o -lOpenCL -lstdc++
endif
endif

bench_sweep_sweep_SOURCES += bench/sort/sweep.c
sweep_cuda_peers += bench/sort/sweep.cu
