#include "kernels/common/isa.h"
#include "kernels/matrix/product.h"

#include <string.h>
#include <trivet/matrix.h>

enum {
    OUT,
    IN
};
enum {
    CPU_SIDE = 64
};

/* Through a buffer, since the rows of a square in place may all fall in one set of the cache. */
HELPER void transpose_square(const trivet_matrix *pair, size_t top, size_t left, size_t size)
{
    const size_t height = trivet_min(pair[IN].rows - top, CPU_SIDE);
    const size_t width = trivet_min(pair[IN].columns - left, CPU_SIDE);
    char square[sizeof(uint64_t) * CPU_SIDE * CPU_SIDE];
    for (size_t r = 0; r < height; r++)
        memcpy(square + r * CPU_SIDE * size,
               (char *)pair[IN].array.data + ((top + r) * pair[IN].row_stride + left) * size,
               width * size);
    for (size_t c = 0; c < width; c++) {
        char *to = (char *)pair[OUT].array.data + ((left + c) * pair[OUT].row_stride + top) * size;
        for (size_t r = 0; r < height; r++)
            memcpy(to + r * size, square + (r * CPU_SIDE + c) * size, size);
    }
}

static void transpose_squares(void *data, size_t first, size_t end, size_t thread)
{
    (void)thread;
    const trivet_matrix *pair = data;
    const size_t down = trivet_divide_up(pair[IN].rows, CPU_SIDE);
    const size_t size = trivet_type_size(pair[IN].array.type);
    for (size_t i = first; i < end; i++) {
        const size_t top = i % down * CPU_SIDE;
        const size_t left = i / down * CPU_SIDE;
        /* A constant size makes each element's memcpy one move. */
        if (size == 1)
            transpose_square(pair, top, left, 1);
        else if (size == 2)
            transpose_square(pair, top, left, 2);
        else if (size == 4)
            transpose_square(pair, top, left, 4);
        else
            transpose_square(pair, top, left, 8);
    }
}

static size_t squares_of(const trivet_matrix *matrix, size_t side)
{
    return trivet_divide_up(matrix->rows, side) * trivet_divide_up(matrix->columns, side);
}

static trivet_status on_cpu(trivet_context *ctx, const trivet_operand *operands,
                            const void *details)
{
    (void)details;
    trivet_matrix pair[] = {trivet_matrix_of(&operands[OUT]), trivet_matrix_of(&operands[IN])};
    trivet_parallel(trivet_threads_for(trivet_cpu_of(ctx), 2 * trivet_bytes_of(operands[IN].array)),
                    squares_of(&pair[IN], CPU_SIDE), 16, transpose_squares, pair);
    return TRIVET_OK;
}

static trivet_status on_gpu(trivet_context *ctx, const trivet_operand *operands,
                            const void *details)
{
    (void)details;
    return trivet_transpose_on_gpu(ctx, trivet_matrix_of(&operands[OUT]),
                                   trivet_matrix_of(&operands[IN]));
}

static trivet_status check(const trivet_operand *operands, const void *details)
{
    (void)details;
    const trivet_matrix pair[] = {trivet_matrix_of(&operands[OUT]),
                                  trivet_matrix_of(&operands[IN])};
    if (pair[OUT].rows != pair[IN].columns || pair[OUT].columns != pair[IN].rows)
        return TRIVET_REFUSE("out is %zu x %zu, but the transpose of in is %zu x %zu",
                             pair[OUT].rows, pair[OUT].columns, pair[IN].columns, pair[IN].rows);
    return trivet_check_same_type(&operands[IN], &operands[OUT]);
}

trivet_status trivet_transpose(trivet_context *ctx, trivet_matrix out, trivet_matrix in,
                               unsigned flags)
{
    const trivet_operand operands[] = {
        trivet_matrix_operand("out", out, TRIVET_PASS_OUT, TRIVET_WORD_SIZED_TYPES),
        trivet_matrix_operand("in", in, TRIVET_PASS_IN, TRIVET_WORD_SIZED_TYPES)};
    return trivet_run(ctx, &(trivet_job){__func__, operands, TRIVET_COUNT_OF(operands), flags,
                                         .check = check, .on_cpu = on_cpu, .on_gpu = on_gpu,
                                         .is_exact_anywhere = true});
}
