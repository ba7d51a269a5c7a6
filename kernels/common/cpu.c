/* trivet_stream at each instruction set's width, for callers that are compiled only once. */
#include "kernels/common/stream.h"

const trivet_stream_code TRIVET_THIS_ISA(trivet_stream_cpu) = {trivet_stream};
