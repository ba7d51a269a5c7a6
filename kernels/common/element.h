/* Single elements on the host, of any of TRIVET_NUMBER_TYPES. */
#ifndef TRIVET_KERNELS_COMMON_ELEMENT_H
#define TRIVET_KERNELS_COMMON_ELEMENT_H

#include "lib/family.h"

#include <string.h>

/* The result of combining nothing: for a sum, +0. */
trivet_element trivet_identity(trivet_type type, trivet_op op);

/* The value that changes nothing: for a sum of floats, -0. */
trivet_element trivet_neutral(trivet_type type, trivet_op op);

/* These convert as C does. */
trivet_element trivet_element_of(trivet_type type, double value);
double trivet_value_of(trivet_type type, trivet_element element);

/* As memcpy, which would be a call. Size is 1, 2, 4 or 8. */
static inline void trivet_store_element(void *to, const trivet_element *element, size_t size)
{
    if (size == sizeof(uint64_t))
        memcpy(to, element, sizeof(uint64_t));
    else if (size == sizeof(uint32_t))
        memcpy(to, element, sizeof(uint32_t));
    else if (size == sizeof(uint16_t))
        memcpy(to, element, sizeof(uint16_t));
    else
        memcpy(to, element, 1);
}

/* Sets the one element of an output of one of TRIVET_INDEX_TYPES. */
void trivet_store_index(trivet_array output, size_t index);

/* For kernels that learn the size of an element as they run: see sized.h. */
static inline int trivet_size_of(trivet_array array)
{
    return (int)trivet_type_size(array.type);
}

#endif
