#include "bench/matrix/product.h"

#include "bench/common/data.h"

#include <stdio.h>
#include <stdlib.h>

static trivet_matrix new_matrix(const product *p, trivet_array *memory, int rows, int columns,
                                bool is_transposed)
{
    const size_t width = (size_t)(is_transposed ? rows : columns);
    const size_t count = (size_t)rows * (size_t)columns;
    *memory = device_copy_of(p->ctx, p->numbers, p->type, count);
    return trivet_as_matrix(*memory, count / width, width, width);
}

product new_product(trivet_context *ctx, trivet_type type, int m, int n, int k, unsigned flags)
{
    const size_t count = (size_t)m * (size_t)(n > k ? n : k);
    const size_t of_b = (size_t)n * (size_t)k;
    const size_t max_count = count > of_b ? count : of_b;
    product p = {ctx,
                 type,
                 m,
                 n,
                 k,
                 flags,
                 .numbers = new_random_numbers(type, max_count),
                 .bytes = max_count * trivet_type_size(type)};
    p.c = new_matrix(&p, &p.memory[0], m, n, false);
    p.a = new_matrix(&p, &p.memory[1], m, k, flags & TRIVET_TRANSPOSE_A);
    p.b = new_matrix(&p, &p.memory[2], k, n, flags & TRIVET_TRANSPOSE_B);
    return p;
}

void free_product(product *p)
{
    for (size_t i = 0; i < COUNT_OF(p->memory); i++)
        trivet_free(&p->memory[i]);
    free(p->numbers);
}

const char *name_of_product(const product *p)
{
    static char name[64];
    snprintf(name, sizeof name, "%cGEMM %d x %d x %d%s%s", p->type == TRIVET_F32 ? 'S' : 'D', p->m,
             p->n, p->k, p->flags & TRIVET_TRANSPOSE_A ? ", a'" : "",
             p->flags & TRIVET_TRANSPOSE_B ? ", b'" : "");
    return name;
}

double gigaflop_of(const product *p)
{
    return 2e-9 * p->m * p->n * p->k;
}

void call_gemm(void *data)
{
    const product *p = data;
    must(trivet_gemm(p->ctx, p->c, 1, p->a, p->b, 0, p->flags));
}

void call_gemv(void *data)
{
    const product *p = data;
    must(trivet_gemv(p->ctx, p->c.array, 1, p->a, p->b.array, 0, p->flags));
}

void call_transpose(void *data)
{
    const product *p = data;
    must(trivet_transpose(p->ctx, p->c, p->a, 0));
}
