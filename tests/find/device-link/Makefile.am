# Device code that calls across files: in a program, and in a library with a convenience library.
include trivet-cuda.am

AM_NVCCFLAGS = -rdc=true

bin_PROGRAMS = whole with-shared with-static
whole_SOURCES = main.c launch.cu triple.cu
whole_LDADD = whole-dlink.o $(CUDA_LINK_STATIC)
whole-dlink.o: $(whole_OBJECTS)
	$(CUDA_DEVICE_LINK) $(whole_OBJECTS)

noinst_LTLIBRARIES = libtriple.la
libtriple_la_SOURCES = parts/triple.cu

lib_LTLIBRARIES = liblaunch.la
liblaunch_la_SOURCES = parts/launch.cu
liblaunch_la_LIBADD = launch-dlink.lo libtriple.la $(CUDA_LINK_STATIC)
launch-dlink.lo: $(liblaunch_la_OBJECTS) libtriple.la
	$(CUDA_DEVICE_LINK) $(liblaunch_la_OBJECTS) libtriple.la

with_shared_SOURCES = main.c
with_shared_LDADD = liblaunch.la
with_static_SOURCES = main.c
with_static_LDADD = liblaunch.la
with_static_LDFLAGS = -static-libtool-libs
