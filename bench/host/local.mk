bench_bench_SOURCES += \
	bench/host/host.h \
	bench/host/marks.c \
	bench/host/routing.c \
	bench/host/start.c

if HAVE_CUDA
bench_bench_SOURCES += bench/host/copies.c
endif
