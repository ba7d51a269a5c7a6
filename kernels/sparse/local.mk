libtrivet_la_SOURCES += \
	kernels/sparse/cpu.h \
	kernels/sparse/cpu_matrix.h \
	kernels/sparse/cpu_typed.h \
	kernels/sparse/cpu_vector.h \
	kernels/sparse/gpu.c \
	kernels/sparse/gpu_cuts.h \
	kernels/sparse/gpu_nodes.h \
	kernels/sparse/gpu_product.h \
	kernels/sparse/gpu_walk.h \
	kernels/sparse/order.h \
	kernels/sparse/product.c \
	kernels/sparse/product.h \
	kernels/sparse/sparse.c \
	kernels/sparse/threads.c \
	kernels/sparse/trials.c \
	kernels/sparse/tuning.h
isa_sources += kernels/sparse/cpu.c
builtin_kernels += \
	kernels/sparse/scale.trv \
	kernels/sparse/spmm.trv \
	kernels/sparse/spmv.trv
pkginclude_HEADERS += include/trivet/sparse.h
trivet_SOURCES += kernels/sparse/selftest.c
