include trivet-kernels.am

bin_PROGRAMS = wave
wave_SOURCES = main.c wave.trv extra.h
wave_LDADD = $(TRIVET_LIBS)
AM_CFLAGS = $(TRIVET_CFLAGS)
BUILT_SOURCES = wave.c
