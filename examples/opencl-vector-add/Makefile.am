bin_PROGRAMS = vector-add
vector_add_SOURCES = vector-add.c
vector_add_CPPFLAGS = $(OPENCL_CFLAGS) -DCL_TARGET_OPENCL_VERSION=120
vector_add_LDADD = $(OPENCL_LIBS)
