bench_bench_SOURCES += bench/scan/rows.c
cuda_peers += bench/scan/cub.cu
cuda_peer_headers += bench/scan/peers.h

bench_sweep_sweep_SOURCES += bench/scan/sweep.c
sweep_cuda_peers += bench/scan/sweep.cu
