/* Exclusive sums over a group of 256 items. Every item calls sum_before, which has barriers, and
   needs one more between two calls on the same space. */
#define PREFIX_GROUP 256

#if TRIVET_CUDA

typedef struct {
    uint32_t of_warp[PREFIX_GROUP / 32];
} prefix_space;

HELPER uint32_t sum_before(prefix_space *space, uint32_t value, uint32_t *total)
{
    const int lane = ITEM % 32;
    uint32_t sum = value;
    UNROLLED for (int step = 1; step < 32; step *= 2)
    {
        const uint32_t earlier = __shfl_up_sync(0xffffffffu, sum, step);
        sum += lane >= step ? earlier : 0;
    }
    if (lane == 31)
        space->of_warp[ITEM / 32] = sum;
    BARRIER();
    *total = 0;
    UNROLLED for (int warp = 0; warp < PREFIX_GROUP / 32; warp++)
    {
        sum += warp == ITEM / 32 ? *total : 0;
        *total += space->of_warp[warp];
    }
    return sum - value;
}

#else

#define PREFIX_SIDE 16

/* A square, padded so that its rows start in different banks. */
typedef struct {
    uint32_t rows[PREFIX_SIDE][PREFIX_SIDE + 1];
    uint32_t of_row[PREFIX_SIDE];
} prefix_space;

HELPER uint32_t sum_before(IN_LOCAL prefix_space *space, uint32_t value, uint32_t *total)
{
    space->rows[ITEM / PREFIX_SIDE][ITEM % PREFIX_SIDE] = value;
    BARRIER();
    if (ITEM < PREFIX_SIDE) {
        uint32_t in_row = 0;
        UNROLLED for (int i = 0; i < PREFIX_SIDE; i++)
        {
            const uint32_t next = space->rows[ITEM][i];
            space->rows[ITEM][i] = in_row;
            in_row += next;
        }
        space->of_row[ITEM] = in_row;
    }
    BARRIER();
    uint32_t sum = space->rows[ITEM / PREFIX_SIDE][ITEM % PREFIX_SIDE];
    *total = 0;
    UNROLLED for (int row = 0; row < PREFIX_SIDE; row++)
    {
        sum += row == ITEM / PREFIX_SIDE ? *total : 0;
        *total += space->of_row[row];
    }
    return sum;
}

#endif
