/* launch_NAME(ctx, types, extent, arguments) starts a built-in. It takes a trivet_type for each of
   T and T2. The extent is a trivet_grid for a hand-written group kernel, nothing for an
   element-wise kernel, and else a trivet_range. A value of type T or T2 is a trivet_element. */
#include "emit.h"

static size_t type_count(const source *s)
{
    const variant *first = s->variants.items[0];
    return (size_t)(first->types[0] != NULL) + (first->types[1] != NULL);
}

static bool takes_grid(const source *s, const signature *kernel)
{
    return s->is_gpu_only && !is_map(kernel);
}

static const char *host_type_of(const parameter *p)
{
    if (p->passing != PASS_VALUE)
        return p->is_image ? "trivet_image" : "trivet_array";
    return p->type || p->is_struct ? p->c_type : "trivet_element";
}

static void put_head(text *out, const source *s, const signature *kernel)
{
    static const char *const types[] = {"", ", trivet_type trivet_t",
                                        ", trivet_type trivet_t, trivet_type trivet_t2"};
    put(out, "\nstatic inline trivet_status launch_%s(trivet_context *trivet_ctx%s", kernel->name,
        types[type_count(s)]);
    if (!is_elementwise(s, kernel))
        put(out, ", %s trivet_over", takes_grid(s, kernel) ? "trivet_grid" : "trivet_range");
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        if (!p->is_shape)
            put(out, ", %s %s", host_type_of(p), p->name);
    }
    put(out, ")\n");
}

static void put_choice(text *out, const source *s, const signature *kernel)
{
    static const char *const types[] = {"", "trivet_t, TRIVET_UNTYPED", "trivet_t, trivet_t2"};
    put(out, "    const trivet_kernel *const trivet_chosen =\n");
    for (size_t i = 0; i < s->variants.count && type_count(s) > 0; i++) {
        const variant *v = s->variants.items[i];
        put(out, "        trivet_t == %s", v->types[0]->constant);
        if (v->types[1])
            put(out, " && trivet_t2 == %s", v->types[1]->constant);
        put(out, " ? &trivet_kernel_%s_%zu :\n", kernel->name, i);
    }
    if (type_count(s) == 0)
        put(out, "        &trivet_kernel_%s_0;\n", kernel->name);
    else
        put(out,
            "        NULL;\n    if (!trivet_chosen)\n        return trivet_refuse_variant(\"%s\", "
            "%s);\n",
            kernel->name, types[type_count(s)]);
}

static void put_arguments(text *out, const signature *kernel)
{
    text addresses = {0};
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        put(&addresses, "&%s, ", p->name);
        if (p->is_image)
            put(out, "    const trivet_shape trivet_shape_%s = trivet_shape_of(%s);\n", p->name,
                p->name);
    }
    put(out, "    const void *const trivet_arguments[] = {%s};\n", addresses.bytes);
}

static unsigned whole_arrays_of(const source *s, const signature *kernel)
{
    unsigned bits = 0;
    for (size_t i = 0; i < kernel->parameters.count; i++)
        bits |= (unsigned)has_string(&s->whole_arrays, parameter_of(kernel, i)->name) << i;
    return bits;
}

static void put_variants(text *out, const source *s, const signature *kernel)
{
    put(out, "#define VARIANTS_OF_%s (const trivet_variant[]){", kernel->name);
    for (size_t i = 0; i < s->variants.count; i++) {
        const variant *v = s->variants.items[i];
        put(out, " \\\n    {&trivet_kernel_%s_%zu", kernel->name, i);
        for (size_t t = 0; t < type_count(s); t++)
            put(out, ", %s", v->types[t]->constant);
        put(out, "},");
    }
    put(out, " {0}}\n");
}

void put_launcher(text *out, const source *s, const signature *kernel)
{
    for (size_t i = 0; i < s->variants.count; i++)
        put(out, "extern const trivet_kernel trivet_kernel_%s_%zu;\n", kernel->name, i);
    put_variants(out, s, kernel);
    put_head(out, s, kernel);
    put(out, "{\n");
    put_choice(out, s, kernel);
    put_arguments(out, kernel);
    if (is_elementwise(s, kernel))
        put(out, "    return trivet_map(trivet_ctx, trivet_chosen, %#xU",
            whole_arrays_of(s, kernel));
    else
        put(out, "    return trivet_dispatch_%s(trivet_ctx, trivet_chosen, trivet_over",
            takes_grid(s, kernel) ? "grid" : "range");
    put(out, ", trivet_arguments);\n}\n\n");
}
