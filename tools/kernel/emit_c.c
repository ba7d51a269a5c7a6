/* The C file: the source as CPU code, the GPU code as data, and the tables that join them. */
#include "emit.h"

#include "analysis/analysis.h"
#include "interior.h"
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

uint64_t program_id(const text *opencl, const text *cuda_image)
{
    return hash(hash(0, opencl->bytes, opencl->length), cuda_image->bytes, cuda_image->length);
}

static void put_program(emitter *e, const text *cuda_image)
{
    const text opencl = emit_opencl(e->source, true);
    put_data(&e->out, "trivet_cuda_image", cuda_image);
    if (!e->source->is_builtin)
        put_data(&e->out, "trivet_opencl_source", &opencl);
    put(&e->out, "static const trivet_program trivet_this_program = {UINT64_C(0x%" PRIx64 "), ",
        program_id(&opencl, cuda_image));
    put_c_string(&e->out, base_name(e->source->path));
    put(&e->out, ", trivet_cuda_image, %zu, %s, %zu};\n", cuda_image->length,
        e->source->is_builtin ? "NULL" : "trivet_opencl_source", opencl.length);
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
    const bool is_safe = e->source->is_builtin || footprint_of(e->source, kernel).fits_registers;
    put(&e->out, "#undef TRIVET_INDEPENDENT\n#define TRIVET_INDEPENDENT TRIVET_VECTORISE_%s",
        is_safe ? "UNCHECKED" : "IF_SAFE");
    put_place(e, kernel->at);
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

static void put_count(emitter *e, const signature *kernel, const char *name)
{
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        if (p->is_count)
            put(&e->out,
                "    trivet_at = trivet_cut_items(trivet_at,\n"
                "        TRIVET_COUNTED(TRIVET_COUNT(%s, %zu), trivet_at.size[0]), %s);\n",
                p->c_type, i, is_map(kernel) ? "1" : format("trivet_width_%s", name));
    }
}

/* Unpacks the arguments. */
static void put_run(emitter *e, const signature *kernel, const char *name, const char *body)
{
    text *out = &e->out;
    put(out,
        "\nTRIVET_INLINE void trivet_run_%s(const trivet_share *trivet_part,\n"
        "    const void *const *trivet_arguments, bool trivet_is_reversed)\n{\n",
        name);
    put(out, "    trivet_items trivet_at = trivet_items_of(trivet_part, trivet_is_reversed);\n");
    put_count(e, kernel, name);
    put(out, "    %s%s(trivet_at",
        is_map(kernel) ? "" : "TRIVET_EACH_GROUP(trivet_at, trivet_part) ", body);
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        const char *array = p->is_struct ? "TRIVET_STRUCTS" : "TRIVET_ARRAY";
        put(out, ",\n        %s(%s, %zu)", p->passing == PASS_VALUE ? "TRIVET_VALUE" : array,
            p->c_type, i);
    }
    put(out, ");\n}\n");
}

static void put_cpu_entry(emitter *e, const signature *kernel, const char *name)
{
    put_run(e, kernel, name, put_specialised_body(e, kernel));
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
        /* No message names a built-in's parameter, and each name would cost a relocation. */
        if (e->source->is_builtin)
            put(&e->out, "    {NULL, ");
        else
            put(&e->out, "    {\"%s\", ", p->name);
        put(&e->out, "%s, %s, sizeof(%s), %d, %d},\n", passing_constants[p->passing],
            p->is_struct ? "TRIVET_UNTYPED" : type_of(e, p)->constant, p->c_type, p->is_image,
            has_shape(p) && takes_any_stride(e->source, kernel, p->name));
    }
    put(&e->out, "};\n");
}

static bool has_traits(const signature *kernel)
{
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        if (p->is_count || p->channels > 0 || is_struct_array(p))
            return true;
    }
    return false;
}

