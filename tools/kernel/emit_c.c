/* The C file: the source as CPU code, the GPU code as data, and the tables that join them. */
#include "emit.h"

#include "analysis/analysis.h"
#include "needs.h"
#include "pragmas.h"
#include "strides.h"
#include "structs.h"
#include "wide_atomics.h"

#include <inttypes.h>
#include <trivet/generated.h>

enum {
    BYTES_PER_LINE = 32
};

static const char *const passing_constants[] = {[PASS_VALUE] = "TRIVET_PASS_VALUE",
                                                [PASS_IN] = "TRIVET_PASS_IN",
                                                [PASS_OUT] = "TRIVET_PASS_OUT",
                                                [PASS_INOUT] = "TRIVET_PASS_INOUT"};

/* As numbers, since C11 promises strings of only 4095 characters. */
static void put_data(text *out, const char *name, const text *data)
{
    put(out, "static _Alignas(16) const unsigned char %s[] = {", name);
    for (size_t i = 0; i < data->length; i++)
        put(out, "%s%u,", i % BYTES_PER_LINE ? "" : "\n", (unsigned char)data->bytes[i]);
    put(out, "0};\n\n");
}

static void put_program(emitter *e, const text *cuda_image)
{
    const text opencl = emit_opencl(e->source, true);
    put_data(&e->out, "trivet_cuda_image", cuda_image);
    put_data(&e->out, "trivet_opencl_source", &opencl);
    put(&e->out, "static const trivet_program trivet_this_program = {UINT64_C(0x%" PRIx64 "), ",
        hash(hash(0, opencl.bytes, opencl.length), cuda_image->bytes, cuda_image->length));
    put_c_string(&e->out, base_name(e->source->path));
    put(&e->out, ", trivet_cuda_image, %zu, trivet_opencl_source, %zu};\n", cuda_image->length,
        opencl.length);
}

/* Returns the compiler's messages to the generated file's own lines. */
static void put_own_place(emitter *e, const char *path)
{
    size_t lines = 0;
    for (size_t i = 0; i < e->out.length; i++)
        lines += e->out.bytes[i] == '\n';
    put_place(e, (place){path, lines + 3});
}

static void put_head(emitter *e, const signature *kernel)
{
    /* Noted here, since the macros in a group's size may change later. */
    if (!is_map(kernel))
        put(&e->out, "enum { trivet_width_%s_%zu = %s, trivet_height_%s_%zu = %s }; ", kernel->name,
            e->variant, kernel->group_size[0], kernel->name, e->variant, kernel->group_size[1]);
    put(&e->out, "TRIVET_INLINE void trivet_body_%s_%zu(const trivet_items trivet_at", kernel->name,
        e->variant);
    put_body_parameters(e, kernel);
    put(&e->out, ") { (void)trivet_at;");
    put_body_constants(e, kernel);
}

/* Unpacks the arguments. */
static void put_run(emitter *e, const signature *kernel, const char *name)
{
    text *out = &e->out;
    put(out,
        "\nTRIVET_INLINE void trivet_run_%s(const trivet_share *trivet_part,\n"
        "    const void *const *trivet_arguments, bool trivet_is_reversed)\n{\n",
        name);
    put(out, "    trivet_items trivet_at = trivet_items_of(trivet_part, trivet_is_reversed);\n");
    put(out, "    %strivet_body_%s(trivet_at",
        is_map(kernel) ? "" : "TRIVET_EACH_GROUP(trivet_at, trivet_part) ", name);
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        put(out, ",\n        %s(%s, %zu)",
            p->passing == PASS_VALUE ? "TRIVET_VALUE" : "TRIVET_ARRAY", p->c_type, i);
    }
    put(out, ");\n}\n");
}

static void put_cpu_entry(emitter *e, const signature *kernel, const char *name)
{
    put_run(e, kernel, name);
    put(&e->out, "TRIVET_DEFINE_LEVELS(%s)\n", name);
    if (!e->source->is_builtin)
        put(&e->out, "TRIVET_%s_CHECKED(%s)\n",
            e->source->analysis.checked_copy.length ? "DECLARE" : "DEFINE", name);
}

static void put_checked_copy(emitter *e)
{
    const source *s = e->source;
    if (!s->analysis.checked_copy.length)
        return;
    put(&e->out, "\n#if TRIVET_HAS_CHECKED_COPY\n%s", s->analysis.checked_copy.bytes);
    for (size_t i = 0; i < s->kernels.count; i++)
        put(&e->out, "TRIVET_DEFINE_SEEN(%s_0)\n", ((const signature *)s->kernels.items[i])->name);
    put(&e->out, "#endif\n");
}

static void put_parameter_table(emitter *e, const signature *kernel, const char *name)
{
    put(&e->out, "\nstatic const trivet_parameter trivet_parameters_%s[] = {\n", name);
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        put(&e->out, "    {\"%s\", %s, %s, sizeof(%s), %d, %d},\n", p->name,
            passing_constants[p->passing],
            p->is_struct ? "TRIVET_UNTYPED" : type_of(e, p)->constant, p->c_type, p->is_image,
            p->is_image && takes_any_stride(e->source, kernel, p->name));
    }
    put(&e->out, "};\n");
}

