/* The header: prototypes for an application, or a built-in's tables and launchers. */
#include "emit.h"

#include "structs.h"

static size_t type_count(const source *s)
{
    const variant *first = s->variants.items[0];
    return (size_t)(first->types[0] != NULL) + (first->types[1] != NULL);
}

static const char *const type_parameters[] = {"void", "trivet_type type",
                                              "trivet_type type, trivet_type type2"};

/* NAME_kernel(types) gives the variant for those types, or NULL if there is none. */
static void put_finder(text *out, const source *s, const signature *kernel)
{
    for (size_t i = 0; i < s->variants.count; i++)
        put(out, "extern const trivet_kernel trivet_kernel_%s_%zu;\n", kernel->name, i);
    put(out, "\nstatic inline const trivet_kernel *%s_kernel(%s)\n{\n", kernel->name,
        type_parameters[type_count(s)]);
    for (size_t i = 0; i < s->variants.count; i++) {
        const variant *v = s->variants.items[i];
        if (v->types[1])
            put(out, "    if (type == %s && type2 == %s)\n    ", v->types[0]->constant,
                v->types[1]->constant);
        else if (v->types[0])
            put(out, "    if (type == %s)\n    ", v->types[0]->constant);
        put(out, "    return &trivet_kernel_%s_%zu;\n", kernel->name, i);
    }
    put(out, "%s}\n\n", type_count(s) > 0 ? "    return NULL;\n" : "");
}

/* launch_NAME(ctx, types, grid, arguments), where a value of type T or T2 goes by address. */
static void put_launcher(text *out, const source *s, const signature *kernel)
{
    static const char *const type_arguments[] = {"", "type", "type, type2"};
    const size_t types = type_count(s);
    put(out, "static inline trivet_status launch_%s(trivet_context *ctx, %s%strivet_grid grid",
        kernel->name, types ? type_parameters[types] : "", types ? ", " : "");
    text addresses = {0};
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        const bool is_address = p->passing == PASS_VALUE && !p->type;
        const char *type = p->passing == PASS_VALUE ? p->c_type : "trivet_array";
        put(out, ", %s %s", is_address ? "const void *" : type, p->name);
        put(&addresses, "%s%s, ", is_address ? "" : "&", p->name);
    }
    put(out, ")\n{\n    const void *const arguments[] = {%s};\n", addresses.bytes);
    put(out, "    return trivet_dispatch_grid(ctx, %s_kernel(%s), grid, arguments);\n}\n\n",
        kernel->name, type_arguments[types]);
}

text emit_header(const source *s)
{
    text out = {0};
    /* A kernel's name is unique in a program, as a file's name need not be. */
    const char *guard = ((const signature *)s->kernels.items[0])->name;
    put(&out, "%s\n#ifndef TRIVET_KERNELS_%s\n#define TRIVET_KERNELS_%s\n\n", GENERATED_NOTICE,
        guard, guard);
    put(&out, "#include %s\n\n", s->is_builtin ? "\"lib/dispatch.h\"" : "<trivet.h>");
    put_struct_declarations(&out, s, guard);
    put(&out, "TRIVET_BEGIN_DECLARATIONS\n\n");
    for (size_t i = 0; i < s->kernels.count; i++) {
        const signature *kernel = s->kernels.items[i];
        if (!s->is_builtin) {
            put_prototype(&out, kernel, "", "");
            put(&out, ";\nextern const trivet_kernel %s_kernel;\n\n", kernel->name);
            continue;
        }
        put_finder(&out, s, kernel);
        if (!is_map(kernel))
            put_launcher(&out, s, kernel);
    }
    put(&out, "TRIVET_END_DECLARATIONS\n\n#endif\n");
    return out;
}
