bench_bench_SOURCES += \
	bench/sparse/cpu.c \
	bench/sparse/problem.c \
	bench/sparse/problem.h
bench_bench_CFLAGS += -DSCIPY_PEER='"$(abs_srcdir)/bench/sparse/scipy_peer.py"'
EXTRA_DIST += bench/sparse/scipy_peer.py

if HAVE_CUDA
bench_bench_SOURCES += bench/sparse/gpu.c
endif
