bench_bench_SOURCES += bench/indexing/rows.c
cuda_peers += bench/indexing/thrust.cu
cuda_peer_headers += bench/indexing/peers.h

bench_sweep_sweep_SOURCES += bench/indexing/sweep.c
sweep_cuda_peers += bench/indexing/sweep.cu
