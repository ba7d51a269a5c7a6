bench_bench_SOURCES += bench/random/rows.c
cuda_peers += bench/random/curand.cu
cuda_peer_headers += bench/random/peers.h
