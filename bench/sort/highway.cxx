#include "bench/sort/peers.h"

#include <hwy/contrib/sort/vqsort.h>

void highway_sort(void *keys, trivet_type type, size_t count)
{
    static const hwy::Sorter sorter;
    if (type == TRIVET_F32)
        sorter(static_cast<float *>(keys), count, hwy::SortAscending());
    else if (type == TRIVET_U32)
        sorter(static_cast<uint32_t *>(keys), count, hwy::SortAscending());
    else
        sorter(static_cast<uint64_t *>(keys), count, hwy::SortAscending());
}
