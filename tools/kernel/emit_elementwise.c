/* The GPU entry of an element-wise built-in, which language/elementwise.h explains. */
#include "emit.h"

enum {
    VECTOR_BITS = 128,
    /* Narrow elements get one vector, or the body would be unrolled too often. */
    MAX_LENGTH_OF_TWO_VECTORS = 4
};

bool is_elementwise(const source *s, const signature *kernel)
{
    return s->is_elementwise && is_map(kernel);
}

bool is_held(const source *s, const signature *kernel, const parameter *p)
{
    return is_elementwise(s, kernel) && p->passing != PASS_VALUE &&
           !has_string(&s->whole_arrays, p->name);
}

static unsigned vector_length_of(const emitter *e, const signature *kernel)
{
    unsigned length = VECTOR_BITS;
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        if (is_held(e->source, kernel, p) && VECTOR_BITS / type_of(e, p)->bits < length)
            length = VECTOR_BITS / type_of(e, p)->bits;
    }
    return length;
}

unsigned elements_per_item(const emitter *e, const signature *kernel)
{
    const unsigned length = vector_length_of(e, kernel);
    return length <= MAX_LENGTH_OF_TWO_VECTORS ? 2 * length : length;
}

static void put_body_call(emitter *e, const signature *kernel)
{
    put(&e->out, " trivet_body_%s(trivet_at", kernel->name);
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        put(&e->out, ", %s%s", is_held(e->source, kernel, p) ? "trivet_held_" : "", p->name);
        if (p->passing != PASS_VALUE)
            put(&e->out, ", trivet_length_%s", p->name);
    }
    put(&e->out, ");");
}

/* Loads, runs the body and stores: by vectors, or else for one element. */
static void put_steps(emitter *e, const signature *kernel, bool by_vectors)
{
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const parameter *p = parameter_of(kernel, i);
        if (!is_held(e->source, kernel, p))
            continue;
        put(&e->out, " %s trivet_held_%s[%u];", p->c_type, p->name,
            by_vectors ? elements_per_item(e, kernel) : 1);
        if (p->passing != PASS_OUT && by_vectors)
            put(&e->out, " TRIVET_LOAD_HELD(%s, %s)", p->c_type, p->name);
        else if (p->passing != PASS_OUT)
            put(&e->out, " trivet_held_%s[0] = %s[trivet_length_%s == 1 ? 0 : trivet_at.first];",
                p->name, p->name, p->name);
    }
    put_body_call(e, kernel);
    const parameter *out = parameter_of(kernel, 0);
    if (by_vectors)
        put(&e->out, " TRIVET_STORE_HELD(%s, %s, %d)", out->c_type, out->name,
            type_of(e, out)->is_complex);
    else
        put(&e->out, " %s[trivet_at.first] = trivet_held_%s[0];", out->name, out->name);
}

void put_elementwise_entry_body(emitter *e, const signature *kernel)
{
    const char *out = parameter_of(kernel, 0)->name;
    const unsigned length = vector_length_of(e, kernel);
    put(&e->out, " enum { trivet_vector_length = %u, trivet_vectors = %u };", length,
        elements_per_item(e, kernel) / length);
    put(&e->out,
        " const trivet_middle trivet_inner ="
        " trivet_middle_of(%s, sizeof *%s, trivet_where.size[0], trivet_vector_length);",
        out, out);
    put(&e->out, " if (TRIVET_GROUP_ID(0) > 0) { const trivet_held trivet_at = trivet_vectors_of("
                 "trivet_where, trivet_inner, trivet_vector_length, trivet_vectors);"
                 " if (trivet_at.first >= trivet_inner.end) return;");
    put_steps(e, kernel, true);
    put(&e->out, " } else {"
                 " const trivet_held trivet_at = trivet_edge_of(trivet_inner, TRIVET_ITEM_ID(0));"
                 " if (trivet_at.first >= trivet_where.size[0]) return;");
    put_steps(e, kernel, false);
    put(&e->out, " } }\n");
}
