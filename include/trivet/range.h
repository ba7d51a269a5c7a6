/* The items over which a kernel written in a .trv file runs. */
#ifndef TRIVET_RANGE_H
#define TRIVET_RANGE_H

#include <trivet/base.h>

TRIVET_BEGIN_DECLARATIONS

typedef struct trivet_range {
    size_t size[3];       /* items along x, y and z; 1 in an unused dimension */
    uint32_t dimensions;  /* 1, 2 or 3 */
    uint32_t reserved[3]; /* zero */
} trivet_range;

TRIVET_API trivet_range trivet_range1(size_t x);
TRIVET_API trivet_range trivet_range2(size_t x, size_t y);
TRIVET_API trivet_range trivet_range3(size_t x, size_t y, size_t z);

TRIVET_END_DECLARATIONS

#endif
