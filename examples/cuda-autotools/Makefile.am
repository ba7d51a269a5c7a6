include trivet-cuda.am

bin_PROGRAMS = squares
squares_SOURCES = main.c squares.h
TESTS = squares

if HAVE_CUDA
# With the static runtime the program is one file that starts anywhere.
squares_SOURCES += squares.cu
squares_LDADD = $(CUDA_LINK_STATIC)

# The same program with the shared runtime, which is installed in lib/squares.
bin_PROGRAMS += squares-shared
squares_shared_SOURCES = $(squares_SOURCES)
squares_shared_LDADD = $(CUDA_LINK_SHARED)
squares_shared_LDFLAGS = $(CUDA_RPATH_ORIGIN)/../lib/squares

install-exec-local:
	$(CUDA_INSTALL_RUNTIME) "$(DESTDIR)$(bindir)/../lib/squares"

uninstall-local:
	$(CUDA_UNINSTALL_RUNTIME) "$(DESTDIR)$(bindir)/../lib/squares"
endif
