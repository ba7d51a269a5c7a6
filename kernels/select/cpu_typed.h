/* trivet_select_steps for one width. A mask is judged as bytes that differ from 0. */
#include "kernels/common/order.h"
#include "kernels/select/interval.h"

typedef struct TYPED(test) {
    TYPED(order) order;
    TYPED(interval) range;
} TYPED(test);

HELPER bool TYPED(is_kept)(const T *in, int rule, const TYPED(test) test)
{
    if (rule == SELECT_BY_COMPARISON)
        return TYPED(is_inside)(test.order, test.range, *in) != test.range.is_outside;
    return *in != (rule == SELECT_BY_MASK ? 0 : in[-1]);
}

#ifdef __AVX2__

typedef T TYPED(lanes) __attribute__((vector_size(sizeof(vector))));

HELPER vector TYPED(judge_lanes)(const T *in, int rule, const TYPED(test) test)
{
    TYPED(lanes) v;
    TYPED(lanes) other = {0};
    memcpy(&v, in, sizeof v);
    if (rule == SELECT_BY_COMPARISON) {
        const TYPED(lanes) folded = v ^ (-(v >> (T_BITS - 1)) & test.order.if_negative);
        const T low = (T)(test.order.rotation + test.range.low);
        return (vector)((folded ^ test.order.flip) - low <= test.range.span);
    }
    if (rule == SELECT_RUN_STARTS)
        memcpy(&other, in - 1, sizeof other);
    return (vector)(v == other);
}

HELPER uint64_t TYPED(judge_word)(const T *in, int rule, const TYPED(test) test)
{
    uint64_t marks = 0;
    FOR_UNROLLED (size_t i = 0; i < MARKS_PER_WORD; i += sizeof(vector) / sizeof(T)) {
        marks |= marks_of(TYPED(judge_lanes)(in + i, rule, test), sizeof(T)) << i;
    }
    return rule != SELECT_BY_COMPARISON || test.range.is_outside ? ~marks : marks;
}

/* May write over MARKS_PER_WORD elements. */
HELPER T *TYPED(pack_word)(T *out, const T *in, uint64_t marks)
{
    const size_t lanes = packed_lanes(sizeof(T));
    FOR_UNROLLED (size_t i = 0; i < MARKS_PER_WORD; i += lanes) {
        const unsigned some = (unsigned)(marks >> i) & ((1U << lanes) - 1);
        pack_lanes(out, in + i, some, sizeof(T));
        out += __builtin_popcount(some);
    }
    return out;
}

#else

HELPER uint64_t TYPED(judge_word)(const T *in, int rule, const TYPED(test) test)
{
    uint8_t is_kept[MARKS_PER_WORD];
    for (size_t i = 0; i < MARKS_PER_WORD; i++)
        is_kept[i] = TYPED(is_kept)(in + i, rule, test);
    uint64_t marks = 0;
    FOR_UNROLLED (size_t i = 0; i < MARKS_PER_WORD; i += 8) {
        uint64_t bytes;
        memcpy(&bytes, is_kept + i, sizeof bytes);
        /* The product has each byte's low bit in its top byte. */
        marks |= bytes * UINT64_C(0x0102040810204080) >> 56 << i;
    }
    return marks;
}

/* Every element is written, and one that is not kept is overwritten: no branch to mispredict. */
HELPER T *TYPED(pack_word)(T *out, const T *in, uint64_t marks)
{
    FOR_UNROLLED (size_t i = 0; i < MARKS_PER_WORD; i++) {
        *out = in[i];
        out += marks & 1;
        marks >>= 1;
    }
    return out;
}

#endif

/* If is_first, nothing may be read before in, so the first word is judged from element 1 on. */
HELPER size_t TYPED(judge_by)(uint64_t *restrict marks, const T *in, size_t count, bool is_first,
                              int rule, const TYPED(test) test)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i += MARKS_PER_WORD) {
        const size_t left = count - i;
        uint64_t word = 0;
        if (count >= (size_t)MARKS_PER_WORD + is_first) {
            const size_t lead = is_first && i == 0;
            const size_t back = MARKS_PER_WORD - trivet_min(left, MARKS_PER_WORD);
            word = TYPED(judge_word)(in + i + lead - back, rule, test) >> back << lead | lead;
        } else {
            for (size_t j = 0; j < left; j++)
                word |= (uint64_t)((is_first && j == 0) || TYPED(is_kept)(in + j, rule, test)) << j;
        }
        *marks++ = word;
        kept += (size_t)__builtin_popcountll(word);
    }
    return kept;
}

#if T_BITS == 8
static size_t judge_mask(uint64_t *marks, const T *mask, size_t count)
{
    return TYPED(judge_by)(marks, mask, count, false, SELECT_BY_MASK, (TYPED(test)){{0}});
}
#endif

static size_t TYPED(judge)(uint64_t *marks, const trivet_selection *s, size_t first, size_t count)
{
    const T *in = (const T *)s->in.data + first;
    if (s->rule == SELECT_BY_MASK)
        return judge_mask(marks, (const uint8_t *)s->test.data + first, count);
    if (s->rule == SELECT_RUN_STARTS)
        return TYPED(judge_by)(marks, in, count, first == 0, SELECT_RUN_STARTS, (TYPED(test)){{0}});
    const TYPED(order) order = TYPED(order_of)(trivet_order_kind(s->in.type, false));
    const TYPED(test)
        test = {order, TYPED(interval_of)(order, s->comparison, *(const T *)s->test.data)};
    return TYPED(judge_by)(marks, in, count, false, SELECT_BY_COMPARISON, test);
}

static void TYPED(pack)(void *to, size_t count, const void *from, const uint64_t *marks,
                        size_t length)
{
    T *out = to;
    const T *in = from;
    const T *end = out + count;
    const bool is_dense = count > length / SPARSE_FRACTION;
    for (; is_dense && end - out >= MARKS_PER_WORD; in += MARKS_PER_WORD, marks++) {
        if (*marks == UINT64_MAX) {
            FOR_UNROLLED (size_t i = 0; i < MARKS_PER_WORD; i += CACHE_LINE / sizeof(T)) {
                memcpy(out + i, in + i, CACHE_LINE);
            }
            out += MARKS_PER_WORD;
        } else if (*marks != 0) {
            out = TYPED(pack_word)(out, in, *marks);
        }
    }
    for (; out < end; in += MARKS_PER_WORD, marks++) {
        for (uint64_t word = *marks; word != 0 && out < end; word &= word - 1)
            *out++ = in[__builtin_ctzll(word)];
    }
}

static const trivet_select_steps TYPED(steps) = {TYPED(judge), TYPED(pack)};
