bench_bench_SOURCES += bench/reduce/rows.c
cuda_peers += bench/reduce/cub.cu
cuda_peer_headers += bench/reduce/peers.h

bench_sweep_sweep_SOURCES += bench/reduce/sweep.c
sweep_cuda_peers += bench/reduce/sweep.cu
