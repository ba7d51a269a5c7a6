# The macros, installed for aclocal.
aclocaldir = $(datadir)/aclocal
trivet_macros = \
	m4/trivet-configure.m4 \
	m4/trivet-cuda-archs.m4 \
	m4/trivet-cuda-components.m4 \
	m4/trivet-cuda-nvcc.m4 \
	m4/trivet-cuda-places.m4 \
	m4/trivet-cuda-toolkit.m4 \
	m4/trivet-cuda.m4 \
	m4/trivet-facts.m4 \
	m4/trivet-kernel.m4 \
	m4/trivet-opencl-layers.m4 \
	m4/trivet-opencl-places.m4 \
	m4/trivet-opencl.m4 \
	m4/trivet-search.m4 \
	m4/trivet-target.m4 \
	m4/trivet-text.m4
dist_aclocal_DATA = $(trivet_macros)
