#include "emit.h"

#include "helpers.h"
#include "interior.h"
#include "structs.h"

#include <string.h>

enum {
    MIN_BATCH = 4,
    BATCH_BITS = 128
};

const variant *variant_of(const emitter *e)
{
    return e->source->variants.items[e->variant];
}

const element_type *type_of(const emitter *e, const parameter *p)
{
    return p->type ? p->type : variant_of(e)->types[strcmp(p->c_type, "T") != 0];
}

/* A thread needs about 16 bytes of each array in flight to keep the memory busy. */
unsigned batch_of(const emitter *e, const signature *kernel)
{
    if (is_elementwise(e->source, kernel))
        return elements_per_item(e, kernel);
    unsigned batch = MIN_BATCH;
    for (size_t i = 0; i < kernel->parameters.count && kernel->dimensions == 1; i++) {
        const parameter *p = parameter_of(kernel, i);
        if (p->passing != PASS_VALUE && !p->is_struct && BATCH_BITS / type_of(e, p)->bits > batch)
            batch = BATCH_BITS / type_of(e, p)->bits;
    }
    return batch;
}

void put_place(emitter *e, place at)
{
    put(&e->out, "\n#line %zu ", at.line);
    put_c_string(&e->out, e->hides_folders ? base_name(at.file) : at.file);
    put(&e->out, "\n");
}

void put_variant_end(emitter *e)
{
    for (size_t i = 0; i < e->source->macros.count; i++)
        put(&e->out, "#undef %s\n", (const char *)e->source->macros.items[i]);
    put_type_undefs(&e->out, variant_of(e));
}

void put_fragments(emitter *e, void (*put_head)(emitter *e, const signature *kernel))
{
    const list whole_parameters = find_whole_parameters(e->source);
    for (size_t i = 0; i < e->source->fragments.count; i++) {
        const fragment *p = e->source->fragments.items[i];
        put_place(e, p->at);
        if (p->kernel)
            put_head(e, p->kernel);
        else
            put_with_whole_parameters(&e->out, e->source, &whole_parameters, p);
    }
    for (size_t i = 0; i < e->source->structs.count; i++) {
        const structure *s = e->source->structs.items[i];
        put_place(e, s->defined->at);
        put_layout_checks(&e->out, s, "source");
    }
    put(&e->out, "\n");
}

void put_body_parameters(emitter *e, const signature *kernel)
{
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        if (p->passing == PASS_VALUE)
            put(&e->out, ", const %s %s", p->c_type, p->name);
        else
            put(&e->out, ", %s%s%s *const %s, const trivet_index trivet_length_%s",
                is_held(e->source, kernel, p) ? "" : "GLOBAL ",
                p->passing == PASS_IN ? "const " : "", p->c_type, p->name, p->name);
    }
}

void put_body_arguments(emitter *e, const signature *kernel)
{
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        put(&e->out, ", %s", p->name);
        if (p->passing != PASS_VALUE)
            put(&e->out, ", trivet_length_%s", p->name);
    }
}

void put_body_constants(emitter *e, const signature *kernel)
{
    /* Only the right kind of EACH or PHASE finds its name declared, and the name says so. */
    static const char *const permits[2][3] = {
        {"PHASE_needs_GROUP_KERNEL_of_one_size", "PHASE_2D_needs_GROUP_KERNEL_of_two_sizes"},
        {"EACH_needs_KERNEL", "EACH_2D_needs_KERNEL_2D", "EACH_3D_needs_KERNEL_3D"}};
    put(&e->out, " enum { trivet_%s = 0", permits[is_map(kernel)][kernel->dimensions - 1]);
    if (!is_map(kernel))
        put(&e->out, ", trivet_group_width = %s, trivet_group_height = %s", kernel->group_size[0],
            kernel->group_size[1]);
    put(&e->out, " };");
    if (!is_map(kernel))
        put(&e->out,
            " enum { trivet_groups_have_1_to_1024_items = sizeof(char[trivet_group_width > 0"
            " && trivet_group_height > 0 && trivet_group_width * trivet_group_height <= 1024 ? 1 : "
            "-1]) };");
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        if (p->passing != PASS_VALUE)
            put(&e->out, " (void)trivet_length_%s;", p->name);
        put(&e->out, " (void)%s;", p->name);
    }
    put_item_pointers(e, kernel);
}

static const char *host_type_of(const parameter *p)
{
    if (p->passing == PASS_VALUE)
        return p->c_type;
    if (has_shape(p))
        return p->is_image ? "trivet_image" : "trivet_matrix";
    return p->is_struct ? "trivet_structs" : "trivet_array";
}

void put_prototype(text *out, const signature *kernel, const char *context, const char *range)
{
    put(out, "trivet_status %s(trivet_context *%s, trivet_range %s", kernel->name, context, range);
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        if (!p->is_shape)
            put(out, ", %s %s", host_type_of(p), p->name);
    }
    put(out, ")");
}
