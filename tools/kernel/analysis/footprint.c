/* How much memory a kernel's variables take. Padding is not counted. */
#include "passes.h"

#include <inttypes.h>

enum {
    LARGE_ITEM_BYTES = 16 << 10
};

typedef struct usage {
    uint64_t plain;
    uint64_t private;
    uint64_t local;
    uint64_t largest_callee;
} usage;

static void note_variable(usage *u, const symbol *s)
{
    if (s->kind != SYMBOL_VARIABLE || (s->storage & (IS_STATIC | IS_CONSTANT)))
        return;
    if (s->storage & IS_LOCAL)
        u->local += s->bytes;
    else
        *(s->storage & IS_PRIVATE ? &u->private : &u->plain) += s->bytes;
}

static usage usage_of(symbol *function);

static void add_usage(usage *u, const node *n)
{
    if (n->kind == NODE_DECLARATOR)
        note_variable(u, n->symbol);
    if (n->kind == NODE_NAME && n->symbol && n->symbol->definition) {
        if (!n->symbol->frame_bytes)
            usage_of(n->symbol);
        if (n->symbol->frame_bytes > u->largest_callee)
            u->largest_callee = n->symbol->frame_bytes;
    }
    for (size_t i = 0; i < n->children.count; i++)
        add_usage(u, child_of(n, i));
}

/* A frame is never empty, so that each function is measured once. */
static usage usage_of(symbol *function)
{
    usage u = {0};
    add_usage(&u, function->definition);
    function->frame_bytes = u.plain + u.largest_callee > 0 ? u.plain + u.largest_callee : 1;
    return u;
}

static uint64_t group_side(const node *body, const char *name)
{
    const token *found = find_in(body, name);
    return found && found->symbol && found->symbol->value > 0 ? (uint64_t)found->symbol->value : 1;
}

static uint32_t saturated(uint64_t bytes)
{
    return bytes < UINT32_MAX ? (uint32_t)bytes : UINT32_MAX;
}

list measure_footprints(const syntax *tree)
{
    list footprints = {0};
    for (size_t i = 0; i < tree->parts.count; i++) {
        const node *part = tree->parts.items[i];
        const char *kernel = part->kind == NODE_FUNCTION ? kernel_name_of(part->symbol) : NULL;
        if (!kernel)
            continue;
        const usage u = usage_of(part->symbol);
        const uint64_t frame = part->symbol->frame_bytes;
        const uint64_t items =
            group_side(part, "trivet_group_width") * group_side(part, "trivet_group_height");
        footprint *found = allocate(sizeof *found);
        *found = (footprint){kernel, saturated(frame + u.private),
                             saturated(frame + u.local + u.private * items),
                             has_independent_items(tree, part->symbol)};
        append(&footprints, found);
        if (found->item_bytes >= LARGE_ITEM_BYTES)
            warn_at(part->first->at,
                    "each item of %s holds %" PRIu32 " KiB of variables, which is slow on a GPU, "
                    "and more than some devices can run; pass a scratch array instead",
                    kernel, found->item_bytes >> 10);
    }
    return footprints;
}
