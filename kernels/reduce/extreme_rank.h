/* The element wanted has the least rank: a NaN, else the first in sorted order. Per width. */
HELPER KEY TYPED(rank_of)(const TYPED(order) order, KEY bits)
{
    const KEY code = TYPED(encode)(order, bits);
    return (KEY)(code > order.last_number ? 0 : code + (order.rotation != 0));
}
