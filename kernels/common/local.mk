libtrivet_la_SOURCES += \
	kernels/common/at.h \
	kernels/common/combine.h \
	kernels/common/each_type.h \
	kernels/common/element.c \
	kernels/common/element.h \
	kernels/common/element_typed.h \
	kernels/common/gpu.h \
	kernels/common/gpu_lookback.h \
	kernels/common/isa.h \
	kernels/common/lookback.c \
	kernels/common/lookback.h \
	kernels/common/map.c \
	kernels/common/map.h \
	kernels/common/one_type.h \
	kernels/common/stream.h
isa_sources += kernels/common/cpu.c
