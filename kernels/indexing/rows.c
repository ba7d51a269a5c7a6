/* trivet_gather_rows. */
#include "kernels/indexing/cpu_indexing.h"
#include "kernels/indexing/indices.h"
#include "kernels/indexing/rows_kernels.h"
#include "kernels/indexing/tuning.h"

#include <trivet/indexing.h>

enum {
    OUT,
    TABLE,
    INDICES
};

/* Lengths are in bytes. */
typedef struct rows {
    const trivet_operand *operands;
    size_t length;
    size_t out_stride;
    size_t table_stride;
    uint64_t last;
} rows;

/* In the widest words that every row is made of. */
static trivet_status gather_on_gpu(trivet_context *ctx, const rows *r)
{
    const trivet_array out = r->operands[OUT].array;
    const trivet_array table = r->operands[TABLE].array;
    const trivet_array indices = r->operands[INDICES].array;
    const size_t all = r->length | r->out_stride | r->table_stride | trivet_start_of(&out) |
                       trivet_start_of(&table) | sizeof(uint64_t);
    const size_t word = trivet_common_alignment(all);
    const size_t columns = r->length / word;
    const size_t words = indices.count * columns;
    const size_t tile = (size_t)ROW_WORDS_AT_ONCE(word) * INDEX_GROUP;
    trivet_array fault;
    TRIVET_TRY(trivet_watch_indices(ctx, &fault));
    return launch_gather_rows(
        ctx, trivet_integer_type(word, false),
        (trivet_grid){trivet_divide_up(words, tile), INDEX_GROUP}, out,
        (int64_t)(r->out_stride / word), table, (int64_t)(r->table_stride / word), (int64_t)columns,
        (uint32_t)trivet_divide_up((size_t)1 << 31, trivet_max(trivet_min(columns, tile), 1)),
        (int64_t)words, indices, trivet_size_of(indices), r->last, fault);
}

static trivet_status gather(trivet_context *ctx, const trivet_operand *operands,
                            const void *details)
{
    (void)details;
    const trivet_matrix out = trivet_matrix_of(&operands[OUT]);
    const trivet_matrix table = trivet_matrix_of(&operands[TABLE]);
    if (trivet_is_cpu(ctx))
        return trivet_gather_rows_on_cpu(ctx, out, table, operands[INDICES].array);
    const size_t size = trivet_type_size(operands[OUT].array.type);
    rows r = {operands, out.columns * size, out.row_stride * size, table.row_stride * size,
              trivet_last_index(operands[INDICES].array.type, table.rows)};
    return gather_on_gpu(ctx, &r);
}

static trivet_status check(const trivet_operand *operands, const void *details)
{
    (void)details;
    const trivet_matrix out = trivet_matrix_of(&operands[OUT]);
    const trivet_matrix table = trivet_matrix_of(&operands[TABLE]);
    TRIVET_TRY(trivet_check_indices(&operands[INDICES], &operands[TABLE], table.rows));
    TRIVET_TRY(trivet_check_same_type(&operands[TABLE], &operands[OUT]));
    if (table.columns != out.columns)
        return TRIVET_REFUSE("table has %zu columns, but out has %zu; they must match",
                             table.columns, out.columns);
    return trivet_check_length(&operands[INDICES], out.rows);
}

trivet_status trivet_gather_rows(trivet_context *ctx, trivet_matrix out, trivet_matrix table,
                                 trivet_array indices, unsigned flags)
{
    const trivet_operand operands[] = {
        trivet_matrix_operand("out", out, TRIVET_PASS_OUT, TRIVET_WORD_SIZED_TYPES),
        trivet_matrix_operand("table", table, TRIVET_PASS_IN, TRIVET_WORD_SIZED_TYPES),
        {"indices", indices, TRIVET_PASS_IN, TRIVET_INTEGER_TYPES}};
    return trivet_run(ctx, &(trivet_job){__func__, operands, TRIVET_COUNT_OF(operands), flags,
                                         .check = check, .on_cpu = gather, .on_gpu = gather,
                                         .is_exact_anywhere = true});
}