static void put_trait_table(emitter *e, const signature *kernel, const char *name)
{
    put(&e->out, "\nstatic const trivet_traits trivet_traits_%s[] = {\n", name);
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        put(&e->out, "    {%d, %d, %u, ", p->is_matrix, p->is_count, p->channels);
        if (is_struct_array(p)) {
            const size_t number = struct_number(e->source, p->c_type);
            const structure *held = e->source->structs.items[number];
            put(&e->out, "%u, trivet_mark_%zu},\n", held->alignment, number);
        } else {
            put(&e->out, "0, NULL},\n");
        }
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
    if (has_traits(kernel))
        put(out, "    .traits = trivet_traits_%s,\n", name);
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
        if (p->is_matrix)
            put(out, "    const trivet_shape trivet_shape_%s = TRIVET_SHAPE_OF_MATRIX(%s);\n",
                p->name, p->name);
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
        put_member_markers(&e->out, s);
    }
    for (size_t i = 0; i < s->kernels.count; i++) {
        const signature *kernel = s->kernels.items[i];
        const char *name = format("%s_%zu", kernel->name, e->variant);
        if (!s->is_gpu_only)
            put_cpu_entry(e, kernel, name);
        put_parameter_table(e, kernel, name);
        if (has_traits(kernel))
            put_trait_table(e, kernel, name);
        put_kernel_table(e, kernel, name);
        if (!s->is_builtin)
            put_public_function(&e->out, kernel);
    }
    put_variant_end(e);
}

static void put_cpu_language(emitter *e, bool is_proven_unfused)
{
    put(&e->out, "#define TRIVET_IS_PROVEN_UNFUSED %d\n", is_proven_unfused);
    if (mixes_precisions(e->source))
        put(&e->out, "#define TRIVET_MIXES_PRECISIONS\n");
    if (reads_borders(e->source))
        put(&e->out, "#define TRIVET_NOTES_ITEMS\n");
    put_language(e, language_cpu);
    put(&e->out, "%s\n", (const char *)language_interior);
}

text emit_c(const source *s, const char *path, const compiled *built)
{
    emitter e = {.source = s};
    put(&e.out, "%s\n#include <trivet/generated.h>\n\n", GENERATED_NOTICE);
    if (!s->is_gpu_only) {
        put_cpu_language(&e, built->is_proven_unfused);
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
    put_cpu_language(&e, true);
    return e.out;
}

text emit_c_bodies(const source *s)
{
    emitter e = {.source = s};
    put_fragments(&e, put_head);
    for (size_t i = 0; i < s->kernels.count; i++) {
        const signature *kernel = s->kernels.items[i];
        put_run(&e, kernel, format("%s_0", kernel->name), format("trivet_body_%s_0", kernel->name));
    }
    return e.out;
}

text emit_plain_c(const source *s)
{
    emitter e = {.source = s};
    put_place(&e, (place){"<trivet language>", 1});
    put_cpu_language(&e, true);
    put_fragments(&e, put_head);
    put(&e.out, "#ifdef TRIVET_IS_TRIAL\n");
    for (size_t i = 0; i < s->kernels.count; i++) {
        const signature *kernel = s->kernels.items[i];
        const char *specialised = put_specialised_body(&e, kernel);
        put(&e.out,
            "void (*trivet_tried_%zu[])(void) = {(void (*)(void))trivet_body_%s_0,\n"
            "    (void (*)(void))%s};\n",
            i, kernel->name, specialised);
    }
    put(&e.out, "#endif\n");
    return e.out;
}

text emit_bodies_as_run(const source *s, bool is_proven_unfused)
{
    emitter e = {.source = s};
    put_place(&e, (place){"<trivet language>", 1});
    put_cpu_language(&e, is_proven_unfused);
    put_fragments(&e, put_head);
    put_place(&e, (place){"<trivet language>", 1});
    for (size_t i = 0; i < s->kernels.count; i++) {
        const signature *kernel = s->kernels.items[i];
        const char *body = put_specialised_body(&e, kernel);
        put(&e.out, "\n#ifdef __x86_64__\n__attribute__((target(\"avx2,fma,bmi2\")))\n#endif\n");
        put(&e.out, "void trivet_run_%s(trivet_items trivet_at", kernel->name);
        put_body_parameters(&e, kernel);
        put(&e.out, ")\n{ trivet_at.is_reversed = false; trivet_at.margin = 0; %s(trivet_at", body);
        put_body_arguments(&e, kernel);
        put(&e.out, "); }\n");
    }
    return e.out;
}
