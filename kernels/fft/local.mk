libtrivet_la_SOURCES += \
	kernels/fft/arithmetic.h \
	kernels/fft/butterflies.h \
	kernels/fft/convolve.c \
	kernels/fft/cpu.h \
	kernels/fft/cpu_engine.c \
	kernels/fft/cpu_lanes.h \
	kernels/fft/cpu_stages.h \
	kernels/fft/cpu_steps.h \
	kernels/fft/cpu_tile.c \
	kernels/fft/cpu_tile.h \
	kernels/fft/cpu_typed.h \
	kernels/fft/fft.c \
	kernels/fft/frames.c \
	kernels/fft/frames.h \
	kernels/fft/gpu_any_program.h \
	kernels/fft/gpu_engine.c \
	kernels/fft/gpu_moves.h \
	kernels/fft/gpu_points.h \
	kernels/fft/gpu_shape.h \
	kernels/fft/gpu_stages.h \
	kernels/fft/gpu_tile.h \
	kernels/fft/kinds.h \
	kernels/fft/lines.h \
	kernels/fft/passes.c \
	kernels/fft/places.c \
	kernels/fft/places.h \
	kernels/fft/plan.c \
	kernels/fft/plan.h \
	kernels/fft/program.c \
	kernels/fft/program.h \
	kernels/fft/roots.c \
	kernels/fft/roots.h \
	kernels/fft/steps.c \
	kernels/fft/steps.h \
	kernels/fft/tables.c \
	kernels/fft/transform.c \
	kernels/fft/transform.h \
	kernels/fft/trials.c
isa_sources += kernels/fft/cpu.c
builtin_kernels += \
	kernels/fft/padded_f32.trv \
	kernels/fft/padded_f64.trv \
	kernels/fft/powers.trv \
	kernels/fft/step.trv \
	kernels/fft/tiles_f32.trv \
	kernels/fft/tiles_f64.trv
pkginclude_HEADERS += include/trivet/fft.h
trivet_SOURCES += kernels/fft/selftest.c
