/**
 * @file
 * The items over which a kernel written in a .trv file runs.
 */
#ifndef TRIVET_RANGE_H
#define TRIVET_RANGE_H

#include <trivet/base.h>

TRIVET_BEGIN_DECLARATIONS

typedef struct trivet_range {
    size_t size[3];       /**< items along x, y and z; 1 in an unused dimension */
    uint32_t dimensions;  /**< 1, 2 or 3 */
    uint32_t reserved[3]; /**< zero */
} trivet_range;

/**
 * Makes the range of a kernel with one dimension.
 *
 * @param x The number of items.
 * @return The range.
 */
TRIVET_API trivet_range trivet_range1(size_t x);

/**
 * Makes the range of a kernel with two dimensions.
 *
 * @param x The items across.
 * @param y The items down.
 * @return The range.
 */
TRIVET_API trivet_range trivet_range2(size_t x, size_t y);

/**
 * Makes the range of a kernel with three dimensions.
 *
 * @param x The items across.
 * @param y The items down.
 * @param z The number of layers.
 * @return The range.
 */
TRIVET_API trivet_range trivet_range3(size_t x, size_t y, size_t z);

TRIVET_END_DECLARATIONS

#endif
