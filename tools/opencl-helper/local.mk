if OPENCL_HELPER
module_PROGRAMS = opencl-scout
opencl_scout_SOURCES = \
	lib/backend/opencl/devices.c \
	lib/backend/opencl/facts.c \
	lib/backend/opencl/loader.c \
	lib/base/words.c \
	lib/os/linux/fingerprint.c \
	tools/opencl-helper/icd_files.c \
	tools/opencl-helper/icd_files.h \
	tools/opencl-helper/inputs.c \
	tools/opencl-helper/inputs.h \
	tools/opencl-helper/listing.c \
	tools/opencl-helper/listing.h \
	tools/opencl-helper/main.c \
	$(os_helper_sources)
opencl_scout_CPPFLAGS = $(AM_CPPFLAGS) $(OPENCL_CFLAGS)

build_tree_links += link-opencl-helper
link-opencl-helper: opencl-scout$(EXEEXT)
	$(AM_V_at)$(MKDIR_P) .libs/trivet-0 && cd .libs/trivet-0 && rm -f opencl-scout$(EXEEXT) && \
	    $(LN_S) ../../opencl-scout$(EXEEXT) .
endif
