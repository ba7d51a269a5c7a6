include_HEADERS = include/trivet.h
pkginclude_HEADERS = \
	include/trivet/array.h \
	include/trivet/base.h \
	include/trivet/context.h \
	include/trivet/cuda.h \
	include/trivet/opencl.h \
	include/trivet/device.h \
	include/trivet/elementwise.h \
	include/trivet/generated.h \
	include/trivet/histogram.h \
	include/trivet/host.h \
	include/trivet/indexing.h \
	include/trivet/matrix.h \
	include/trivet/image.h \
	include/trivet/sort.h \
	include/trivet/select.h \
	include/trivet/convert.h \
	include/trivet/random.h \
	include/trivet/range.h \
	include/trivet/reduce.h
