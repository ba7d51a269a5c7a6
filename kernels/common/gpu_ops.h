/* The device's side of word_op.h, for a variant of an unsigned type or a float. */
#include "kernels/common/combine.h"

/* Gives each operation loops of its own. The statement has no barrier, and uses constant_op. */
#define WITH_CONSTANT_OP(op, statement)                                                            \
    do {                                                                                           \
        if ((op) == OP_ADD) {                                                                      \
            const int constant_op = OP_ADD;                                                        \
            statement;                                                                             \
        } else if ((op) == OP_MUL) {                                                               \
            const int constant_op = OP_MUL;                                                        \
            statement;                                                                             \
        } else if (!T_FLOAT || (op) == OP_MIN) {                                                   \
            const int constant_op = OP_MIN;                                                        \
            statement;                                                                             \
        } else {                                                                                   \
            const int constant_op = OP_MAX;                                                        \
            statement;                                                                             \
        }                                                                                          \
    } while (0)

/* Whether the order of the operations can show in a result. */
#define IS_ROUNDED(op) (T_FLOAT && ((op) == OP_ADD || (op) == OP_MUL))

#if T_FLOAT
#define FLIPPED(value, flip) (value)
#else
#define FLIPPED(value, flip) ((T)((value) ^ (T)(flip)))
#endif

HELPER uint4 flipped_vector(const uint4 bits, uint64_t flip)
{
    const uint4 flips = trivet_repeated(T_FLOAT ? 0 : flip, sizeof(T));
    return trivet_vector_of(bits.x ^ flips.x, bits.y ^ flips.y, bits.z ^ flips.z, bits.w ^ flips.w);
}

/* An element of a type that may be narrower, from its bits. Sign is that type's sign bit, if it is
 * a signed integer. */
HELPER T widened(T_WORD bits, int size, uint64_t sign)
{
#if T_FLOAT
    return size < sizeof(T) ? (T)trivet_bits_to_f32((uint32_t)bits) : TYPED(from_bits)(bits);
#else
    return size < sizeof(T) ? (T)((bits ^ (T)sign) - (T)sign) : bits;
#endif
}

/* Gives each size of such a type loops of its own, with constant_size. */
#define WITH_CONSTANT_SIZE(size, statement)                                                        \
    do {                                                                                           \
        if (T_BITS == 8 || (T_FLOAT && T_BITS == 32) || (size) == sizeof(T)) {                     \
            const int constant_size = sizeof(T);                                                   \
            statement;                                                                             \
        } else if (T_BITS == 64 && (T_FLOAT || (size) == 4)) {                                     \
            const int constant_size = 4;                                                           \
            statement;                                                                             \
        } else if (T_BITS > 16 && (size) == 2) {                                                   \
            const int constant_size = 2;                                                           \
            statement;                                                                             \
        } else {                                                                                   \
            const int constant_size = 1;                                                           \
            statement;                                                                             \
        }                                                                                          \
    } while (0)
