libtrivet_la_SOURCES += \
	kernels/elementwise/cpu.h \
	kernels/elementwise/cpu_divide.h \
	kernels/elementwise/cpu_typed.h \
	kernels/elementwise/elementwise.c \
	kernels/elementwise/trials.c
isa_sources += kernels/elementwise/cpu.c
builtin_kernels += \
	kernels/elementwise/axpby.trv \
	kernels/elementwise/axpy.trv \
	kernels/elementwise/binary.trv
pkginclude_HEADERS += include/trivet/elementwise.h
trivet_SOURCES += kernels/elementwise/selftest.c
