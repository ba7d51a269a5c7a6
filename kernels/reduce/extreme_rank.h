/* The element wanted has the least rank: a NaN, else the first in sorted order. Per width. */
HELPER T TYPED(rank_of)(const TYPED(order) order, T bits)
{
    const T code = TYPED(encode)(order, bits);
    /* A mask, since gcc turns a choice here into a branch, and then does not vectorise. */
    const T if_number = (T)((T)0 - (T)(code <= order.last_number));
    return (T)((code + (order.rotation != 0)) & if_number);
}
