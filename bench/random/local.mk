bench_bench_SOURCES += bench/random/rows.c
cuda_peers += bench/random/curand.cu
cuda_peer_headers += bench/random/curand.cuh bench/random/peers.h

bench_sweep_sweep_SOURCES += bench/random/sweep.c
sweep_cuda_peers += bench/random/sweep.cu
