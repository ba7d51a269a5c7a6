lib_LTLIBRARIES = libtrivet.la
libtrivet_la_CPPFLAGS = $(AM_CPPFLAGS) -DTRIVET_BUILDING_LIBRARY $(OPENCL_CFLAGS)
libtrivet_la_CFLAGS = $(AM_CFLAGS) $(COMPACT_CFLAGS)
libtrivet_la_LDFLAGS = -version-info 1:0:1 -no-undefined $(COMPILER_RUNTIME_LDFLAGS) \
	$(PREFIX_MAP_LDFLAGS)
libtrivet_la_LIBADD =
if ELF
libtrivet_la_LDFLAGS += -Wl,--version-script=$(srcdir)/lib/libtrivet.map
endif
EXTRA_libtrivet_la_DEPENDENCIES = lib/libtrivet.map
EXTRA_DIST += lib/libtrivet.map

# For Microsoft's linker. Without ordinals, a program binds by name and outlives a release.
if WINDOWS_DLL
libtrivet_la_LDFLAGS += -Wl,--output-def=lib/exports.def
importdir = $(libdir)
import_DATA = lib/trivet.def
CLEANFILES += lib/exports.def lib/trivet.def lib/trivet.lib
lib/trivet.def: libtrivet.la
	$(AM_V_GEN). ./libtrivet.la && { echo "LIBRARY $${dlname##*/}" && \
	    sed 's/ @[0-9]*//' lib/exports.def; } >$@.tmp && mv $@.tmp $@
if HAVE_LLVM_DLLTOOL
import_DATA += lib/trivet.lib
lib/trivet.lib: lib/trivet.def
	$(AM_V_GEN)$(LLVM_DLLTOOL) -m i386:x86-64 -d lib/trivet.def -l $@
endif
endif

include lib/sources.mk

libtrivet_la_SOURCES += $(os_sources)

if WINDOWS
os_sources = \
	lib/os/windows/cache.c \
	lib/os/windows/child.c \
	lib/os/windows/library.c \
	lib/os/windows/paths.h \
	lib/os/windows/spawn.c \
	lib/os/windows/system.c
os_helper_sources = lib/os/windows/helper.c lib/os/windows/library.c lib/os/windows/system.c
else
os_sources = \
	lib/os/posix/affinity.c \
	lib/os/posix/affinity.h \
	lib/os/posix/cache.c \
	lib/os/posix/child.c \
	lib/os/posix/cpus.c \
	lib/os/posix/library.c \
	lib/os/posix/spawn.c \
	lib/os/posix/system.c
os_helper_sources = lib/os/posix/affinity.c lib/os/posix/helper.c lib/os/posix/library.c lib/os/posix/system.c
endif

if CUDART_STATIC
cudart_libs = $(CUDA_STATIC_LIBS)
else
cudart_libs = $(CUDA_LIBS)
endif

# Beside libtrivet, which on Windows lies with the programs.
if WINDOWS
moduledir = $(bindir)/trivet-0
else
moduledir = $(libdir)/trivet-0
endif

# The installed layout, so that programs in the build tree find what lies beside libtrivet.
build_tree_links =
.PHONY: $(build_tree_links)
all-local: $(build_tree_links)

if CUDA_MODULE
module_LTLIBRARIES = cuda.la
cuda_la_SOURCES = $(cuda_sources) $(packing_sources)
# As system headers: under MinGW, NVIDIA's draw warnings.
cuda_la_CPPFLAGS = $(AM_CPPFLAGS) -DTRIVET_BUILDING_LIBRARY $(CUDA_CFLAGS:-I%=-isystem%)
cuda_la_LDFLAGS = -module -avoid-version -shared -no-undefined $(PREFIX_MAP_LDFLAGS)
if WINDOWS
# Libtool takes only import libraries for dependencies, and NVIDIA's need Microsoft's compiler.
cuda_la_LDFLAGS += $(COMPILER_RUNTIME_LDFLAGS) -Wl,'$(CUDA_RUNTIME_FILE)'
else
cuda_la_LIBADD = $(cudart_libs)
cuda_la_LDFLAGS += -export-symbols-regex '^trivet_cuda_backend$$'
if CUDART_BUNDLED
cuda_la_LDFLAGS += -Wl,--enable-new-dtags -Wl,-rpath,'$$ORIGIN'
endif
endif

build_tree_links += link-cuda
link-cuda: cuda.la
	$(AM_V_at)$(MKDIR_P) .libs/trivet-0 && cd .libs/trivet-0 && rm -f *cuda* && \
	    $(LN_S) ../cuda$(MODULE_SUFFIX) . && $(LN_S) '$(CUDA_RUNTIME_FILE)' '$(CUDA_RUNTIME_SONAME)'
else
if HAVE_CUDA
libtrivet_la_SOURCES += $(cuda_sources)
libtrivet_la_CPPFLAGS += $(CUDA_CFLAGS)
libtrivet_la_LIBADD += $(cudart_libs)
endif
endif
