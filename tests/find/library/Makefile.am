# The sources of examples/cuda-autotools, with the .cu file as a libtool library.
include trivet-cuda.am

AM_CPPFLAGS = -I$(srcdir)/gpu

lib_LTLIBRARIES = libsquares.la
libsquares_la_SOURCES = gpu/squares.cu gpu/squares.h
libsquares_la_LIBADD = $(CUDA_LINK_SHARED)
libsquares_la_LDFLAGS = $(CUDA_RPATH_ORIGIN)

bin_PROGRAMS = squares
squares_SOURCES = main.c
squares_LDADD = libsquares.la

install-exec-local:
	$(CUDA_INSTALL_RUNTIME) "$(DESTDIR)$(libdir)"

uninstall-local:
	$(CUDA_UNINSTALL_RUNTIME) "$(DESTDIR)$(libdir)"
