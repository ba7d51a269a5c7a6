bench_bench_SOURCES += \
	bench/host/host.h \
	bench/host/marks.c \
	bench/host/overheads.c \
	bench/host/routing.c \
	bench/host/start.c
cuda_peers += bench/host/peers.cu
cuda_peer_headers += bench/host/peers.h

if HAVE_CUDA
bench_bench_SOURCES += bench/host/copies.c
endif
