/* Exclusive sums of integers over a group. The includer defines BLOCK_SCAN_T, and BLOCK_SIZE, a
   multiple of 32. Every item calls block_exclusive_sum, which has barriers, and needs one more
   between two calls on the same space. */

#if SUBGROUP_WIDTH > 1

typedef struct {
    BLOCK_SCAN_T of_subgroup[BLOCK_SIZE / SUBGROUP_WIDTH];
} block_scan_space;

HELPER BLOCK_SCAN_T block_exclusive_sum(IN_LOCAL block_scan_space *space, BLOCK_SCAN_T value,
                                        BLOCK_SCAN_T *total)
{
    BLOCK_SCAN_T sum = value;
    FOR_UNROLLED (int step = 1; step < SUBGROUP_WIDTH; step *= 2) {
        const BLOCK_SCAN_T earlier = SUBGROUP_SHUFFLE_UP(sum, step);
        sum += SUBGROUP_LANE >= step ? earlier : 0;
    }
    if (SUBGROUP_LANE == SUBGROUP_WIDTH - 1)
        space->of_subgroup[ITEM / SUBGROUP_WIDTH] = sum;
    BARRIER();
    *total = 0;
    FOR_UNROLLED (int subgroup = 0; subgroup < BLOCK_SIZE / SUBGROUP_WIDTH; subgroup++) {
        sum += subgroup == ITEM / SUBGROUP_WIDTH ? *total : 0;
        *total += space->of_subgroup[subgroup];
    }
    return sum - value;
}

#else

#define BLOCK_ROW 16
#define BLOCK_ROWS (BLOCK_SIZE / BLOCK_ROW)

/* Padded, so that the rows start in different banks. */
typedef struct {
    BLOCK_SCAN_T rows[BLOCK_ROWS][BLOCK_ROW + 1];
    BLOCK_SCAN_T of_row[BLOCK_ROWS];
} block_scan_space;

HELPER BLOCK_SCAN_T block_exclusive_sum(IN_LOCAL block_scan_space *space, BLOCK_SCAN_T value,
                                        BLOCK_SCAN_T *total)
{
    space->rows[ITEM / BLOCK_ROW][ITEM % BLOCK_ROW] = value;
    BARRIER();
    if (ITEM < BLOCK_ROWS) {
        BLOCK_SCAN_T in_row = 0;
        FOR_UNROLLED (int i = 0; i < BLOCK_ROW; i++) {
            const BLOCK_SCAN_T next = space->rows[ITEM][i];
            space->rows[ITEM][i] = in_row;
            in_row += next;
        }
        space->of_row[ITEM] = in_row;
    }
    BARRIER();
    BLOCK_SCAN_T sum = space->rows[ITEM / BLOCK_ROW][ITEM % BLOCK_ROW];
    *total = 0;
    FOR_UNROLLED (int row = 0; row < BLOCK_ROWS; row++) {
        sum += row == ITEM / BLOCK_ROW ? *total : 0;
        *total += space->of_row[row];
    }
    return sum;
}

#endif
