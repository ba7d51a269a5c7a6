libtrivet_la_SOURCES += \
	kernels/scan/cpu.h \
	kernels/scan/cpu_block.h \
	kernels/scan/cpu_typed.h \
	kernels/scan/gpu_section.h \
	kernels/scan/scan.c \
	kernels/scan/scan.h \
	kernels/scan/shape.h \
	kernels/scan/threads.c \
	kernels/scan/trials.c
isa_sources += kernels/scan/cpu.c
builtin_kernels += kernels/scan/scan.trv
trivet_SOURCES += kernels/scan/selftest.c
