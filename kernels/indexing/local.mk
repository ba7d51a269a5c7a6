libtrivet_la_SOURCES += \
	kernels/indexing/gpu_indices.h \
	kernels/indexing/indexing.c \
	kernels/indexing/indices.h \
	kernels/indexing/rows.c \
	kernels/indexing/scatter.c \
	kernels/indexing/scatter_gpu.c \
	kernels/indexing/trials.c \
	kernels/indexing/tuning.h
builtin_kernels += \
	kernels/indexing/gather.trv \
	kernels/indexing/rows.trv \
	kernels/indexing/scatter.trv
pkginclude_HEADERS += include/trivet/indexing.h
trivet_SOURCES += kernels/indexing/selftest.c
