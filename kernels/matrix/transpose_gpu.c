#include "kernels/matrix/product.h"
#include "kernels/matrix/transpose_kernels.h"
#include "kernels/matrix/tuning.h"

trivet_status trivet_transpose_on_gpu(trivet_context *ctx, trivet_matrix out, trivet_matrix in)
{
    const trivet_type type = trivet_word_type(trivet_part_type(in.array.type));
    const int part_bits = trivet_is_complex(in.array.type);
    const size_t side = TRANSPOSE_SIDE(trivet_type_size(type));
    if (!part_bits && trivet_min(in.rows, in.columns) > side / 2) {
        const size_t squares = trivet_divide_up(in.rows, side) * trivet_divide_up(in.columns, side);
        return launch_transpose_squares(
            ctx, type, (trivet_grid){squares, TRANSPOSE_GROUP}, out.array, (int64_t)out.row_stride,
            in.array, (int64_t)in.row_stride, (int64_t)in.rows, (int64_t)in.columns);
    }
    const int tile_bits = TRANSPOSE_TILE_BITS(trivet_type_size(type));
    const size_t columns = in.columns << part_bits;
    int width_bits = (tile_bits + part_bits) / 2;
    if (trivet_bits_for(columns) < width_bits)
        width_bits = trivet_bits_for(columns);
    else if (trivet_bits_for(in.rows) < tile_bits - width_bits)
        width_bits = tile_bits - trivet_bits_for(in.rows);
    const size_t tiles = trivet_divide_up(in.rows, (size_t)1 << (tile_bits - width_bits)) *
                         trivet_divide_up(columns, (size_t)1 << width_bits);
    return launch_transpose_tiles(ctx, type, (trivet_grid){tiles, TRANSPOSE_GROUP},
                                  trivet_parts_of(out.array), (int64_t)out.row_stride << part_bits,
                                  trivet_parts_of(in.array), (int64_t)in.row_stride << part_bits,
                                  (int64_t)in.rows, (int64_t)columns, width_bits, part_bits);
}
