libtrivet_la_SOURCES += \
	kernels/image/border.h \
	kernels/image/box.c \
	kernels/image/box.h \
	kernels/image/box_mean.h \
	kernels/image/convert.c \
	kernels/image/cpu.h \
	kernels/image/cpu_block.h \
	kernels/image/cpu_filter.h \
	kernels/image/cpu_integral_typed.h \
	kernels/image/cpu_pick.h \
	kernels/image/cpu_pixels.h \
	kernels/image/cpu_typed.h \
	kernels/image/filter.c \
	kernels/image/filter.h \
	kernels/image/filter_cpu.c \
	kernels/image/filter_gpu.c \
	kernels/image/gpu_area.h \
	kernels/image/gpu_pixels.h \
	kernels/image/gpu_samples.h \
	kernels/image/gpu_specialise.h \
	kernels/image/gpu_staging.h \
	kernels/image/gpu_tile.h \
	kernels/image/gpu_tiling.h \
	kernels/image/grids.c \
	kernels/image/grids.h \
	kernels/image/image.c \
	kernels/image/image.h \
	kernels/image/integral.c \
	kernels/image/integral.h \
	kernels/image/patches.c \
	kernels/image/patches.h \
	kernels/image/regions.c \
	kernels/image/regions.h \
	kernels/image/resample.c \
	kernels/image/resample.h \
	kernels/image/resize.c \
	kernels/image/resize.h \
	kernels/image/resize_cpu.c \
	kernels/image/shares.h \
	kernels/image/sobel.c \
	kernels/image/sobel.h \
	kernels/image/sobel_weights.h \
	kernels/image/span.h \
	kernels/image/specialise.h \
	kernels/image/take.c \
	kernels/image/take.h \
	kernels/image/tap_order.h \
	kernels/image/taps.c \
	kernels/image/taps.h \
	kernels/image/tiling.h \
	kernels/image/trial_images.h \
	kernels/image/trials.c \
	kernels/image/tuning.h
isa_sources += \
	kernels/image/cpu.c \
	kernels/image/cpu_box.c \
	kernels/image/cpu_integral.c \
	kernels/image/cpu_resample.c \
	kernels/image/cpu_sobel.c
builtin_kernels += \
	kernels/image/area.trv \
	kernels/image/box.trv \
	kernels/image/convert.trv \
	kernels/image/few_taps.trv \
	kernels/image/integral.trv \
	kernels/image/integral_any_order.trv \
	kernels/image/resample.trv \
	kernels/image/resize.trv \
	kernels/image/separable.trv \
	kernels/image/sobel.trv \
	kernels/image/square.trv \
	kernels/image/weights.trv \
	kernels/image/window.trv
pkginclude_HEADERS += include/trivet/image.h
trivet_SOURCES += kernels/image/selftest.c
