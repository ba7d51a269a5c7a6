libtrivet_la_SOURCES += \
	kernels/matrix/cpu.h \
	kernels/matrix/cpu_typed.h \
	kernels/matrix/fma.c \
	kernels/matrix/fma.h \
	kernels/matrix/gemm.c \
	kernels/matrix/gemm_cpu.c \
	kernels/matrix/gemm_gpu.c \
	kernels/matrix/gemv.c \
	kernels/matrix/gemv_gpu.c \
	kernels/matrix/gpu_panel.h \
	kernels/matrix/gpu_tile.h \
	kernels/matrix/order.h \
	kernels/matrix/product.c \
	kernels/matrix/product.h \
	kernels/matrix/scale.h \
	kernels/matrix/submatrix.c \
	kernels/matrix/transpose.c \
	kernels/matrix/transpose_gpu.c \
	kernels/matrix/trials.c \
	kernels/matrix/tuning.h
isa_sources += kernels/matrix/cpu.c
builtin_kernels += \
	kernels/matrix/finish.trv \
	kernels/matrix/gemv.trv \
	kernels/matrix/large.trv \
	kernels/matrix/medium.trv \
	kernels/matrix/small.trv \
	kernels/matrix/transpose.trv
if WINDOWS
libtrivet_la_SOURCES += kernels/matrix/fma_windows.c
endif
pkginclude_HEADERS += include/trivet/matrix.h
trivet_SOURCES += kernels/matrix/selftest.c
