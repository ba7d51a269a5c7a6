libtrivet_la_SOURCES += \
	kernels/warp/cpu_points.h \
	kernels/warp/cpu_weigh.h \
	kernels/warp/transform.h \
	kernels/warp/trials.c \
	kernels/warp/tuning.h \
	kernels/warp/turn.c \
	kernels/warp/turning.h \
	kernels/warp/warp.c \
	kernels/warp/warping.h \
	kernels/warp/weights.h
isa_sources += \
	kernels/warp/cpu.c \
	kernels/warp/cpu_turn.c
builtin_kernels += \
	kernels/warp/turn.trv \
	kernels/warp/warp.trv
pkginclude_HEADERS += include/trivet/warp.h
trivet_SOURCES += kernels/warp/selftest.c
