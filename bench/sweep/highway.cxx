/* Highway's vqsort, which has every sort of keys wider than a byte. */
#include "bench/sweep/peers.h"

#include <chrono>
#include <cstring>
#include <hwy/contrib/sort/vqsort.h>

template <typename T> static double time_sort(const sweep_side *side)
{
    static const hwy::Sorter sorter;
    T *keys = static_cast<T *>(side->arrays[0].data);
    const auto start = std::chrono::steady_clock::now();
    if (side->call->flags & TRIVET_DESCENDING)
        sorter(keys, side->arrays[0].count, hwy::SortDescending());
    else
        sorter(keys, side->arrays[0].count, hwy::SortAscending());
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/* A sort spoils its input, so it is asked for one call at a time. */
double time_highway(const sweep_side *side, int)
{
    if (strcmp(side->call->function, "sort") != 0)
        return -1;
    switch (side->arrays[0].type) {
    case TRIVET_I16:
        return time_sort<int16_t>(side);
    case TRIVET_U16:
        return time_sort<uint16_t>(side);
    case TRIVET_I32:
        return time_sort<int32_t>(side);
    case TRIVET_U32:
        return time_sort<uint32_t>(side);
    case TRIVET_I64:
        return time_sort<int64_t>(side);
    case TRIVET_U64:
        return time_sort<uint64_t>(side);
    case TRIVET_F32:
        return time_sort<float>(side);
    case TRIVET_F64:
        return time_sort<double>(side);
    default:
        return -1;
    }
}
