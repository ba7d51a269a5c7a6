/* Plans the walks that walk.h describes. Each axis and alignment is a candidate for the steps, and
   is judged mainly by how few of its lanes would be idle. */
#include "kernels/common/divisor_host.h"
#include "kernels/common/tensor_map.h"

enum {
    CACHE_LINE_BYTES = 128,
    /* Shorter steps scatter the accesses of a subgroup. */
    MIN_STEP_UNITS = 64,
    /* A line stops at a gap in the output, once it is so long. */
    MIN_LINE_BYTES = 64,
    /* An input that is read again after more output than this may have left the cache. */
    CACHED_BYTES = 4 << 20,

    /* A transposed input needs no patches if it has so few channels, or so few runs. */
    MAX_CHANNELS = 4,
    MAX_STREAMS = 16,
    /* The lines of a patch, if the steps go along the input's runs, and if they do not. */
    CROSSING_STEP = 4,
    CROSSING_LINES = 16
};

typedef struct problem {
    const trivet_tensor *tensors;
    size_t count;
    size_t lanes;
    size_t depth;
    size_t crossing_axis;   /* along which a transposed input runs; the rank if there is none */
    size_t first_line_axis; /* the outermost that a line may include */
} problem;

typedef struct choice {
    size_t axis;
    size_t step;  /* places along it */
    size_t bands; /* of as many steps as an item takes */
    size_t lines;
    size_t line_length;
    size_t columns;
    size_t skew_mask;
    double merit;
} choice;

static size_t volume_between(const trivet_tensor *t, size_t first_axis, size_t end_axis)
{
    size_t volume = 1;
    for (size_t axis = first_axis; axis < end_axis; axis++)
        volume *= t->shape[axis];
    return volume;
}

static problem problem_of(const trivet_tensor *tensors, size_t count, size_t registers)
{
    const trivet_tensor *out = tensors;
    const size_t size = trivet_type_size(tensors[count - 1].array.type);
    problem p = {tensors,   count,        WALK_LANES(size), (size_t)WALK_DEPTH(size, registers),
                 out->rank, out->rank - 1};
    const size_t max_streams = trivet_max(MAX_STREAMS, WALK_PATCH_WIDTH * p.lanes);
    for (size_t i = 1; i < count && p.crossing_axis == out->rank; i++)
        p.crossing_axis = trivet_crossing_axis(&tensors[i], MAX_CHANNELS, max_streams);
    for (size_t axis = out->rank - 1; axis-- > 0 && axis != p.crossing_axis;) {
        const size_t length = volume_between(out, axis + 1, out->rank);
        const bool is_long = length * trivet_type_size(out->array.type) >= MIN_LINE_BYTES;
        if (out->rank - axis > WALK_COLUMN_DIGITS ||
            (is_long && (size_t)out->strides[axis] != length))
            break;
        p.first_line_axis = axis;
    }
    return p;
}

static double merit_of(const problem *p, const choice *c)
{
    const trivet_tensor *out = p->tensors;
    const size_t spanned = c->step * volume_between(out, c->axis + 1, out->rank);
    const size_t shortest = MIN_STEP_UNITS * p->lanes;
    double merit = (double)trivet_volume_of(out) /
                   (double)(c->lines * c->columns * p->lanes * p->depth) *
                   (double)trivet_min(spanned, shortest) / (double)shortest;
    /* An item then reads whole sectors, unless its steps leap over them. */
    if (c->axis == p->crossing_axis)
        merit *= c->step < TRIVET_SECTOR_BYTES ? 1.5 : 1.15;
    /* Such an input is loaded once for all steps. */
    for (size_t i = 1; i < p->count; i++)
        merit *= p->tensors[i].strides[c->axis] == 0 ? 1.04 : 1;
    return merit;
}

