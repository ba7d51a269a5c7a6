bin_PROGRAMS = vector-add
vector_add_SOURCES = vector-add.c
vector_add_CPPFLAGS = $(OPENCL_CFLAGS)
vector_add_LDADD = $(OPENCL_LIBS)
