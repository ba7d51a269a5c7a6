bin_PROGRAMS += trivet

# Each kernel family adds its known answers.
trivet_SOURCES = \
	kernels/common/selftest.c \
	kernels/common/selftest.h \
	tools/trivet/apart.c \
	tools/trivet/apart.h \
	tools/trivet/bench.c \
	tools/trivet/checks.c \
	tools/trivet/checks.h \
	tools/trivet/commands.h \
	tools/trivet/devices.c \
	tools/trivet/json.c \
	tools/trivet/json.h \
	tools/trivet/main.c \
	tools/trivet/selftest.c \
	tools/trivet/survey.c \
	tools/trivet/survey.h
trivet_LDADD = libtrivet.la
trivet_LDFLAGS = $(TOOL_RUN_PATH)
dist_man_MANS += tools/trivet/trivet.1

$(trivet_OBJECTS): family_list.h
