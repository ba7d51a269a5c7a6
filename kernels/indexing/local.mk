libtrivet_la_SOURCES += kernels/indexing/indexing.c
builtin_kernels += kernels/indexing/gather.trv
