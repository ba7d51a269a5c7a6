libtrivet_la_SOURCES += \
	kernels/convert/convert.c \
	kernels/convert/convert.h
builtin_kernels += \
	kernels/convert/compare.trv \
	kernels/convert/convert.trv \
	kernels/convert/iota.trv
pkginclude_HEADERS += include/trivet/convert.h
trivet_SOURCES += kernels/convert/selftest.c
