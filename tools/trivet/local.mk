bin_PROGRAMS += trivet
trivet_SOURCES = \
	tools/trivet/commands.h \
	tools/trivet/devices.c \
	tools/trivet/json.c \
	tools/trivet/json.h \
	tools/trivet/main.c
trivet_LDADD = libtrivet.la
trivet_LDFLAGS = $(TOOL_RUN_PATH)
dist_man_MANS += tools/trivet/trivet.1
