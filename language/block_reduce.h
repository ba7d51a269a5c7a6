/* Reduces a value from each item of a group, by combining neighbouring pairs again and again. The
   includer defines BLOCK_REDUCE_T; BLOCK_SIZE, a power of two from 16; BLOCK_COMBINE(op, a, b); and
   BLOCK_USUAL_OP, the op that gets code of its own. */

#define BLOCK_FOLD 16
#define BLOCK_FOLDS (BLOCK_SIZE / BLOCK_FOLD)

typedef struct {
    BLOCK_REDUCE_T of_items[BLOCK_SIZE];
    BLOCK_REDUCE_T of_folds[BLOCK_FOLDS];
} block_reduce_space;

/* Count is a constant power of two. */
HELPER BLOCK_REDUCE_T fold_pairs(BLOCK_REDUCE_T *values, int count, int op)
{
    FOR_UNROLLED (int step = 1; step < count; step *= 2) {
        FOR_UNROLLED (int i = 0; i < count; i += 2 * step)
            values[i] = BLOCK_COMBINE(op, values[i], values[i + step]);
    }
    return values[0];
}

HELPER BLOCK_REDUCE_T fold_local(IN_LOCAL const BLOCK_REDUCE_T *values, int count, int op)
{
    BLOCK_REDUCE_T held[BLOCK_FOLDS > BLOCK_FOLD ? BLOCK_FOLDS : BLOCK_FOLD];
    FOR_UNROLLED (int i = 0; i < count; i++)
        held[i] = values[i];
    if (op == BLOCK_USUAL_OP)
        return fold_pairs(held, count, BLOCK_USUAL_OP);
    return fold_pairs(held, count, op);
}

/* Every item calls this, and the first gets the result. */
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
