libtrivet_la_SOURCES += \
	kernels/random/double_normal.h \
	kernels/random/random.c \
	kernels/random/trials.c
builtin_kernels += kernels/random/random.trv
pkginclude_HEADERS += include/trivet/random.h
trivet_SOURCES += kernels/random/selftest.c
