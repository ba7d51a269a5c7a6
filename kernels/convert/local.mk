libtrivet_la_SOURCES += \
	kernels/convert/convert.c \
	kernels/convert/trials.c
builtin_kernels += kernels/convert/compare.trv
pkginclude_HEADERS += include/trivet/convert.h
trivet_SOURCES += kernels/convert/selftest.c
