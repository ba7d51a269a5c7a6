bench_bench_SOURCES += bench/convert/rows.c

bench_sweep_sweep_SOURCES += bench/convert/sweep.c
sweep_cuda_peers += bench/convert/sweep.cu
