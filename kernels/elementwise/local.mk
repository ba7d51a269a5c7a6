libtrivet_la_SOURCES += \
	kernels/elementwise/elementwise.c \
	kernels/elementwise/trials.c
builtin_kernels += \
	kernels/elementwise/axpby.trv \
	kernels/elementwise/axpy.trv \
	kernels/elementwise/binary.trv
pkginclude_HEADERS += include/trivet/elementwise.h
trivet_SOURCES += kernels/elementwise/selftest.c
