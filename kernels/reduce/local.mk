libtrivet_la_SOURCES += \
	kernels/reduce/cpu.h \
	kernels/reduce/cpu_tile.h \
	kernels/reduce/cpu_typed.h \
	kernels/reduce/reduce.c \
	kernels/reduce/shape.h
isa_sources += kernels/reduce/cpu.c
builtin_kernels += kernels/reduce/reduce.trv