/* Every step keeps the output's alignment, which is in elements and a power of two. */
static choice choice_of(const problem *p, size_t axis, size_t alignment)
{
    const trivet_tensor *out = p->tensors;
    const size_t length = out->shape[axis];
    const size_t unit = alignment >> __builtin_ctzll((size_t)out->strides[axis] | alignment);
    const size_t inner = volume_between(out, axis + 1, out->rank);
    const size_t usual = trivet_divide_up(WALK_USUAL_STEP * p->lanes, inner);
    choice c = {axis, trivet_round_up(axis == p->crossing_axis ? CROSSING_STEP : usual, unit)};
    /* A shorter step fills the last band, which matters only if there are few. */
    const size_t bands = trivet_divide_up(length, c.step * p->depth);
    if (bands <= 16)
        c.step = trivet_round_up(trivet_divide_up(length, bands * p->depth), unit);
    c.bands = trivet_divide_up(length, c.step * p->depth);

    const size_t line_axis = trivet_max(axis, p->first_line_axis);
    size_t starts = out->array.offset / trivet_type_size(out->array.type);
    for (size_t outer = 0; outer < line_axis; outer++)
        starts |= (size_t)out->strides[outer];
    c.skew_mask = starts & (alignment - 1) ? alignment - 1 : 0;
    c.line_length = line_axis == axis ? c.step * inner : volume_between(out, line_axis, out->rank);
    c.columns = trivet_round_up(c.line_length + c.skew_mask,
                                trivet_max(alignment, WALK_PATCH_WIDTH * p->lanes)) /
                p->lanes;
    c.lines = volume_between(out, 0, axis) * c.bands * (c.step * inner / c.line_length);
    c.merit = merit_of(p, &c);
    return c;
}

static choice best_choice(const problem *p)
{
    const size_t size = trivet_type_size(p->tensors->array.type);
    const struct {
        size_t alignment;
        double merit;
    } kinds[] = {{CACHE_LINE_BYTES / size, 1},
                 {TRIVET_SECTOR_BYTES / size, 0.97},
                 {p->lanes, 0.8},
                 {1, 0.4}};
    /* A patch is narrower than a cache line. */
    const size_t first_kind = p->crossing_axis < p->tensors->rank;
    choice best = {0};
    for (size_t axis = p->tensors->rank; axis-- > 0;) {
        for (size_t k = first_kind; k < TRIVET_COUNT_OF(kinds); k++) {
            choice c = choice_of(p, axis, kinds[k].alignment);
            c.merit *= kinds[k].merit;
            if (c.merit > best.merit * 1.01)
                best = c;
        }
    }
    return best;
}

typedef struct digit_list {
    trivet_walk_digit *digits;
    int32_t count;
    uint32_t carried[WALK_PLACES]; /* what the digits so far make of one in the next */
} digit_list;

/* One in the digit is so many places along the axis. */
static void add_digit(digit_list *list, const problem *p, const choice *c, size_t axis, size_t base,
                      size_t places)
{
    if (base == 1)
        return;
    trivet_walk_digit *digit = &list->digits[list->count++];
    digit->base = trivet_divisor_of(base);
    for (size_t i = 0; i < WALK_PLACES; i++) {
        const size_t stride = i < p->count ? (size_t)p->tensors[i].strides[axis] : axis == c->axis;
        digit->weights[i] = (uint32_t)(stride * places) - list->carried[i];
        list->carried[i] = (uint32_t)(stride * places * base);
    }
}

/* Whether the walk should go along this outer axis first, while an input is still in the cache. */
static bool is_walked_early(const problem *p, const choice *c, size_t axis)
{
    const trivet_tensor *t = p->tensors;
    const size_t size = trivet_type_size(t[p->count - 1].array.type);
    for (size_t i = 1; i < p->count; i++) {
        if (trivet_stride_size(t[i].strides[axis]) < trivet_stride_size(t[i].strides[c->axis]))
            return volume_between(t, c->axis, t->rank) * size > CACHED_BYTES;
    }
    return false;
}

