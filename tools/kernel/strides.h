/* Whether a kernel's code leaves the library free to pack an image. */
#ifndef TRIVET_KERNEL_STRIDES_H
#define TRIVET_KERNEL_STRIDES_H

#include "source.h"

/* False if the kernel may hold a pointer into the image, with which it could step by a stride that
   the application told it. */
bool takes_any_stride(const source *s, const signature *kernel, const char *image);

/* Whether the image may reach the macro, READ_PIXEL or SAMPLE_BILINEAR. A wrong answer costs only
 * speed. */
bool may_reach(const source *s, const signature *kernel, const char *image, const char *macro);

#endif
