libtrivet_la_SOURCES += \
	kernels/image/border.h \
	kernels/image/convert.c \
	kernels/image/cpu.h \
	kernels/image/cpu_block.h \
	kernels/image/cpu_filter.h \
	kernels/image/cpu_pick.h \
	kernels/image/cpu_typed.h \
	kernels/image/filter.c \
	kernels/image/filter.h \
	kernels/image/filter_cpu.c \
	kernels/image/filter_gpu.c \
	kernels/image/gpu_area.h \
	kernels/image/gpu_samples.h \
	kernels/image/gpu_tile.h \
	kernels/image/image.c \
	kernels/image/image.h \
	kernels/image/patches.c \
	kernels/image/patches.h \
	kernels/image/resize.c \
	kernels/image/resize.h \
	kernels/image/resize_cpu.c \
	kernels/image/span.h \
	kernels/image/trials.c \
	kernels/image/tuning.h
isa_sources += kernels/image/cpu.c
builtin_kernels += \
	kernels/image/convert.trv \
	kernels/image/resize.trv \
	kernels/image/separable.trv \
	kernels/image/square.trv \
	kernels/image/weights.trv \
	kernels/image/window.trv
pkginclude_HEADERS += include/trivet/image.h
trivet_SOURCES += kernels/image/selftest.c
