/* A crop of a host array takes only its own size on a GPU. The CPU's results are the reference. */
#include "tests/suite/language/maps_trv.h"
#include "tests/suite/support/sample.h"

#include <string.h>

enum {
    CALL_COUNT = 9,
    STRIDE = 4099,
    LIMIT = 1 << 20
};

static trivet_image image_in(trivet_matrix m)
{
    return trivet_as_image(m.array, m.columns, m.rows, 1,
                           m.row_stride * trivet_type_size(m.array.type));
}

static trivet_matrix crop_of(void *data, trivet_type type, size_t left, size_t rows, size_t columns)
{
    const trivet_matrix whole =
        trivet_as_matrix(trivet_view(data, type, rows * STRIDE), rows, STRIDE, STRIDE);
    return trivet_submatrix(whole, 0, left, rows, columns);
}

/* The crops stand side by side in one array. */
static trivet_status call(trivet_context *c, int which, float *data, size_t rows, size_t columns)
{
    static const uint8_t indices[] = {3, 1, 4, 1, 5};
    const trivet_matrix out = crop_of(data, TRIVET_F32, 1, rows, columns);
    const trivet_matrix in = crop_of(data, TRIVET_F32, 100, rows, columns);
    const trivet_matrix square = crop_of(data, TRIVET_F32, 200, columns, columns);
    const trivet_array line = trivet_host(data + 300, rows);
    switch (which) {
    case 0:
        return trivet_transpose(c, crop_of(data, TRIVET_F32, 300, columns, rows), in, 0);
    case 1:
        return trivet_gemm(c, out, 2, in, square, 3, 0);
    case 2:
        return trivet_gemv(c, line, 2, in, trivet_slice(square.array, 0, columns), 0, 0);
    case 3:
        return trivet_gather_rows(c, trivet_submatrix(out, 0, 0, COUNT_OF(indices), columns), in,
                                  trivet_host(indices, COUNT_OF(indices)), 0);
    case 4:
        return trivet_convolve(c, image_in(out), image_in(in), square, TRIVET_BORDER_MIRROR, 0, 0);
    case 5:
        return trivet_resize(c, image_in(square), image_in(in), TRIVET_SAMPLE_AREA, 0);
    case 6:
        return trivet_convert_image(c, image_in(out), image_in(out), 2, 1, 0);
    case 7:
        return trivet_histogram_image(c, trivet_view(data + 300, TRIVET_U32, 10), image_in(in), -2,
                                      2, 0);
    default:
        return mirror(c, trivet_range2(columns, rows),
                      image_in(crop_of(data, TRIVET_U16, 1, rows, columns)),
                      image_in(crop_of(data + rows * STRIDE / 2, TRIVET_U8, 1, rows, columns)));
    }
}

START_TEST(crops_travel_packed)
{
    const size_t rows = 500 + random_below(500);
    const size_t columns = 1 + random_below(12);
    sample *s = new_sample(TRIVET_F32, rows * STRIDE, ON_HOST);
    trivet_context *limited;
    trivet_context *cpu;
    OK(trivet_open_with(&limited, &(trivet_options){sizeof(trivet_options), current->backend,
                                                    .memory_limit = LIMIT}));
    OK(trivet_open(&cpu, "cpu"));
    OK(trivet_random_normal(cpu, trivet_view(s->mirror, s->type, s->count), random_bits(), 0, 0,
                            0));
    send(s);
    OK(call(cpu, _i, s->mirror, rows, columns));
    OK(call(limited, _i, s->view.data, rows, columns));
    EXPECT(s);
    trivet_close(limited);
    trivet_close(cpu);
}
END_TEST

void add_crop_cases(TCase *cases)
{
    if (strcmp(current->backend, "cpu") != 0)
        tcase_add_loop_test(cases, crops_travel_packed, 0, CALL_COUNT);
}
