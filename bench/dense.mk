bench_bench_SOURCES += \
	bench/dense.c \
	bench/dense.h \
	bench/image_cpu.c \
	bench/matrix_cpu.c
bench_bench_CFLAGS += -DOPENCV_PEER='"$(abs_srcdir)/bench/opencv_peer.py"'
EXTRA_DIST += bench/opencv_peer.py

if HAVE_CUDA
bench_bench_SOURCES += \
	bench/image_gpu.c \
	bench/matrix_clblast.c \
	bench/matrix_gpu.c
endif
