bench_bench_SOURCES += bench/histogram/rows.c
cuda_peers += bench/histogram/cub.cu
cuda_peer_headers += bench/histogram/peers.h

bench_sweep_sweep_SOURCES += bench/histogram/sweep.c
sweep_cuda_peers += bench/histogram/sweep.cu
