bench_bench_SOURCES += \
	bench/matrix/cpu.c \
	bench/matrix/opencv.c \
	bench/matrix/product.c \
	bench/matrix/product.h

if HAVE_CUDA
bench_bench_SOURCES += bench/matrix/clblast.c bench/matrix/cublas.c bench/matrix/gpu.c
endif

bench_sweep_sweep_SOURCES += bench/matrix/openblas.c bench/matrix/sweep.c
sweep_cuda_peers += bench/matrix/sweep.cu
