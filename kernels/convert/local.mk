libtrivet_la_SOURCES += kernels/convert/convert.c
builtin_kernels += kernels/convert/compare.trv
