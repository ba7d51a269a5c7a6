/* Drawn shapes that are too large for the reference in order.c. They fill a device, and so reach
   the ways in which it shares out work. Every byte must be the CPU's, which the other cases check.
 */
#include "tests/suite/matrix/matrix.h"

#include "tests/suite/support/formats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    C,
    A,
    B,
    MATRICES
};

enum {
    GEMM,
    GEMV,
    TRANSPOSE
};

static const trivet_type type_pairs[][2] = {{TRIVET_F32, TRIVET_F32},   {TRIVET_F64, TRIVET_F64},
                                            {TRIVET_CF32, TRIVET_CF32}, {TRIVET_CF64, TRIVET_CF64},
                                            {TRIVET_I32, TRIVET_I8},    {TRIVET_F32, TRIVET_F16},
                                            {TRIVET_F32, TRIVET_BF16}};

typedef struct call {
    int function;
    size_t m;
    size_t n;
    size_t k;
    size_t count;
    unsigned flags;
    double beta;
    bool is_ragged;
    bool has_imaginary_alpha;
} call;

typedef struct operands {
    trivet_array on_host[MATRICES];
    trivet_array on_device[MATRICES];
    trivet_matrix shapes[MATRICES];
} operands;

static void fill_randomly(trivet_context *cpu, trivet_array array)
{
    if (array.type == TRIVET_I8 || array.type == TRIVET_I32) {
        OK(trivet_random_bits(cpu, array, random_bits(), 0, 0, 0));
    } else if (array.type == TRIVET_F16 || array.type == TRIVET_BF16) {
        float *numbers = malloc(array.count * sizeof *numbers);
        OK(trivet_random_normal(cpu, trivet_host(numbers, array.count), random_bits(), 0, 0, 0));
        OK(trivet_convert(cpu, array, trivet_host(numbers, array.count), 0));
        free(numbers);
    } else {
        OK(trivet_random_normal(cpu, trivet_as_type(array, part_of(array.type)), random_bits(), 0,
                                0, 0));
    }
}

/* The matrix ends where its array does, so that a checker sees any access past it. */
static void add_matrix(operands *o, trivet_context *cpu, int which, trivet_type type, size_t rows,
                       size_t columns, bool is_ragged)
{
    const size_t stride = columns + (is_ragged && rows > 1 ? random_below(5) : 0);
    const size_t length = (rows - 1) * stride + columns;
    const size_t count = length + (is_ragged ? random_below(4) : 0);
    o->on_host[which] = trivet_view(malloc(count * trivet_type_size(type)), type, count);
    o->shapes[which] = (trivet_matrix){{.count = length}, rows, columns, stride};
    fill_randomly(cpu, o->on_host[which]);
    OK(trivet_alloc(ctx, &o->on_device[which], type, count));
    OK(trivet_copy(ctx, o->on_device[which], o->on_host[which]));
}

static trivet_status make_call(trivet_context *on, const call *c, const trivet_array *arrays,
                               const trivet_matrix *shapes)
{
    trivet_matrix at[MATRICES];
    for (size_t i = 0; i < MATRICES; i++) {
        const trivet_matrix s = shapes[i];
        at[i] = trivet_as_matrix(
            trivet_slice(arrays[i], arrays[i].count - s.array.count, s.array.count), s.rows,
            s.columns, s.row_stride);
    }
    if (c->has_imaginary_alpha)
        return trivet_gemm_complex(on, at[C], (trivet_cf64){0, 1}, at[A], at[B],
                                   (trivet_cf64){c->beta, 0}, c->flags);
    if (c->function == TRANSPOSE)
        return trivet_transpose(on, at[C], at[A], 0);
    return c->function == GEMV
               ? trivet_gemv(on, at[C].array, 3, at[A], at[B].array, c->beta, c->flags)
               : trivet_gemm_batch(on, at[C], 3, at[A], at[B], c->beta, c->count, c->flags);
}

static void check_call(trivet_context *cpu, const trivet_type *types, const call *c)
{
    const bool turns_a = c->flags & TRIVET_TRANSPOSE_A;
    const bool turns_b = c->flags & TRIVET_TRANSPOSE_B;
    const size_t of_a = c->flags & TRIVET_SHARE_A ? 1 : c->count;
    const size_t of_b = c->flags & TRIVET_SHARE_B ? 1 : c->count;
    const bool is_ragged = c->is_ragged;
    operands o;
    if (c->function == GEMM)
        add_matrix(&o, cpu, C, types[0], c->count * c->m, c->n, is_ragged);
    else if (c->function == GEMV)
        add_matrix(&o, cpu, C, types[0], 1, c->m, is_ragged);
    else
        add_matrix(&o, cpu, C, types[1], c->k, c->m, is_ragged);
    add_matrix(&o, cpu, A, types[1], of_a * (turns_a ? c->k : c->m), turns_a ? c->m : c->k,
               is_ragged);
    if (c->function == GEMM)
        add_matrix(&o, cpu, B, types[1], of_b * (turns_b ? c->n : c->k), turns_b ? c->k : c->n,
                   is_ragged);
    else
        add_matrix(&o, cpu, B, types[1], 1, c->k, is_ragged);
    OK(make_call(ctx, c, o.on_device, o.shapes));
    OK(make_call(cpu, c, o.on_host, o.shapes));
    const size_t bytes = o.on_host[C].count * trivet_type_size(o.on_host[C].type);
    void *got = malloc(bytes);
    OK(trivet_copy(ctx, trivet_view(got, o.on_host[C].type, o.on_host[C].count), o.on_device[C]));
    ck_assert_msg(memcmp(got, o.on_host[C].data, bytes) == 0,
                  "call %d of %s differs: %zu x %zu x %zu, %zu times, flags %u, beta %g",
                  c->function, trivet_type_name(types[1]), c->m, c->n, c->k, c->count, c->flags,
                  c->beta);
    free(got);
    for (size_t i = 0; i < MATRICES; i++) {
        free(o.on_host[i].data);
        trivet_free(&o.on_device[i]);
    }
}

