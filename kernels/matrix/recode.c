/* GEMM of 16-bit floats, of bytes and of complex numbers on a GPU, by recoding into scratch memory.
 */
#include "kernels/matrix/recode.h"

#include "kernels/matrix/gemm_gpu.h"
#include "kernels/matrix/recode_kernels.h"
#include "kernels/matrix/tuning.h"

enum {
    /* Pieces with fewer rows or columns than half of this may not fill a device. */
    AMPLE_LINES = 2048
};

/* A factor as it is stored, and as it is recoded. */
typedef struct layout {
    trivet_recoding how;
    size_t matrices;
    size_t rows; /* of each */
    size_t columns;
    size_t new_rows;
    size_t new_stride;
    size_t bytes; /* 0 if it needs no recoding */
    trivet_array memory;
} layout;

static layout layout_of(const trivet_product *p, bool is_right)
{
    const trivet_factor *f = is_right ? &p->b : &p->a;
    const size_t lines = is_right ? p->n : p->m;
    const size_t size = trivet_type_size(trivet_part_type(p->c.type));
    const size_t parts = trivet_is_complex(p->c.type) ? 2 : 1;
    layout l = {is_right ? trivet_right_recoding(&p->a, f) : trivet_left_recoding(f),
                f->step ? p->count : 1};
    l.rows = l.how.is_along_rows ? lines : p->k;
    l.columns = l.how.is_along_rows ? p->k : lines;
    l.new_rows = l.rows * parts;
    l.new_stride = l.columns * (is_right ? parts : 1);
    if (l.new_stride * size > GPU_VECTOR_BYTES)
        l.new_stride =
            trivet_divide_up(l.new_stride * size, GPU_VECTOR_BYTES) * GPU_VECTOR_BYTES / size;
    l.bytes = trivet_needs_recoding(&l.how) ? l.matrices * l.new_rows * l.new_stride * size : 0;
    return l;
}

static trivet_status recode(trivet_context *ctx, trivet_factor *f, const layout *l)
{
    const trivet_factor old = *f;
    const trivet_type type = l->memory.type;
    const size_t parts = trivet_is_complex(old.array.type) ? 2 : 1;
    if (l->bytes == 0) {
        *f = (trivet_factor){trivet_parts_of(old.array), old.stride * parts, old.step * parts,
                             old.is_transposed};
        return TRIVET_OK;
    }
    *f = (trivet_factor){l->memory, l->new_stride, old.step ? l->new_rows * l->new_stride : 0,
                         old.is_transposed};
    const size_t rows = l->matrices * l->rows;
    const size_t across =
        parts == 1 ? trivet_divide_up(l->columns, GPU_VECTOR_BYTES / trivet_type_size(type))
                   : l->columns;
    const trivet_grid grid = {trivet_divide_up(rows * across, RECODE_GROUP), RECODE_GROUP};
    if (parts == 1)
        return launch_widen_factor(ctx, type, grid, f->array, (int64_t)f->stride, old.array,
                                   (int64_t)old.stride, (int64_t)rows, (int64_t)l->columns,
                                   old.array.type == TRIVET_BF16);
    return launch_expand_factor(ctx, type, grid, f->array, (int64_t)f->stride,
                                trivet_parts_of(old.array), (int64_t)old.stride, (int64_t)rows,
                                (int64_t)l->columns, l->how.is_right, l->how.signs[0],
                                l->how.signs[1], l->how.signs[2]);
}

static trivet_status borrow(trivet_context *ctx, const trivet_product *p, layout *l)
{
    const trivet_type type = p->c.type == TRIVET_I32 ? TRIVET_U32 : trivet_part_type(p->c.type);
    return l->bytes ? trivet_scratch(ctx, &l->memory, type, l->bytes / trivet_type_size(type))
                    : TRIVET_OK;
}

static trivet_status borrow_both(trivet_context *ctx, const trivet_product *p, layout *of_a,
                                 layout *of_b)
{
    TRIVET_TRY(borrow(ctx, p, of_a));
    return borrow(ctx, p, of_b);
}

static trivet_status make_at_once(trivet_context *ctx, const trivet_product *p, const layout *of_a,
                                  const layout *of_b)
{
    trivet_product real = trivet_with_real_results(p);
    if (trivet_is_complex(p->c.type)) {
        real.k *= 2;
        real.slice_length *= 2;
    }
    TRIVET_TRY(recode(ctx, &real.a, of_a));
    TRIVET_TRY(recode(ctx, &real.b, of_b));
    return trivet_gemm_on_gpu(ctx, &real);
}

/* Of one slice of one product. */
static trivet_product some_columns(const trivet_product *p, size_t first, size_t count)
{
    trivet_product piece = *p;
    piece.n = count;
    piece.c = trivet_array_from(p->c, first);
    piece.b.array = trivet_array_from(p->b.array, first * (p->b.is_transposed ? p->b.stride : 1));
    return piece;
}

typedef trivet_product cutter(const trivet_product *p, size_t first, size_t count);

/* A product whose factors are too large is halved. If that would leave the device short of work, it
   is halved only when there is no memory for it. */
/* NOLINTNEXTLINE(misc-no-recursion): each step halves a size */
trivet_status trivet_gemm_recoded_on_gpu(trivet_context *ctx, const trivet_product *p)
{
    layout of_a = layout_of(p, false);
    layout of_b = layout_of(p, true);
    const size_t limit = trivet_spare_bytes(ctx);
    const size_t rows = of_a.bytes > limit ? p->m : 1;
    const size_t columns = of_b.bytes > limit ? p->n : 1;
    const size_t layers = trivet_max(of_a.bytes, of_b.bytes) <= limit ? 1
                          : p->count > 1                              ? p->count
                                                                      : p->slices;
    const size_t count = layers > 1 ? layers : trivet_max(rows, columns);
    if (layers == 1 && count <= AMPLE_LINES) {
        const trivet_scratch_mark mark = trivet_mark_scratch(ctx);
        const trivet_status borrowing = borrow_both(ctx, p, &of_a, &of_b);
        if (borrowing == TRIVET_OK)
            TRIVET_TRY(make_at_once(ctx, p, &of_a, &of_b));
        trivet_release_scratch(ctx, mark);
        if (borrowing != TRIVET_ERROR_MEMORY || count == 1)
            return borrowing;
    }
    cutter *cut = p->count > 1     ? trivet_some_products
                  : p->slices > 1  ? trivet_some_slices
                  : rows > columns ? trivet_some_rows
                                   : some_columns;
    const size_t half = (size_t)1 << (63 - __builtin_clzll(count - 1)); /* whole tiles */
    const trivet_product halves[] = {cut(p, 0, half), cut(p, half, count - half)};
    TRIVET_TRY(trivet_gemm_recoded_on_gpu(ctx, &halves[0]));
    return trivet_gemm_recoded_on_gpu(ctx, &halves[1]);
}
