/* A comparison with a fixed value, as an interval of the codes of order.h. Included per width. */

typedef struct {
    T low;
    T span;
    int is_outside; /* the comparison holds outside the interval instead */
} TYPED(interval);

/* A trivet_comparison is the sum of 1 for less, 2 for equal and 4 for greater. */
HELPER TYPED(interval) TYPED(interval_of)(const TYPED(order) order, int comparison, T value)
{
    const int is_not_equal = comparison == 5;
    const int wanted = is_not_equal ? 2 : comparison;
    const int is_zero = order.rotation != 0 && (T)(value << 1) == 0;
    const T last_equal = TYPED(encode)(order, is_zero ? 0 : value);
    const T first_equal = (T)(last_equal - (T)is_zero);
    const T low = (T)(wanted & 1 ? 0 : wanted & 2 ? first_equal : last_equal + 1);
    const T high = (T)(wanted & 4 ? order.last_number : wanted & 2 ? last_equal : first_equal - 1);
    const int is_empty = last_equal > order.last_number || (wanted == 1 && first_equal == 0) ||
                         (wanted == 4 && last_equal == order.last_number);
    TYPED(interval) found;
    found.low = low;
    found.span = (T)(is_empty ? (T) ~(T)0 : high - low);
    found.is_outside = is_not_equal != is_empty;
    return found;
}

HELPER int TYPED(is_inside)(const TYPED(order) order, const TYPED(interval) range, T bits)
{
    return (T)(TYPED(encode)(order, bits) - range.low) <= range.span;
}
