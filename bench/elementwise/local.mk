bench_bench_SOURCES += bench/elementwise/rows.c

bench_sweep_sweep_SOURCES += bench/elementwise/sweep.c
sweep_cuda_peers += bench/elementwise/sweep.cu
