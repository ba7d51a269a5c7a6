/* The source as CUDA and as OpenCL C. They differ only in how they hold variants. */
#include "emit.h"

#include "language/launch.h"

/* The arguments that language/launch.h lists, and the arrays that they stand for. */
static void put_entry(emitter *e, const signature *kernel, bool is_batched)
{
    const char *line_size = kernel->dimensions == 1 ? "TRIVET_LINE_GROUP" : "TRIVET_PLANE_GROUP_X";
    const char *rows = kernel->dimensions == 1 ? "1" : "TRIVET_PLANE_GROUP_Y";
    const parameter *count = count_parameter(kernel);
    put(&e->out, "TRIVET_ENTRY(%s%s, %s, %s)(const trivet_span trivet_%s",
        is_batched ? TRIVET_BATCHED_PREFIX : TRIVET_PLAIN_PREFIX, kernel->name,
        is_map(kernel) ? line_size : kernel->group_size[0],
        is_map(kernel) ? rows : kernel->group_size[1], count ? "capacity" : "where");
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        if (p->passing == PASS_VALUE)
            put(&e->out, ", const %s %s", p->c_type, p->name);
        else
            put(&e->out,
                ", GLOBAL %s%s *%s trivet_memory_%s, const trivet_index trivet_offset_%s"
                ", const trivet_index trivet_length_%s",
                p->passing == PASS_IN ? "const " : "", p->c_type,
                is_batched ? "TRIVET_RESTRICT" : "", p->name, p->name, p->name);
    }
    put(&e->out, ") {");
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        if (p->passing != PASS_VALUE)
            put(&e->out, " GLOBAL %s%s *const %s = %s;", p->passing == PASS_IN ? "const " : "",
                p->c_type, p->name, first_element_of(p));
    }
    /* A start on no items, which makes some drivers finish compiling, has no count to read. */
    if (count)
        put(&e->out,
            " trivet_span trivet_where = trivet_capacity;"
            " if (trivet_length_%s > 0)"
            " trivet_where.size[0] = TRIVET_COUNTED(%s[0], trivet_capacity.size[0]);",
            count->name, count->name);
    if (count && !is_map(kernel))
        put(&e->out, " if (TRIVET_GROUP_ID(0) * (%s) >= trivet_where.size[0]) return;",
            kernel->group_size[0]);
}

/* OpenCL allows local memory only in the entry function, so a group kernel's body is its entry. */
static void put_head(emitter *e, const signature *kernel)
{
    if (is_map(kernel)) {
        put(&e->out, "TRIVET_INLINE void trivet_body_%s(const trivet_%s trivet_at", kernel->name,
            is_elementwise(e->source, kernel) ? "held" : "items");
        put_body_parameters(e, kernel);
        put(&e->out, ") {");
    } else {
        put_entry(e, kernel, false);
    }
    put_body_constants(e, kernel);
}

/* The batched entry is for large ranges of distinct arrays. Told so, the compiler starts all of a
   batch's loads before its first store; nvcc heeds that only on an entry's own parameters. */
static void put_map_entry(emitter *e, const signature *kernel, bool is_batched)
{
    put_place(e, kernel->at);
    put_entry(e, kernel, is_batched);
    put(&e->out, " const trivet_items trivet_at = %s(trivet_items_of(trivet_where, %u, %u));",
        is_batched && count_parameter(kernel) ? "trivet_cut_batch" : "", kernel->dimensions,
        is_batched ? batch_of(e, kernel) : 1);
    put(&e->out, " if (trivet_is_inside(trivet_at, %u)) trivet_body_%s(trivet_at",
        kernel->dimensions, kernel->name);
    put_body_arguments(e, kernel);
    put(&e->out, "); }\n");
}

static void put_map_entries(emitter *e)
{
    for (size_t i = 0; i < e->source->kernels.count; i++) {
        const signature *kernel = e->source->kernels.items[i];
        if (is_elementwise(e->source, kernel)) {
            put_place(e, kernel->at);
            put_entry(e, kernel, false);
            put_elementwise_entry_body(e, kernel);
        } else if (is_map(kernel)) {
            put_map_entry(e, kernel, false);
            put_map_entry(e, kernel, true);
        }
    }
}

static void put_gpu_language(emitter *e)
{
    put_place(e, (place){"<trivet language>", 1});
    put_language(e, language_gpu);
}

text emit_cuda(const source *s)
{
    emitter e = {.source = s};
    put_gpu_language(&e);
    for (; e.variant < s->variants.count; e.variant++) {
        put(&e.out, "namespace trivet_variant_%zu {\n", e.variant);
        put(&e.out, "#define TRIVET_SYMBOL(name) name##_%zu\n", e.variant);
        put_type_macros(&e.out, variant_of(&e));
        put_fragments(&e, put_head);
        put_map_entries(&e);
        put_variant_end(&e);
        put(&e.out, "#undef TRIVET_SYMBOL\n}\n");
    }
    return e.out;
}

/* The driver builds one variant at a time, with TRIVET_VARIANT defined. */
text emit_opencl(const source *s, bool hides_folders)
{
    emitter e = {.source = s, .hides_folders = hides_folders};
    put_gpu_language(&e);
    put(&e.out, "#define TRIVET_SYMBOL(name) name\n");
    for (; e.variant < s->variants.count; e.variant++) {
        put(&e.out, "#if TRIVET_VARIANT == %zu\n", e.variant);
        put_type_macros(&e.out, variant_of(&e));
        put(&e.out, "#endif\n");
    }
    put_fragments(&e, put_head);
    for (e.variant = 0; e.variant < s->variants.count; e.variant++) {
        put(&e.out, "#if TRIVET_VARIANT == %zu\n", e.variant);
        put_map_entries(&e);
        put(&e.out, "#endif\n");
    }
    return e.out;
}
