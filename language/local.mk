# trivet-kernel carries these, and copies them into what it writes.
language_headers = \
	$(srcdir)/language/atomics.h \
	$(srcdir)/language/clang_cuda.h \
	$(srcdir)/language/common.h \
	$(srcdir)/language/cpu.h \
	$(srcdir)/language/cpu_entry.h \
	$(srcdir)/language/division.h \
	$(srcdir)/language/elementwise.h \
	$(srcdir)/language/gpu.h \
	$(srcdir)/language/groups.h \
	$(srcdir)/language/inspection.h \
	$(srcdir)/language/inspector.h \
	$(srcdir)/language/interior.h \
	$(srcdir)/language/keywords.h \
	$(srcdir)/language/launch.h \
	$(srcdir)/language/math.h \
	$(srcdir)/language/microsoft.h \
	$(srcdir)/language/random.h \
	$(srcdir)/language/standard.h \
	$(srcdir)/language/system_macros.h \
	$(srcdir)/language/trigonometry.h \
	$(srcdir)/language/vectors.h

# A source gets each of these only if it uses it. Each may use those before it.
language_optional_headers = \
	$(srcdir)/language/math/f32.h \
	$(srcdir)/language/math/f64.h \
	$(srcdir)/language/math/pointers.h \
	$(srcdir)/language/math/predicates.h \
	$(srcdir)/language/math/order.h \
	$(srcdir)/language/math/rounding.h \
	$(srcdir)/language/math/exponents.h \
	$(srcdir)/language/math/remainders.h \
	$(srcdir)/language/math/roots.h \
	$(srcdir)/language/math/cbrt.h \
	$(srcdir)/language/math/exp_f32.h \
	$(srcdir)/language/math/exp_f64.h \
	$(srcdir)/language/math/log_f32.h \
	$(srcdir)/language/math/log_f64.h \
	$(srcdir)/language/math/pow_f64.h \
	$(srcdir)/language/math/angle_f64.h \
	$(srcdir)/language/math/sine_f64.h \
	$(srcdir)/language/math/tan_f32.h \
	$(srcdir)/language/math/arcs.h \
	$(srcdir)/language/math/hyperbolic.h \
	$(srcdir)/language/math/erf.h \
	$(srcdir)/language/math/erfc.h \
	$(srcdir)/language/bits.h \
	$(srcdir)/language/overloads.h \
	$(srcdir)/language/minmax.h \
	$(srcdir)/language/saturate.h \
	$(srcdir)/language/half.h \
	$(srcdir)/language/complex32.h \
	$(srcdir)/language/complex64.h \
	$(srcdir)/language/fixed_point.h \
	$(srcdir)/language/loops.h \
	$(srcdir)/language/matrices.h \
	$(srcdir)/language/borders.h \
	$(srcdir)/language/sampling.h

# Built-ins include these by name.
EXTRA_DIST += $(language_headers) $(language_optional_headers) \
	language/block_reduce.h \
	language/block_scan.h \
	language/lookback.h \
	language/math/fit.py \
	language/simt.h \
	language/tickets.h \
	language/tiles.h \
	language/types.h
