bench_bench_SOURCES += \
	bench/image/cpu.c \
	bench/image/picture.c \
	bench/image/picture.h
bench_bench_CFLAGS += -DOPENCV_PEER='"$(abs_srcdir)/bench/image/opencv_peer.py"'
EXTRA_DIST += bench/image/opencv_peer.py

if HAVE_CUDA
bench_bench_SOURCES += bench/image/gpu.c
endif
