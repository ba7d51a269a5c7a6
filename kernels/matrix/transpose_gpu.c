#include "kernels/matrix/product.h"
#include "kernels/matrix/transpose_kernels.h"
#include "kernels/matrix/tuning.h"

trivet_status trivet_transpose_on_gpu(trivet_context *ctx, trivet_matrix out, trivet_matrix in)
{
    const trivet_type type = in.array.type;
    const size_t side = TRANSPOSE_SIDE(trivet_type_size(type));
    const size_t squares = trivet_divide_up(in.rows, side) * trivet_divide_up(in.columns, side);
    return launch_transpose_squares(
        ctx, trivet_word_type(type), (trivet_grid){squares, TRANSPOSE_GROUP}, out.array,
        (int64_t)out.row_stride, in.array, (int64_t)in.row_stride, (int64_t)in.rows,
        (int64_t)in.columns);
}
