/* Reduces a value from each item of a group, by combining neighbouring pairs again and again. The
   includer defines BLOCK_REDUCE_T; BLOCK_SIZE, a power of two from 16; BLOCK_COMBINE(op, a, b); and
   BLOCK_USUAL_OP, the op that gets code of its own. Every item calls block_reduce, and the first
   gets the result. It needs a barrier between two calls on the same space. */

/* Count is a constant power of two. */
HELPER BLOCK_REDUCE_T fold_pairs(BLOCK_REDUCE_T *values, int count, int op)
{
    FOR_UNROLLED (int step = 1; step < count; step *= 2) {
        FOR_UNROLLED (int i = 0; i < count; i += 2 * step)
            values[i] = BLOCK_COMBINE(op, values[i], values[i + step]);
    }
    return values[0];
}

#if SUBGROUP_WIDTH > 1

#define BLOCK_SUBGROUPS (BLOCK_SIZE / SUBGROUP_WIDTH)

typedef struct {
    BLOCK_REDUCE_T of_subgroup[BLOCK_SUBGROUPS];
} block_reduce_space;

/* The first lane gets the result for so many. */
HELPER BLOCK_REDUCE_T fold_lanes(BLOCK_REDUCE_T value, int lanes, int op)
{
    FOR_ROLLED (int step = 1; step < lanes; step *= 2) {
        union {
            BLOCK_REDUCE_T value;
            uint32_t words[(sizeof(BLOCK_REDUCE_T) + 3) / 4];
        } other = {value};
        FOR_UNROLLED (int k = 0; k < (int)(sizeof other.words / 4); k++)
            other.words[k] = SUBGROUP_SHUFFLE_XOR(other.words[k], step);
        value = BLOCK_COMBINE(op, value, other.value);
    }
    return value;
}

HELPER BLOCK_REDUCE_T block_reduce(IN_LOCAL block_reduce_space *space, BLOCK_REDUCE_T value, int op)
{
    value = fold_lanes(value, SUBGROUP_WIDTH, op);
    if (SUBGROUP_LANE == 0)
        space->of_subgroup[ITEM / SUBGROUP_WIDTH] = value;
    BARRIER();
    if (ITEM < SUBGROUP_WIDTH)
        value = fold_lanes(space->of_subgroup[ITEM % BLOCK_SUBGROUPS], BLOCK_SUBGROUPS, op);
    return value;
}

#else

#define BLOCK_FOLD 16
#define BLOCK_FOLDS (BLOCK_SIZE / BLOCK_FOLD)

typedef struct {
    BLOCK_REDUCE_T of_items[BLOCK_SIZE];
    BLOCK_REDUCE_T of_folds[BLOCK_FOLDS];
} block_reduce_space;

HELPER BLOCK_REDUCE_T fold_local(IN_LOCAL const BLOCK_REDUCE_T *values, int count, int op)
{
    BLOCK_REDUCE_T held[BLOCK_FOLDS > BLOCK_FOLD ? BLOCK_FOLDS : BLOCK_FOLD];
    FOR_UNROLLED (int i = 0; i < count; i++)
        held[i] = values[i];
    if (op == BLOCK_USUAL_OP)
        return fold_pairs(held, count, BLOCK_USUAL_OP);
    return fold_pairs(held, count, op);
}

HELPER BLOCK_REDUCE_T block_reduce(IN_LOCAL block_reduce_space *space, BLOCK_REDUCE_T value, int op)
{
    space->of_items[ITEM] = value;
    BARRIER();
    if (ITEM < BLOCK_FOLDS)
        space->of_folds[ITEM] = fold_local(space->of_items + ITEM * BLOCK_FOLD, BLOCK_FOLD, op);
    BARRIER();
    if (ITEM == 0)
        value = fold_local(space->of_folds, BLOCK_FOLDS, op);
    return value;
}

#endif
