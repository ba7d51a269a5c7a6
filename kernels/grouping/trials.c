#include "kernels/common/trial.h"
#include "kernels/grouping/atomic_kernels.h"
#include "kernels/grouping/runs_kernels.h"
#include "kernels/grouping/shape.h"
#include "kernels/grouping/tables_kernels.h"
#include "kernels/grouping/tuning.h"

/* The indices reach only so many of the buckets. */
typedef struct problem {
    size_t buckets;
    size_t reached;
    size_t terms;
    size_t columns;
} problem;

static void reduce(trivet_trial *t, trivet_type type, trivet_op op, problem p)
{
    const size_t stride = p.columns + (p.columns > 1 && t->is_skewed);
    const trivet_array out = trivet_draw_for(t, type, p.buckets * stride, op);
    const trivet_array in = trivet_draw_for(t, type, p.terms * stride, op);
    const trivet_array indices = trivet_draw_between(t, t->is_skewed ? TRIVET_U64 : TRIVET_U16,
                                                     p.terms, 0, (double)p.reached);
    TRIVET_STEP(t, trivet_scatter_reduce_rows(
                       t->ctx, trivet_as_matrix(out, p.buckets, p.columns, stride), op,
                       trivet_as_matrix(in, p.terms, p.columns, stride), indices, 0));
}

static trivet_op op_of(const trivet_trial *t)
{
    return t->is_skewed ? TRIVET_ADD : trivet_is_float(t->type) ? TRIVET_MUL : TRIVET_MAX;
}

/* The variant for 32 bits serves narrower integers too. */
static trivet_type narrowed(const trivet_trial *t)
{
    return t->type != TRIVET_U32 ? t->type : t->is_skewed ? TRIVET_U8 : TRIVET_I16;
}

/* Items with narrow and wide rows, and then teams whose items seldom and often meet. */
static void try_tables(trivet_trial *t)
{
    reduce(t, t->type, op_of(t), (problem){7, 7, 9011, 2});
    reduce(t, narrowed(t), op_of(t), (problem){5, 5, 1100, TABLE_MAX_WIDTH + 3});
    reduce(t, t->type, op_of(t), (problem){100, 100, (TABLE_FAN + 1) * GROUPING_RUN + 5, 2});
    reduce(t, narrowed(t), TRIVET_MUL, (problem){GROUPING_MAX_NARROW_BUCKETS, 3, 700, 3});
}

/* Buckets that are searched for, and then buckets with bounds, in narrow and wide rows. */
static void try_runs(trivet_trial *t)
{
    reduce(t, t->type, TRIVET_MUL, (problem){GROUPING_MAX_NARROW_BUCKETS + 1, 4, 1030, 1});
    reduce(t, narrowed(t), op_of(t), (problem){GROUPING_FEW_BUCKETS + 1, 3, 900, 5});
    reduce(t, t->type, op_of(t), (problem){50, 50, 301, 37});
}

static void try_atomic(trivet_trial *t)
{
    const size_t size = trivet_type_size(t->type);
    const size_t many = (size_t)3 << ATOMIC_SLOT_BITS(size);
    reduce(t, t->type, TRIVET_ADD, (problem){many, many, 5003, 1});
    reduce(t, t->type, TRIVET_ADD, (problem){9, 9, 5003, 1});
    reduce(t, trivet_integer_type(size, true), TRIVET_MAX, (problem){many, many, 5003, 1});
    reduce(t, size == sizeof(float) ? TRIVET_F32 : t->type, TRIVET_MIN, (problem){99, 99, 301, 1});
}

TRIVET_TRIALS(grouping) = {{VARIANTS_OF_sum_by_items, try_tables},
                           {VARIANTS_OF_sum_narrow_runs, try_runs},
                           {VARIANTS_OF_combine_atomically, try_atomic},
                           {0}};
