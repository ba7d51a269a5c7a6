#include "interior.h"

#include "strides.h"

enum {
    /* Enough for a window of 9 x 9. A pixel of the rim costs as much as 50 of the interior. */
    USUAL_MARGIN = 4
};

bool reads_borders(const source *s)
{
    return mentions(s, "READ_PIXEL") || mentions(s, "SAMPLE_BILINEAR");
}

static bool bounds_interior(const source *s, const signature *kernel, const parameter *p)
{
    return is_map(kernel) && kernel->dimensions > 1 && has_shape(p) && p->passing != PASS_OUT &&
           may_reach(s, kernel, p->name, "READ_PIXEL");
}

static bool must_be_compact(const source *s, const signature *kernel, const parameter *p)
{
    return bounds_interior(s, kernel, p)
               ? mentions(s, "SAMPLE_BILINEAR")
               : is_map(kernel) && has_shape(p) && p->passing != PASS_OUT &&
                     may_reach(s, kernel, p->name, "SAMPLE_BILINEAR");
}

static const char *note_for(const source *s, const signature *kernel, const parameter *p)
{
    if (bounds_interior(s, kernel, p))
        return "trivet_noted";
    return must_be_compact(s, kernel, p) ? "TRIVET_NO_MARGIN" : "NULL";
}

void put_item_pointers(emitter *e, const signature *kernel)
{
    if (!reads_borders(e->source))
        return;
    put(&e->out, " TRIVET_DECLARE_ITEM");
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        if (has_shape(p))
            put(&e->out, " TRIVET_POINT_TO_ITEM(trivet_item_%s, %s)", p->name,
                note_for(e->source, kernel, p));
    }
}

/* Images whose channels are not stated get this many, unless it is 0. */
static void put_call(emitter *e, const signature *kernel, const char *items, unsigned channels)
{
    put(&e->out, "trivet_body_%s_%zu(%s", kernel->name, e->variant, items);
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        const unsigned stated = p->is_shape ? parameter_of(kernel, i - 1)->channels : 0;
        if (p->is_shape && (stated || channels))
            put(&e->out, ", trivet_with_channels(%s, %u)", p->name, stated ? stated : channels);
        else if (p->is_shape)
            put(&e->out, ", trivet_with_few_channels(%s)", p->name);
        else if (p->passing == PASS_VALUE)
            put(&e->out, ", %s", p->name);
        else
            put(&e->out, ", %s, trivet_length_%s", p->name, p->name);
    }
    put(&e->out, ");\n");
}

/* An interior is worth having only where the channels are known, so one is made for grey, colour,
   and colour with alpha. With any other mixture, the rim is the whole box. */
static void put_interior_and_rim(emitter *e, const signature *kernel, const list *unstated)
{
    static const unsigned usual_channels[] = {1, 3, 4};
    text *out = &e->out;
    for (size_t i = 0; i < COUNT_OF(usual_channels) && (i == 0 || unstated->count > 0); i++) {
        put(out, "    %sif (!trivet_is_empty(trivet_inner)", i > 0 ? "else " : "");
        for (size_t j = 0; j < unstated->count; j++)
            put(out, " && trivet_shape_%s.channels == %u", (const char *)unstated->items[j],
                usual_channels[i]);
        put(out, ")\n        ");
        put_call(e, kernel, "trivet_inner", usual_channels[i]);
    }
    put(out, "    else\n        trivet_inner = trivet_keep_if(trivet_at, trivet_at, false);\n");
    put(out, "    for (int trivet_side = 0; trivet_side < TRIVET_RIM_SIDES; trivet_side++) {\n"
             "        const trivet_items trivet_rim = trivet_rim_of(trivet_at, trivet_inner, "
             "trivet_side);\n        if (!trivet_is_empty(trivet_rim))\n            ");
    put_call(e, kernel, "trivet_rim", 0);
    put(out, "    }\n");
}

/* Statements that narrow trivet_inner to the interior. None if the kernel has no use for one. */
static text narrow_to_interior(const source *s, const signature *kernel)
{
    text out = {0};
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        if (bounds_interior(s, kernel, p))
            put(&out,
                "    trivet_inner = trivet_interior_of(trivet_inner, trivet_shape_%s.width,\n"
                "        trivet_shape_%s.height, TRIVET_MARGIN);\n",
                p->name, p->name);
        if (must_be_compact(s, kernel, p))
            put(&out,
                "    trivet_inner = trivet_if_compact(trivet_inner, trivet_length_%s *\n"
                "        (trivet_index)sizeof *%s, trivet_shape_%s.stride, TRIVET_MARGIN);\n",
                p->name, p->name, p->name);
    }
    return out;
}

const char *put_specialised_body(emitter *e, const signature *kernel)
{
    const text narrowing = narrow_to_interior(e->source, kernel);
    list unstated = {0};
    bool states_channels = false;
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        states_channels |= p->channels > 0;
        if (p->is_image && p->channels == 0)
            append(&unstated, p->name);
    }
    if (narrowing.length == 0 && !states_channels)
        return format("trivet_body_%s_%zu", kernel->name, e->variant);
    const char *name = format("trivet_specialised_%s_%zu", kernel->name, e->variant);
    if (narrowing.length > 0)
        put(&e->out, "\n#ifndef TRIVET_MARGIN\n#define TRIVET_MARGIN %d\n#endif", USUAL_MARGIN);
    put(&e->out, "\nTRIVET_INLINE void %s(const trivet_items trivet_at", name);
    put_body_parameters(e, kernel);
    put(&e->out, ")\n{\n    ");
    if (narrowing.length > 0) {
        put(&e->out, "trivet_items trivet_inner = trivet_at;\n%s", narrowing.bytes);
        put_interior_and_rim(e, kernel, &unstated);
    } else {
        put_call(e, kernel, "trivet_at", 0);
    }
    put(&e->out, "}\n");
    return name;
}
