#include "tests/suite/support/sample.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    GUARD = 64
};

static sample *samples;

static void *allocate(size_t bytes)
{
    void *memory = calloc(bytes, 1);
    if (!memory)
        abort();
    return memory;
}

sample *new_sample(trivet_type type, size_t count, placement where)
{
    const size_t lead = GUARD + (where == ANYWHERE && random_below(2) ? random_below(16) : 0);
    const size_t total = lead + count + GUARD;
    const size_t size = trivet_type_size(type);
    sample *s = allocate(sizeof *s);
    *s = (sample){.type = type, .count = count, .next = samples};
    samples = s;
    s->whole_mirror = allocate(total * size);
    s->mirror = s->whole_mirror + lead * size;
    for (size_t i = 0; i < total; i++)
        store_number(type, s->whole_mirror, i, random_number(type));
    if (where == ON_HOST || (where == ANYWHERE && random_below(3) == 0))
        s->whole = trivet_view(allocate(total * size), type, total);
    else
        OK(trivet_alloc(ctx, &s->whole, type, total));
    s->view = trivet_slice(s->whole, lead, count);
    send(s);
    return s;
}

void free_samples(void)
{
    while (samples) {
        sample *s = samples;
        samples = s->next;
        free(s->whole.data);
        trivet_free(&s->whole);
        free(s->whole_mirror);
        free(s);
    }
}

number get(const sample *s, size_t i)
{
    return load_number(s->type, s->mirror, i);
}

void set(sample *s, size_t i, number value)
{
    store_number(s->type, s->mirror, i, value);
}

void sprinkle_awkward(sample *s)
{
    for (size_t i = 0; i < s->count; i++) {
        if (random_below(3) == 0)
            set(s, i, awkward_number(s->type));
    }
    send(s);
}

void suit_to_op(sample *s, trivet_op op)
{
    const double step = op == TRIVET_MAX ? 100.0 / (double)s->count : -100.0 / (double)s->count;
    for (size_t i = 0; i < s->count && op != TRIVET_ADD; i++) {
        if (op != TRIVET_MUL)
            set(s, i,
                number_from(s->type, 10 - step * (double)s->count / 2 + step * (double)i +
                                         random_unit() * 9));
        else if (is_float(s->type))
            set(s, i, number_from(s->type, 1 + (random_unit() - 0.5) / 256));
        else
            set(s, i, (number){random_bits() | 1});
    }
    send(s);
}

void send(sample *s)
{
    OK(trivet_copy(ctx, s->whole, trivet_view(s->whole_mirror, s->type, s->whole.count)));
}

void expect_at(const sample *s, const char *file, int line)
{
    const size_t size = trivet_type_size(s->type);
    const size_t total = s->whole.count;
    char *actual = allocate(total * size);
    const trivet_status status = trivet_copy(ctx, trivet_view(actual, s->type, total), s->whole);
    size_t i = memcmp(actual, s->whole_mirror, total * size) == 0 ? total : 0;
    long double got = 0;
    long double wanted = 0;
    for (; i < total; i++) {
        got = value_of(s->type, load_number(s->type, actual, i));
        wanted = value_of(s->type, load_number(s->type, s->whole_mirror, i));
        if (memcmp(actual + i * size, s->whole_mirror + i * size, size) != 0 &&
            !(isnan(got) && isnan(wanted)))
            break;
    }
    free(actual);
    OK(status);
    const ptrdiff_t lead = ((char *)s->mirror - s->whole_mirror) / (ptrdiff_t)size;
    ck_assert_msg(i == total, "%s:%d: element %td of %zu %s on the %s is %.20Lg, not %.20Lg", file,
                  line, (ptrdiff_t)i - lead, s->count, trivet_type_name(s->type),
                  s->view.data ? "host" : "device", got, wanted);
}

lengths lengths_around(const size_t *boundaries, size_t count, size_t divisor)
{
    lengths l = {4, {0, 1, 2, 7}};
    for (size_t i = 0; i < count; i++) {
        for (size_t step = 0; step < 3; step++)
            l.at[l.count++] = boundaries[i] / divisor - 1 + step;
    }
    return l;
}
