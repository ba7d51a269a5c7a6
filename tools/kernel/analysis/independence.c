/* Whether a compiler may be told that a kernel's items are independent. On the CPU they share one
   stack frame, so that is false of an item with a variable that must stay in memory: vector lanes
   would all use the one copy. Only addresses that become constants let it live in registers. */
#include "passes.h"

#include "tools/kernel/tokens.h"

typedef struct search {
    const syntax *tree;
    bool is_in_kernel;
    list constants; /* the variables that have constant values once loops are unrolled */
} search;

static bool is_declared_with(const search *s, const symbol *variable, const char *words)
{
    for (size_t i = variable->first_specifier; i < variable->end_specifier; i++) {
        if (is_one_of(text_of(&s->tree->tokens[i]), words))
            return true;
    }
    return false;
}

/* Whether the variable is in the frame, or points into it, and can differ between items. */
static bool is_own(const search *s, const symbol *variable)
{
    if (!variable || variable->depth == 0 || starts_with(variable->name->text, "trivet_") ||
        (variable->storage & (IS_STATIC | IS_CONSTANT | IS_LOCAL | IS_PRIVATE)))
        return false;
    if (variable->is_pointer && variable->rank == 0)
        return !is_declared_with(s, variable, "GLOBAL IN_LOCAL CONSTANT");
    const bool is_shared = s->is_in_kernel && !variable->item;
    return !is_shared || !is_declared_with(s, variable, "const");
}

static bool is_constant(const search *s, const node *n)
{
    if (n->kind == NODE_NAME && root_of(n)) {
        for (size_t i = 0; i < s->constants.count; i++) {
            if (s->constants.items[i] == n->symbol)
                return true;
        }
        return false;
    }
    bool is_so = n->kind != NODE_CALL && n->kind != NODE_MINE;
    for (size_t i = 0; i < n->children.count && is_so; i++)
        is_so = is_constant(s, child_of(n, i));
    return is_so;
}

static bool changes(const node *n, const symbol *variable)
{
    bool does =
        (n->kind == NODE_ASSIGNMENT || n->kind == NODE_STEP) && root_of(child_of(n, 0)) == variable;
    for (size_t i = 0; i < n->children.count && !does; i++)
        does = changes(child_of(n, i), variable);
    return does;
}

/* A loop's counter may change in the loop's first line, by constants. */
static void note_constant(search *s, const node *declarator, const node *loop)
{
    const symbol *variable = declarator->symbol;
    if (variable->is_address_taken || declarator->children.count == 0 ||
        !is_constant(s, declarator) || !(loop || is_declared_with(s, variable, "const")))
        return;
    append(&s->constants, variable);
    for (size_t i = 1; loop && i < loop->children.count; i++) {
        const node *part = child_of(loop, i);
        if (changes(part, variable) && (i + 1 == loop->children.count || !is_constant(s, part))) {
            s->constants.count--;
            return;
        }
    }
}

static bool is_own_address(const search *s, const node *n)
{
    n = without_parentheses(n);
    if (n->kind == NODE_CAST)
        return is_own_address(s, child_of(n, 0));
    const symbol *root = root_of(n);
    if (!is_own(s, root))
        return false;
    if (n->kind == NODE_NAME)
        return root->rank > 0 || root->is_pointer;
    if (n->kind == NODE_MEMBER)
        return n->end[-1].spelling->member_rank > 0;
    if (n->kind == NODE_INDEX)
        return root->rank > 1 && without_parentheses(child_of(n, 0))->kind == NODE_NAME;
    return n->kind == NODE_UNARY && is(n->word, "&");
}

/* An address that is indexed by a constant, followed, or handed to a helper stays known. */
static bool computes_own_address(const search *s, const node *n)
{
    if (n->kind == NODE_INDEX) {
        const symbol *root = root_of(n);
        const bool is_inside =
            !root || (is_own(s, root) && (root->is_pointer || is_part_of_root(n)));
        return is_inside && !is_constant(s, child_of(n, 1));
    }
    if (n->kind == NODE_CALL || n->kind == NODE_MEMBER || n->kind == NODE_UNARY ||
        n->kind == NODE_PARENTHESES || n->kind == NODE_CAST)
        return false;
    for (size_t i = 0; i < n->children.count; i++) {
        if (is_own_address(s, child_of(n, i)))
            return true;
    }
    return false;
}

static bool needs_memory(search *s, const node *n, const node *parent)
{
    if (computes_own_address(s, n))
        return true;
    if (n->kind == NODE_NAME && n->symbol && n->symbol->definition)
        return !has_independent_items(s->tree, n->symbol);
    for (size_t i = 0; i < n->children.count; i++) {
        if (needs_memory(s, child_of(n, i), n))
            return true;
        if (n->kind == NODE_DECLARATION)
            note_constant(s, child_of(n, i), is(n->word, "for") ? parent : NULL);
    }
    return false;
}

bool has_independent_items(const syntax *tree, symbol *function)
{
    if (function->frame_use == FRAME_UNKNOWN) {
        search s = {tree, kernel_name_of(function) != NULL, {0}};
        function->frame_use =
            needs_memory(&s, function->definition, NULL) ? FRAME_IN_MEMORY : FRAME_IN_REGISTERS;
    }
    return function->frame_use == FRAME_IN_REGISTERS;
}
