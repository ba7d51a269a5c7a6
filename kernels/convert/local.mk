libtrivet_la_SOURCES += \
	kernels/convert/any.c \
	kernels/convert/any.h \
	kernels/convert/convert.c \
	kernels/convert/trials.c
builtin_kernels += \
	kernels/convert/compare.trv \
	kernels/convert/complex.trv \
	kernels/convert/half.trv
pkginclude_HEADERS += include/trivet/convert.h
trivet_SOURCES += kernels/convert/selftest.c
