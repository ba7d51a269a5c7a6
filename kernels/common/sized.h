/* Unsigned elements whose size is known only at run time, for .trv files and CPU code. */

HELPER uint64_t TYPED(load_sized)(GLOBAL const uint8_t *array, int size, int64_t i)
{
    if (size == 4)
        return ((GLOBAL const uint32_t *)array)[i];
    if (size == 8)
        return ((GLOBAL const uint64_t *)array)[i];
    return size == 2 ? ((GLOBAL const uint16_t *)array)[i] : array[i];
}

HELPER void TYPED(store_sized)(GLOBAL uint8_t *array, int size, int64_t i, uint64_t value)
{
    if (size == 4)
        ((GLOBAL uint32_t *)array)[i] = (uint32_t)value;
    else if (size == 8)
        ((GLOBAL uint64_t *)array)[i] = value;
    else if (size == 2)
        ((GLOBAL uint16_t *)array)[i] = (uint16_t)value;
    else
        array[i] = (uint8_t)value;
}

/* Gives each size loops of its own. The statement uses constant_size. */
#define WITH_ANY_SIZE(size, statement)                                                             \
    do {                                                                                           \
        if ((size) == 4) {                                                                         \
            const int constant_size = 4;                                                           \
            statement;                                                                             \
        } else if ((size) == 8) {                                                                  \
            const int constant_size = 8;                                                           \
            statement;                                                                             \
        } else if ((size) == 2) {                                                                  \
            const int constant_size = 2;                                                           \
            statement;                                                                             \
        } else {                                                                                   \
            const int constant_size = 1;                                                           \
            statement;                                                                             \
        }                                                                                          \
    } while (0)
