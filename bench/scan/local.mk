bench_bench_SOURCES += bench/scan/rows.c
cuda_peers += bench/scan/cub.cu
cuda_peer_headers += bench/scan/peers.h
