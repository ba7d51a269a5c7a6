#include "bench/sparse/problem.h"

#include "bench/common/data.h"

#include <math.h>
#include <string.h>

static int32_t *new_poisson(int32_t *starts, size_t side)
{
    int32_t *indices = new_host_memory(5 * side * side * sizeof *indices);
    int32_t count = 0;
    for (size_t r = 0; r < side * side; r++) {
        const bool has[] = {r >= side, r % side > 0, true, r % side < side - 1,
                            r / side < side - 1};
        const size_t columns[] = {r - side, r - 1, r, r + 1, r + side};
        for (size_t k = 0; k < COUNT_OF(has); k++) {
            if (has[k])
                indices[count++] = (int32_t)columns[k];
        }
        starts[r + 1] = count;
    }
    return indices;
}

/* A row has one column in each of its equal stretches, so they ascend and are distinct. */
static int32_t *new_power_law(int32_t *starts, size_t rows)
{
    float *chances = new_random_floats(rows);
    for (size_t r = 0; r < rows; r++)
        starts[r + 1] =
            starts[r] + (int32_t)fmin(2 / pow(1 - chances[r], 1 / 1.2), (double)rows / 8);
    free(chances);
    uint32_t *indices = new_random_words((size_t)starts[rows]);
    for (size_t r = 0; r < rows; r++) {
        uint32_t *own = indices + starts[r];
        const uint32_t length = (uint32_t)(starts[r + 1] - starts[r]);
        const uint32_t stretch = (uint32_t)rows / length;
        for (uint32_t k = 0; k < length; k++)
            own[k] = k * stretch + own[k] % stretch;
    }
    return (int32_t *)indices;
}

static trivet_array random_numbers(trivet_type type, size_t count)
{
    return trivet_view(new_random_numbers(type, count), type, count);
}

static trivet_array place(trivet_context *ctx, trivet_array array)
{
    return strcmp(trivet_backend_name(ctx), "cpu") == 0
               ? array
               : device_copy_of(ctx, array.data, array.type, array.count);
}

problem new_problem(trivet_context *ctx, pattern kind, trivet_type type, size_t side, size_t width)
{
    problem p = {ctx, .rows = side * side, .width = width};
    int32_t *starts = new_host_memory((p.rows + 1) * sizeof *starts);
    starts[0] = 0;
    int32_t *indices = kind == POISSON ? new_poisson(starts, side) : new_power_law(starts, p.rows);
    const size_t entries = (size_t)starts[p.rows];
    p.on_host[VALUES] = random_numbers(type, entries);
    p.on_host[INDICES] = trivet_host(indices, entries);
    p.on_host[STARTS] = trivet_host(starts, p.rows + 1);
    p.on_host[IN] = random_numbers(type, p.rows * width);
    p.on_host[OUT] = random_numbers(type, p.rows * width);
    for (size_t i = 0; i < ARRAYS; i++)
        p.placed[i] = place(ctx, p.on_host[i]);
    snprintf(p.name, sizeof p.name, "%s, %zuK rows, %s x %zu",
             kind == POISSON ? "Poisson" : "power law", p.rows >> 10, trivet_type_name(type),
             width);
    return p;
}

void free_problem(problem *p)
{
    for (size_t i = 0; i < ARRAYS; i++) {
        trivet_free(&p->placed[i]);
        free(p->on_host[i].data);
    }
}

void call_product(void *data)
{
    const problem *p = data;
    const trivet_array *arrays = p->placed;
    const size_t rows = arrays[STARTS].count - 1;
    const trivet_csr a =
        trivet_as_csr(arrays[VALUES], arrays[INDICES], arrays[STARTS], rows, p->rows);
    if (p->width == 1)
        must(trivet_spmv(p->ctx, trivet_slice(arrays[OUT], 0, rows), 1, a, arrays[IN], 0, 0));
    else
        must(trivet_spmm(p->ctx, trivet_as_matrix(arrays[OUT], rows, p->width, p->width), 1, a,
                         trivet_as_matrix(arrays[IN], p->rows, p->width, p->width), 0, 0));
}

void compare_one_row_with_many(trivet_context *ctx, size_t side, size_t width, int calls_per_wait)
{
    problem many = new_problem(ctx, POISSON, TRIVET_F32, side, width);
    problem one = many;
    const int32_t starts[] = {0, (int32_t)many.placed[VALUES].count};
    one.placed[STARTS] = place(ctx, trivet_host(starts, 2));
    snprintf(one.name, sizeof one.name, "one row of %dM entries, f32 x %zu", starts[1] >> 20,
             width);
    compare((row){one.name, NULL, calls_per_wait},
            (contender){"Trivet", call_product, wait_for_context, &one},
            (contender){"rows of five", call_product, wait_for_context, &many});
    trivet_free(&one.placed[STARTS]);
    free_problem(&many);
}