static void put_kernel_table(emitter *e, const signature *kernel, const char *name)
{
    text *out = &e->out;
    const source *s = e->source;
    const char *table =
        s->is_builtin ? format("trivet_kernel_%s", name) : format("%s_kernel", kernel->name);
    put(out, "\nextern const trivet_kernel %s;\nconst trivet_kernel %s = {\n", table, table);
    put(out, "    .abi = %d,\n    .variant = %zu,\n    .name = \"%s\",\n", TRIVET_GENERATED_ABI,
        e->variant, kernel->name);
    put(out, "    .program = &trivet_this_program,\n    .parameters = trivet_parameters_%s,\n",
        name);
    put(out, "    .parameter_count = %zu,\n    .dimensions = %u,\n", kernel->parameters.count,
        kernel->dimensions);
    if (is_map(kernel))
        put(out, "    .batch = %u,\n", batch_of(e, kernel));
    else if (!s->is_gpu_only)
        put(out, "    .group_size = {trivet_width_%s, trivet_height_%s},\n", name, name);
    if (!s->is_gpu_only)
        put(out, "    .cpu = TRIVET_LEVELS(%s),\n", name);
    if (!s->is_builtin)
        put(out, "    .checked = trivet_checked_%s,\n    .uses_atomics = %d,\n", name,
            mentions(s, "ATOMIC_"));
    put(out, "    .needs = %u,\n", needs_of(s, variant_of(e)) | atomic_needs_of(s, kernel));
    const footprint size = footprint_of(s, kernel);
    if (!s->is_builtin)
        put(out,
            "    .exemptions = %u,\n    .item_bytes = %" PRIu32 ",\n    .stack_bytes = %" PRIu32
            ",\n",
            exemptions_of(s, kernel), size.item_bytes, size.stack_bytes);
    put(out, "};\n\n");
}

static void put_public_function(text *out, const signature *kernel)
{
    put_prototype(out, kernel, "trivet_ctx", "trivet_over");
    put(out, ";\n");
    put_prototype(out, kernel, "trivet_ctx", "trivet_over");
    put(out, "\n{\n");
    text addresses = {0};
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        put(&addresses, "&%s, ", p->name);
        if (p->is_image)
            put(out, "    const trivet_shape trivet_shape_%s = TRIVET_SHAPE_OF(%s, %s);\n", p->name,
                p->name, p->c_type);
    }
    put(out, "    const void *const trivet_arguments[] = {%s};\n", addresses.bytes);
    put(out,
        "    return trivet_launch(trivet_ctx, &%s_kernel, trivet_over, trivet_arguments);\n}\n",
        kernel->name);
}

static void put_variant(emitter *e, const char *path)
{
    const source *s = e->source;
    put_type_macros(&e->out, variant_of(e));
    if (!s->is_gpu_only) {
        put_fragments(e, put_head);
        put_own_place(e, path);
    }
    for (size_t i = 0; i < s->kernels.count; i++) {
        const signature *kernel = s->kernels.items[i];
        const char *name = format("%s_%zu", kernel->name, e->variant);
        if (!s->is_gpu_only)
            put_cpu_entry(e, kernel, name);
        put_parameter_table(e, kernel, name);
        put_kernel_table(e, kernel, name);
        if (!s->is_builtin)
            put_public_function(&e->out, kernel);
    }
    put_variant_end(e);
}

text emit_c(const source *s, const char *path, const compiled *built)
{
    emitter e = {.source = s};
    put(&e.out, "%s\n#include <trivet/generated.h>\n\n", GENERATED_NOTICE);
    if (!s->is_gpu_only) {
        put(&e.out, "#define TRIVET_IS_PROVEN_UNFUSED %d\n", built->is_proven_unfused);
        put_language(&e, language_cpu);
        put(&e.out, "%s\n", (const char *)language_cpu_entry);
    } else {
        put(&e.out, "%s\n", (const char *)language_launch);
        put_struct_declarations(&e.out, s, "tables");
    }
    put_program(&e, &built->cuda_image);
    for (; e.variant < s->variants.count; e.variant++)
        put_variant(&e, path);
    put_checked_copy(&e);
    return e.out;
}

text emit_c_language(const source *s)
{
    emitter e = {.source = s};
    put(&e.out, "#define TRIVET_IS_PROVEN_UNFUSED 1\n");
    put_language(&e, language_cpu);
    return e.out;
}

text emit_c_bodies(const source *s)
{
    emitter e = {.source = s};
    put_fragments(&e, put_head);
    for (size_t i = 0; i < s->kernels.count; i++) {
        const signature *kernel = s->kernels.items[i];
        put_run(&e, kernel, format("%s_0", kernel->name));
    }
    return e.out;
}

text emit_plain_c(const source *s)
{
    emitter e = {.source = s};
    put_place(&e, (place){"<trivet language>", 1});
    put(&e.out, "#define TRIVET_IS_PROVEN_UNFUSED 1\n");
    put_language(&e, language_cpu);
    put_fragments(&e, put_head);
    put(&e.out, "#ifdef TRIVET_IS_TRIAL\n");
    for (size_t i = 0; i < s->kernels.count; i++)
        put(&e.out, "void (*trivet_tried_%zu)(void) = (void (*)(void))trivet_body_%s_0;\n", i,
            ((const signature *)s->kernels.items[i])->name);
    put(&e.out, "#endif\n");
    return e.out;
}
