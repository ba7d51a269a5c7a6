libtrivet_la_SOURCES += \
	kernels/morphology/cpu_histograms.h \
	kernels/morphology/cpu_keys.h \
	kernels/morphology/cpu_least.h \
	kernels/morphology/cpu_median.h \
	kernels/morphology/cpu_typed.h \
	kernels/morphology/gpu_key_tile.h \
	kernels/morphology/gpu_keys.h \
	kernels/morphology/morphology.c \
	kernels/morphology/networks.h \
	kernels/morphology/plan_cpu.c \
	kernels/morphology/plan_gpu.c \
	kernels/morphology/ranks.c \
	kernels/morphology/ranks.h \
	kernels/morphology/trials.c \
	kernels/morphology/tuning.h \
	kernels/morphology/window.h
isa_sources += kernels/morphology/cpu.c
builtin_kernels += \
	kernels/morphology/least.trv \
	kernels/morphology/median.trv \
	kernels/morphology/small.trv
pkginclude_HEADERS += include/trivet/morphology.h
trivet_SOURCES += kernels/morphology/selftest.c
