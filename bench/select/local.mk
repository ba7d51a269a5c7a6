bench_bench_SOURCES += bench/select/cpu.c
cuda_peers += bench/select/cub.cu
cuda_peer_headers += bench/select/peers.h

if HAVE_CUDA
bench_bench_SOURCES += bench/select/gpu.c
endif

bench_sweep_sweep_SOURCES += bench/select/sweep.c
sweep_cuda_peers += bench/select/sweep.cu
