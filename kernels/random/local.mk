libtrivet_la_SOURCES += \
	kernels/random/cpu.h \
	kernels/random/cpu_typed.h \
	kernels/random/double_normal.h \
	kernels/random/random.c \
	kernels/random/request.h \
	kernels/random/shape.h \
	kernels/random/trials.c
isa_sources += kernels/random/cpu.c
builtin_kernels += kernels/random/random.trv
pkginclude_HEADERS += include/trivet/random.h
trivet_SOURCES += kernels/random/selftest.c
