/* The place of an extreme. */

/* The first element that is a NaN, or that has the value's bits; or count if there is none. */
HELPER size_t TYPED(place_of)(const T *in, size_t count, T value, bool wants_nan)
{
    for (size_t i = 0; i < count; i += LANES) {
        /* The last vector may go over some elements again. */
        i = i + LANES > count && i > 0 ? count - LANES : i;
        const TYPED(vector) v =
            count >= LANES ? TYPED(load)(in + i) : TYPED(load_few)(in, count, value);
        const words holds =
            wants_nan ? TYPED(are_nan)(v) : (words)((TYPED(bits))v == TYPED(bits_of)(value));
        const uint64_t marks = marks_of(holds);
        if (marks != 0)
            return i + (size_t)__builtin_ctzll(marks) / MARK_BITS / sizeof(T);
    }
    return count;
}

static size_t TYPED(find)(const trivet_cpu_terms *terms)
{
    const T *in = terms->a;
    const int op = terms->op == TRIVET_MIN ? OP_MIN : OP_MAX;
    const T unbeatable = TYPED(identity)(op == OP_MIN ? OP_MAX : OP_MIN);
    const size_t length = trivet_max(
        trivet_min(terms->count / STRETCHES / LANES * LANES, MAX_STRETCH_BYTES / sizeof(T)),
        MIN_STRETCH_BYTES / sizeof(T));
    T best = TYPED(identity)(op);
    size_t best_first = 0;
    for (size_t first = 0; first < terms->count && (T_FLOAT || best != unbeatable);
         first += length) {
        const trivet_cpu_terms stretch = {in + first, NULL,
                                          trivet_min(length, terms->count - first), terms->op,
                                          terms->prefetches};
        bool may_have_nan;
        const T extreme = TYPED(extreme)(&stretch, &may_have_nan);
        if (T_FLOAT && may_have_nan) {
            const size_t place = TYPED(place_of)(in + first, stretch.count, 0, true);
            if (place < stretch.count)
                return first + place;
        }
        const T better = TYPED(combine)(op, best, extreme);
        best_first = TYPED(bits_of)(better) != TYPED(bits_of)(best) ? first : best_first;
        best = better;
    }
    return best_first + TYPED(place_of)(in + best_first, terms->count - best_first, best, false);
}
