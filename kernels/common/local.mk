libtrivet_la_SOURCES += \
	kernels/common/boxes.c \
	kernels/common/boxes.h \
	kernels/common/builtins.c \
	kernels/common/checks.c \
	kernels/common/checks.h \
	kernels/common/combine.h \
	kernels/common/convert.c \
	kernels/common/convert.h \
	kernels/common/cpu.h \
	kernels/common/cpu_convert.h \
	kernels/common/cpu_iota.h \
	kernels/common/cpu_math.h \
	kernels/common/cpu_rows_typed.h \
	kernels/common/cpu_share.c \
	kernels/common/cpu_share.h \
	kernels/common/cpu_transpose.h \
	kernels/common/divisor.h \
	kernels/common/divisor_host.h \
	kernels/common/element.c \
	kernels/common/element.h \
	kernels/common/element_typed.h \
	kernels/common/fill.c \
	kernels/common/fill.h \
	kernels/common/gpu_convert.h \
	kernels/common/gpu_offsets.h \
	kernels/common/gpu_ops.h \
	kernels/common/gpu_quotient.h \
	kernels/common/gpu_units.h \
	kernels/common/gpu_walk.h \
	kernels/common/halving.c \
	kernels/common/halving.h \
	kernels/common/isa.h \
	kernels/common/lane_orders.h \
	kernels/common/lanes.h \
	kernels/common/launch.h \
	kernels/common/lines.c \
	kernels/common/lines.h \
	kernels/common/lookback.c \
	kernels/common/lookback.h \
	kernels/common/loop.c \
	kernels/common/loop.h \
	kernels/common/map.c \
	kernels/common/map.h \
	kernels/common/of_float.h \
	kernels/common/offsets.c \
	kernels/common/offsets.h \
	kernels/common/order.h \
	kernels/common/order_host.h \
	kernels/common/order_kind.h \
	kernels/common/sequence.c \
	kernels/common/sequence.h \
	kernels/common/sized.h \
	kernels/common/stream.h \
	kernels/common/strided.c \
	kernels/common/strided.h \
	kernels/common/strided_cpu.c \
	kernels/common/strided_gpu.c \
	kernels/common/strips.c \
	kernels/common/sum_shape.h \
	kernels/common/tensor_checks.c \
	kernels/common/tensor_checks.h \
	kernels/common/tensor_map.c \
	kernels/common/tensor_map.h \
	kernels/common/transpose_tiles.c \
	kernels/common/trial.c \
	kernels/common/trial.h \
	kernels/common/trials.c \
	kernels/common/unrolled.h \
	kernels/common/vector.h \
	kernels/common/vector_typed.h \
	kernels/common/walk.c \
	kernels/common/walk.h \
	kernels/common/walk_trial.c \
	kernels/common/walk_trial.h \
	kernels/common/word_op.h
isa_sources += \
	kernels/common/cpu.c \
	kernels/common/cpu_rows.c \
	kernels/common/cpu_transpose.c
builtin_kernels += \
	kernels/common/convert.trv \
	kernels/common/fill.trv \
	kernels/common/iota.trv \
	kernels/common/strided.trv

BUILT_SOURCES += kernels/common/each_type.h
CLEANFILES += kernels/common/each_type.h
kernels/common/each_type.h: $(kernel_tool)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && ./$(kernel_tool) --each-type >$@.tmp && mv $@.tmp $@