/* Evenly in the logarithm, and often of whole vectors. */
static size_t draw_side(size_t longest, bool is_round)
{
    const size_t side = (size_t)pow((double)longest, random_unit());
    return is_round ? (side + 15) / 16 * 16 : side;
}

static call draw_call(int function, size_t max_elements)
{
    const unsigned of_a = TRIVET_TRANSPOSE_A | TRIVET_CONJUGATE_A;
    const unsigned flags_of[] = {[GEMM] = of_a | TRIVET_TRANSPOSE_B | TRIVET_CONJUGATE_B |
                                          TRIVET_SHARE_A | TRIVET_SHARE_B,
                                 [GEMV] = of_a,
                                 [TRANSPOSE] = 0};
    const size_t longest = random_below(2) ? max_elements : 2 * (size_t)sqrt((double)max_elements);
    const bool is_round = random_below(3) == 0;
    call c = {function, .n = 1, .count = 1, .flags = (unsigned)random_bits() & flags_of[function]};
    c.beta = random_below(2) ? 0 : -2;
    c.is_ragged = random_below(2);
    for (;;) {
        c.m = draw_side(longest, is_round);
        c.k = draw_side(longest, is_round);
        if (function == GEMM) {
            c.n = draw_side(longest, is_round);
            c.count = longest == max_elements && random_below(2) ? draw_side(longest, false) : 1;
        }
        const double elements = (double)c.count * (double)(c.m * c.n + (c.m + c.n) * c.k);
        if (elements <= (double)max_elements && 8 * elements > (double)max_elements)
            return c;
    }
}

START_TEST(large_drawn_shapes_match_the_cpu)
{
    static const int functions[] = {GEMM, GEMV, GEMM, TRANSPOSE, GEMM, GEMV};
    const bool is_gpu = trivet_context_device(ctx)->is_gpu;
    const size_t draws = !is_gpu ? 6 : getenv("TRIVET_TEST_QUICK") ? 24 : 240;
    trivet_context *cpu;
    OK(trivet_open(&cpu, "cpu"));
    for (size_t i = 0; i < draws; i++) {
        const call c = draw_call(functions[i % COUNT_OF(functions)], is_gpu ? 4000000 : 200000);
        check_call(cpu, type_pairs[_i], &c);
    }
    trivet_close(cpu);
}
END_TEST

/* Each would borrow more than is left, if it could. */
START_TEST(products_with_little_room)
{
    const size_t room = 3 << 20;
    const size_t ballast_bytes = 100 << 20; /* so that the room is a small part of the limit */
    const size_t side = trivet_context_device(ctx)->is_gpu ? 1500 : 40;
    const struct {
        trivet_type types[2];
        call call;
    } cases[] = {
        {{TRIVET_F32, TRIVET_F32}, {GEMM, side, side, 500, 1}},
        {{TRIVET_I32, TRIVET_I8}, {GEMM, side, side, 3000, 1}},
        {{TRIVET_I32, TRIVET_I8}, {GEMV, 2, 1, 1500000, 1}},
        {{TRIVET_F32, TRIVET_F16}, {GEMV, 3, 1, 1000000, 1}},
        {{TRIVET_CF32, TRIVET_CF32}, {GEMM, 800, 800, 4, 1, .has_imaginary_alpha = true}},
        {{TRIVET_F32, TRIVET_F32}, {GEMM, 32, 32, 8192, 40, TRIVET_SHARE_A | TRIVET_SHARE_B}}};
    const call *c = &cases[_i].call;
    const size_t bytes = c->count * c->m * c->n * trivet_type_size(cases[_i].types[0]) +
                         (c->m + c->n) * c->k * trivet_type_size(cases[_i].types[1]);
    trivet_context *usual = ctx;
    trivet_context *cpu;
    OK(trivet_open(&cpu, "cpu"));
    OK(trivet_open_with(&ctx, &(trivet_options){sizeof(trivet_options), current->backend,
                                                .memory_limit = ballast_bytes + bytes + room}));
    trivet_array ballast;
    OK(trivet_alloc(ctx, &ballast, TRIVET_U8, ballast_bytes));
    check_call(cpu, cases[_i].types, c);
    trivet_free(&ballast);
    trivet_close(ctx);
    trivet_close(cpu);
    ctx = usual;
}
END_TEST

void add_large_product_cases(TCase *cases)
{
    if (current->cpu_isa)
        return;
    tcase_add_loop_test(cases, large_drawn_shapes_match_the_cpu, 0, COUNT_OF(type_pairs));
    tcase_add_loop_test(cases, products_with_little_room, 0, 6);
}
