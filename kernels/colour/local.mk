libtrivet_la_SOURCES += \
	kernels/colour/cpu.h \
	kernels/colour/cpu_mix.h \
	kernels/colour/pixels.c \
	kernels/colour/planes.c \
	kernels/colour/streams.c \
	kernels/colour/streams.h \
	kernels/colour/trials.c \
	kernels/colour/weights.h \
	kernels/colour/yuv.c
isa_sources += \
	kernels/colour/cpu.c \
	kernels/colour/cpu_yuv.c
builtin_kernels += \
	kernels/colour/channels.trv \
	kernels/colour/planes.trv \
	kernels/colour/yuv.trv
pkginclude_HEADERS += include/trivet/colour.h
trivet_SOURCES += kernels/colour/selftest.c