static void add_digits(trivet_walk *walk, const problem *p, const choice *c)
{
    const size_t *shape = p->tensors->shape;
    digit_list columns = {walk->column_digits};
    digit_list lines = {walk->line_digits};
    size_t bases[TRIVET_MAX_RANK]; /* 1 once an axis has its digit */
    memcpy(bases, shape, sizeof p->tensors->shape);
    bases[c->axis] = c->step;
    if (p->crossing_axis < p->tensors->rank) {
        add_digit(&lines, p, c, p->crossing_axis, bases[p->crossing_axis], 1);
        bases[p->crossing_axis] = 1;
    }
    for (size_t axis = p->tensors->rank; axis-- > 0;) {
        if (axis < c->axis && !is_walked_early(p, c, axis))
            continue;
        add_digit(axis >= c->axis && axis >= p->first_line_axis ? &columns : &lines, p, c, axis,
                  bases[axis], 1);
        bases[axis] = 1;
    }
    add_digit(&lines, p, c, c->axis, c->bands, c->step * p->depth);
    for (size_t axis = c->axis; axis-- > 0;)
        add_digit(&lines, p, c, axis, bases[axis], 1);
    walk->column_digit_count = columns.count;
    walk->line_digit_count = lines.count;
}

static const trivet_kernel *kernel_for(const trivet_variant *variants, trivet_type type)
{
    const trivet_kernel *kernel = NULL;
    for (; variants->kernel; variants++) {
        if (variants->type == type || (!kernel && variants->type == trivet_word_type(type)))
            kernel = variants->kernel;
    }
    return kernel;
}

trivet_status trivet_map_by_walk(trivet_context *ctx, const trivet_tensor_map *map,
                                 const trivet_tensor *tensors, size_t count)
{
    const trivet_type type = tensors[count - 1].array.type;
    const problem p = problem_of(tensors, count, trivet_abilities_of(ctx)->registers);
    const choice c = best_choice(&p);
    const size_t height = p.crossing_axis == tensors->rank ? 1
                          : c.axis == p.crossing_axis      ? c.step
                                                           : CROSSING_LINES;
    const uint32_t patch_bits = (uint32_t)(64 - __builtin_clzll(height * WALK_PATCH_WIDTH - 1));
    const size_t items =
        trivet_round_up(c.lines, ((size_t)1 << patch_bits) / WALK_PATCH_WIDTH) * c.columns;
    trivet_walk walk = {.how = map->how,
                        .depth = (int32_t)p.depth,
                        .is_signed = trivet_is_signed_integer(type),
                        .lines = (uint32_t)c.lines,
                        .patch_bits = patch_bits,
                        .patches = (uint32_t)(c.columns / WALK_PATCH_WIDTH),
                        .by_patches = trivet_divisor_of(c.columns / WALK_PATCH_WIDTH),
                        .line_length = (uint32_t)c.line_length,
                        .skew_mask = (uint32_t)c.skew_mask,
                        .reach = (uint32_t)(tensors->shape[c.axis] + c.step - 1),
                        .by_step = trivet_divisor_of(c.step)};
    add_digits(&walk, &p, &c);
    const trivet_array none = {0};
    const void *arguments[1 + WALK_OPERANDS] = {&walk};
    for (size_t i = 0; i < count; i++) {
        const trivet_array *array = &tensors[i].array;
        const size_t stride = array->count > 1 ? (size_t)tensors[i].strides[c.axis] : 0;
        walk.origins[i] = (uint32_t)trivet_origin_of(&tensors[i]);
        walk.steps[i] = (int32_t)(stride * c.step * trivet_type_size(array->type));
        walk.values[i] = trivet_is_value(*array) ? trivet_element_in(*array).u64 : 0;
        arguments[1 + i] = trivet_is_value(*array) ? &none : array;
    }
    return trivet_dispatch_grid(ctx, kernel_for(map->variants, type),
                                (trivet_grid){trivet_divide_up(items, WALK_GROUP), WALK_GROUP},
                                arguments);
}
