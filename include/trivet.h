/* Trivet: one binary that computes on CUDA, else OpenCL, else the CPU, with the same answer.

   The manual pages, such as trivet_scan(3), are made from these headers' comments. There, a short
   tag stands for a rule that many functions share. These are the commonest:

   @noflags   The flags must be 0.
   @apart     No output may overlap another argument.
   @statuses  It returns TRIVET_OK, or an error that trivet_error describes.
   @view      It never fails. A bad view is marked, and the call that receives it says why. */
#ifndef TRIVET_H
#define TRIVET_H

#include <trivet/array.h>
#include <trivet/axis.h>
#include <trivet/base.h>
#include <trivet/broadcasting.h>
#include <trivet/colour.h>
#include <trivet/context.h>
#include <trivet/convert.h>
#include <trivet/device.h>
#include <trivet/elementwise.h>
#include <trivet/fft.h>
#include <trivet/functions.h>
#include <trivet/grouping.h>
#include <trivet/histogram.h>
#include <trivet/host.h>
#include <trivet/image.h>
#include <trivet/indexing.h>
#include <trivet/marks.h>
#include <trivet/matrix.h>
#include <trivet/morphology.h>
#include <trivet/random.h>
#include <trivet/range.h>
#include <trivet/reduce.h>
#include <trivet/segments.h>
#include <trivet/select.h>
#include <trivet/sort.h>
#include <trivet/sparse.h>
#include <trivet/structs.h>
#include <trivet/tensor.h>
#include <trivet/warp.h>

#endif
