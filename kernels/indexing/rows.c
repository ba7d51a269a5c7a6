/* trivet_gather_rows. */
#include "kernels/common/isa.h"
#include "kernels/indexing/indices.h"
#include "kernels/indexing/rows_kernels.h"
#include "lib/cpu/pool.h"

#include <string.h>
#include <trivet/indexing.h>

#define TYPED(name) name
#include "kernels/common/sized.h"

enum {
    OUT,
    TABLE,
    INDICES
};
enum {
    PART_BYTES = 128 << 10
};

typedef struct matrices {
    trivet_matrix out;
    trivet_matrix table;
} matrices;

/* Lengths are in bytes. */
typedef struct rows {
    const trivet_array *arrays;
    size_t length;
    size_t out_stride;
    size_t table_stride;
    uint64_t last;
    atomic_bool has_fault;
} rows;

static void gather_part(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    rows *r = data;
    const int index_size = trivet_size_of(r->arrays[INDICES]);
    for (size_t row = first; row < end; row++) {
        const uint64_t index = load_sized(r->arrays[INDICES].data, index_size, (int64_t)row);
        char *to = (char *)r->arrays[OUT].data + row * r->out_stride;
        if (index <= r->last) {
            memcpy(to, (const char *)r->arrays[TABLE].data + index * r->table_stride, r->length);
        } else {
            memset(to, 0, r->length);
            atomic_store_explicit(&r->has_fault, true, memory_order_relaxed);
        }
    }
}

/* An application's CUDA memory may start anywhere; OpenCL's is aligned, and has no address. */
static size_t start_of(const trivet_context *ctx, trivet_array array)
{
    return array.offset | (trivet_is_cuda(ctx) ? (uintptr_t)array.buffer->memory : 0);
}

/* In the widest words that every row is made of. */
static trivet_status gather_on_gpu(trivet_context *ctx, const rows *r)
{
    static const trivet_type of_size[] = {
        [1] = TRIVET_U8, [2] = TRIVET_U16, [4] = TRIVET_U32, [8] = TRIVET_U64};
    const trivet_array *arrays = r->arrays;
    const size_t all = r->length | r->out_stride | r->table_stride | start_of(ctx, arrays[OUT]) |
                       start_of(ctx, arrays[TABLE]) | sizeof(uint64_t);
    const size_t word = all & -all;
    const uint64_t out_stride = r->out_stride / word;
    const uint64_t table_stride = r->table_stride / word;
    const uint64_t columns = r->length / word;
    const int index_size = trivet_size_of(arrays[INDICES]);
    trivet_array fault;
    TRIVET_TRY(trivet_watch_indices(ctx, &fault));
    return trivet_run_items(ctx, gather_rows_kernel(of_size[word]), arrays[INDICES].count * columns,
                            (const void *[]){&arrays[OUT], &out_stride, &arrays[TABLE],
                                             &table_stride, &columns, &arrays[INDICES], &index_size,
                                             &r->last, &fault});
}

static trivet_status gather(trivet_context *ctx, const trivet_array *arrays, const void *details)
{
    const matrices *m = details;
    const size_t size = trivet_type_size(arrays[OUT].type);
    rows r = {arrays, m->out.columns * size, m->out.row_stride * size, m->table.row_stride * size,
              trivet_last_index(arrays[INDICES].type, m->table.rows)};
    if (arrays[OUT].buffer)
        return gather_on_gpu(ctx, &r);
    trivet_parallel(trivet_threads_for(&ctx->cpu, m->out.rows * r.length), m->out.rows,
                    trivet_divide_up(PART_BYTES, r.length), gather_part, &r);
    return r.has_fault ? trivet_index_fault() : TRIVET_OK;
}

static trivet_status check(const trivet_operand *operands, const void *details)
{
    const matrices *m = details;
    TRIVET_TRY(trivet_check_indices(&operands[INDICES], &operands[TABLE], m->table.rows));
    TRIVET_TRY(trivet_check_same_type(&operands[TABLE], &operands[OUT]));
    if (m->table.columns != m->out.columns)
        return TRIVET_REFUSE("table has %zu columns, but out has %zu; they must match",
                             m->table.columns, m->out.columns);
    return trivet_check_length(&operands[INDICES], m->out.rows);
}

trivet_status trivet_gather_rows(trivet_context *ctx, trivet_matrix out, trivet_matrix table,
                                 trivet_array indices, unsigned flags)
{
    const trivet_operand operands[] = {trivet_matrix_operand("out", out, TRIVET_PASS_OUT),
                                       trivet_matrix_operand("table", table, TRIVET_PASS_IN),
                                       {"indices", indices, TRIVET_PASS_IN, false}};
    return trivet_run(ctx, &(trivet_job){__func__, operands, TRIVET_COUNT_OF(operands), flags,
                                         .details = &(matrices){out, table}, .check = check,
                                         .on_cpu = gather, .on_gpu = gather});
}
