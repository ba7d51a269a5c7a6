if OPENCL_SCOUT
module_PROGRAMS = opencl-scout
opencl_scout_SOURCES = tools/scout/main.c lib/opencl/devices.c lib/opencl/loader.c lib/os_posix.c \
	lib/words.c
opencl_scout_CPPFLAGS = $(AM_CPPFLAGS) $(OPENCL_CFLAGS)

build_tree_links += link-scout
link-scout: opencl-scout$(EXEEXT)
	$(AM_V_at)$(MKDIR_P) .libs/trivet-0 && cd .libs/trivet-0 && rm -f opencl-scout && \
	    $(LN_S) ../../opencl-scout .
endif
