libtrivet_la_SOURCES += \
	kernels/select/by_key.c \
	kernels/select/by_key.h \
	kernels/select/compact.c \
	kernels/select/compact.h \
	kernels/select/cpu.h \
	kernels/select/cpu_runs_typed.h \
	kernels/select/cpu_select.c \
	kernels/select/cpu_select.h \
	kernels/select/cpu_typed.h \
	kernels/select/cpu_vectors.h \
	kernels/select/gpu_carry.h \
	kernels/select/gpu_finish.h \
	kernels/select/gpu_pyramid.h \
	kernels/select/interval.h \
	kernels/select/select.c \
	kernels/select/shape.h \
	kernels/select/trials.c
isa_sources += \
	kernels/select/cpu.c \
	kernels/select/cpu_runs.c
builtin_kernels += \
	kernels/select/by_key.trv \
	kernels/select/compact.trv
pkginclude_HEADERS += include/trivet/select.h
trivet_SOURCES += kernels/select/selftest.c
