/* In next(&state) - next(&state), C lets either call come first, and compilers choose differently.
   This finds such expressions, for a warning and for the checking mode to try in both orders. */
#include "passes.h"

#include "tools/kernel/tokens.h"

static void mark_written(const node *target)
{
    symbol *root = root_of(target);
    if (root && root->is_pointer)
        root->is_written_through = true;
}

/* Whether the callee changes what its argument at this child points to. */
static bool changes_argument(const node *call, size_t child)
{
    const symbol *taker = parameter_for(call, child);
    return taker && taker->is_written_through;
}

static void find_writes(const node *n)
{
    if ((n->kind == NODE_ASSIGNMENT || n->kind == NODE_STEP) && !is_part_of_root(child_of(n, 0)))
        mark_written(child_of(n, 0));
    for (size_t i = 0; i < n->children.count; i++) {
        if (changes_argument(n, i))
            mark_written(child_of(n, i));
        find_writes(child_of(n, i));
    }
}

/* The second round serves helpers that are called before they are defined. */
void find_written_pointers(const syntax *tree)
{
    for (size_t i = 0; i < 2 * tree->parts.count; i++)
        find_writes(tree->parts.items[i % tree->parts.count]);
}

/* As an address, an lvalue or a pointer does not depend on what its root holds. */
static bool reads(const node *n, const symbol *variable, bool is_address)
{
    if (n->kind == NODE_NAME || n->kind == NODE_MINE)
        return n->symbol == variable && !is_address && !variable->is_pointer && !variable->rank;
    const bool is_lvalue = n->kind == NODE_INDEX || n->kind == NODE_MEMBER ||
                           (n->kind == NODE_UNARY && is(n->word, "*"));
    if (is_lvalue && !is_address && root_of(n) == variable)
        return true;
    const bool leads_to_address = (n->kind == NODE_UNARY && is(n->word, "&")) ||
                                  (is_address && (is_lvalue || n->kind == NODE_PARENTHESES));
    for (size_t i = 0; i < n->children.count; i++) {
        const node *child = child_of(n, i);
        const symbol *taker = parameter_for(n, i);
        if ((taker && taker->is_pointer && root_of(child) == variable) ||
            reads(child, variable, i == 0 && leads_to_address))
            return true;
    }
    return false;
}

/* A variable that a call inside one operand changes, and that another operand reads. */
static const symbol *find_contested(const node *whole, size_t operand, const node *n)
{
    for (size_t i = 0; i < n->children.count; i++) {
        const symbol *changed = changes_argument(n, i) ? root_of(child_of(n, i)) : NULL;
        for (size_t other = 0; changed && other < whole->children.count; other++) {
            if (other != operand &&
                reads(child_of(whole, other), changed, other == 0 && is(whole->word, "=")))
                return changed;
        }
        changed = find_contested(whole, operand, child_of(n, i));
        if (changed)
            return changed;
    }
    return NULL;
}

static const symbol *contested_in(const node *n)
{
    const symbol *found = NULL;
    if (n->kind != NODE_BINARY && n->kind != NODE_CALL && n->kind != NODE_ASSIGNMENT)
        return NULL;
    for (size_t i = 0; i < n->children.count && !found; i++)
        found = find_contested(n, i, child_of(n, i));
    return found;
}

bool has_unordered_operands(const node *n)
{
    return contested_in(n) != NULL;
}

static void warn_in(const node *n)
{
    const symbol *contested = contested_in(n);
    if (contested)
        warn_at(n->first->at,
                "one operand changes %s and another uses it, in an order that differs between "
                "compilers; give each its own statement",
                contested->name->text);
    for (size_t i = 0; i < n->children.count && !contested; i++)
        warn_in(child_of(n, i));
}

void warn_of_unordered_operands(const syntax *tree)
{
    for (size_t i = 0; i < tree->parts.count; i++)
        warn_in(tree->parts.items[i]);
}
