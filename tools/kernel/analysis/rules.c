/* The rules of the language that a C compiler does not know. */
#include "passes.h"

#include "tools/kernel/tokens.h"

#include <string.h>

/* Where in a function the walk is. */
typedef struct position {
    const symbol *function;
    bool is_in_kernel;
    const node *item;
    bool can_break; /* without leaving the item */
    bool *reads_between_phases;
} position;

static bool is_each(const node *item)
{
    return starts_with(item->word, "EACH");
}

static const char *name_of_item(const node *item)
{
    return is_each(item) ? "EACH" : "a phase";
}

/* An array, an image or local memory; not a variable of the code's own. */
static bool is_memory(const position *at, const symbol *s)
{
    return (s->storage & IS_LOCAL) || (at->is_in_kernel && s->depth == 1 && s->is_pointer);
}

typedef enum use {
    UNUSED,
    READ,
    SET
} use;

static bool is_name_of(const node *n, const symbol *variable)
{
    n = without_parentheses(n);
    return n->kind == NODE_NAME && n->symbol == variable;
}

static use first_use(const node *n, const symbol *variable)
{
    if (n->kind == NODE_NAME)
        return n->symbol == variable ? READ : UNUSED;
    if (n->kind == NODE_ASSIGNMENT && is(n->word, "=") && root_of(child_of(n, 0)) == variable &&
        is_part_of_root(child_of(n, 0)))
        return first_use(child_of(n, 1), variable) == READ ? READ : SET;
    use found = UNUSED;
    const bool is_for = n->kind == NODE_BREAKABLE && is(n->word, "for");
    for (size_t i = 0; i < n->children.count && found == UNUSED; i++) {
        found = first_use(child_of(n, i), variable);
        /* A loop's step is written before its body, but runs after it. */
        if (found == READ && is_for &&
            first_use(child_of(n, n->children.count - 1), variable) == SET)
            return SET;
    }
    return found;
}

static void check_write(const position *at, const node *target)
{
    const symbol *root = root_of(target);
    const place spot = target->first->at;
    if (!root || !at->is_in_kernel)
        return;
    const char *name = root->name->text;
    const bool is_direct = is_part_of_root(target);
    if (!at->item && is_memory(at, root) && is_direct == !!(root->storage & IS_LOCAL))
        die_at(spot,
               "%s is written outside EACH or PHASE, by code that may run many times; "
               "move this inside one",
               name);
    if (!at->item || !is_direct || root->item || (root->storage & (IS_LOCAL | IS_PRIVATE)))
        return;
    if (!is_each(at->item))
        die_at(spot,
               "a phase changes %s, which is declared outside it; declare it inside, "
               "or with PRIVATE to keep one for each item, or with LOCAL to share it",
               name);
    if (is_name_of(target, root) && !root->is_address_taken && first_use(at->item, root) == READ)
        die_at(spot,
               "items read and change %s, which is declared outside EACH, so each would see "
               "another's value; declare it inside, or use an atomic on an array",
               name);
}

/* Sets the item that the label is in. */
static bool find_label(const node *n, const char *label, const node **item)
{
    if (n->kind == NODE_LABEL && is(n->word, label))
        return true;
    for (size_t i = 0; i < n->children.count; i++) {
        if (find_label(child_of(n, i), label, item)) {
            *item = n->kind == NODE_ITEM ? n : *item;
            return true;
        }
    }
    return false;
}

static void check_jump(const position *at, const node *n)
{
    const node *item = NULL;
    if (is(n->word, "goto") && find_label(at->function->definition, text_of(n->first + 1), &item) &&
        item != at->item)
        die_at(n->first->at, "goto cannot enter or leave %s; write continue to end an item",
               name_of_item(item ? item : at->item));
    if (at->item && (is(n->word, "return") || (is(n->word, "break") && !at->can_break)))
        die_at(n->first->at,
               "%s inside %s would end other items too; write continue to end this one", n->word,
               name_of_item(at->item));
}

static bool is_all_zeros(const node *initialiser)
{
    for (const token *t = initialiser->first; t < initialiser->end; t++) {
        if (!is_one_of(text_of(t), "{ } , false") && text_of(t)[strspn(text_of(t), "0.fFuUlL")])
            return false;
    }
    return true;
}

/* A function's own block is the second scope inside it, after that of its parameters. */
static void check_declarator(const position *at, const node *n)
{
    const symbol *s = n->symbol;
    /* On the CPU the initialiser would be that of all the items' variables together. */
    if ((s->storage & IS_PRIVATE) && n->children.count > 0 && !is_all_zeros(child_of(n, 0)))
        die_at(s->at, "PRIVATE takes no initialiser; set MINE(%s, k) in a phase",
               name_in_source(s));
    if ((s->storage & IS_LOCAL) && (!at->is_in_kernel || s->depth != 2))
        die_at(s->at, "declare LOCAL %s in the outermost block of a GROUP_KERNEL", s->name->text);
}

static bool is_atomic_on_own_variable(const node *n)
{
    if (!is_atomic(n) || n->children.count < 2)
        return false;
    const node *target = without_parentheses(child_of(n, 1));
    return target->kind == NODE_UNARY && is(target->word, "&") &&
           is_part_of_root(child_of(target, 0)) && !(root_of(target)->storage & IS_LOCAL);
}

static void check_node(const position *at, const node *n)
{
    const place spot = n->first->at;
    const bool is_outside = at->is_in_kernel && !at->item;
    if (n->kind == NODE_ASSIGNMENT || n->kind == NODE_STEP)
        check_write(at, child_of(n, 0));
    else if (n->kind == NODE_JUMP)
        check_jump(at, n);
    else if (n->kind == NODE_DECLARATOR)
        check_declarator(at, n);
    else if (n->kind == NODE_ITEM && at->item)
        die_at(spot,
               "this is inside %s, where no EACH, PHASE, GROUP_REDUCE or GROUP_SCAN can be; "
               "put it after that one",
               name_of_item(at->item));
    else if (n->kind == NODE_MINE && is_outside)
        die_at(spot, "MINE is outside a phase, where there is no item; move it inside one");
    else if (is_atomic(n) && is_outside)
        die_at(spot,
               "%s is outside EACH or PHASE, in code that may run many times; "
               "move it inside one",
               callee_of(n));
    else if (is_atomic_on_own_variable(n))
        die_at(spot, "%s works on an array or on LOCAL memory, and %s is neither", callee_of(n),
               name_in_source(root_of(child_of(n, 1))));
    else if (n->kind == NODE_NAME && is_outside && n->symbol && is_memory(at, n->symbol))
        *at->reads_between_phases = true;
}

static void walk(position at, const node *n)
{
    check_node(&at, n);
    at.item = n->kind == NODE_ITEM ? n : at.item;
    at.can_break = n->kind == NODE_BREAKABLE || (at.can_break && n->kind != NODE_ITEM);
    for (size_t i = 0; i < n->children.count; i++)
        walk(at, child_of(n, i));
}

static void refuse_recursion(const node *n)
{
    symbol *callee = n->kind == NODE_NAME || n->kind == NODE_FUNCTION ? n->symbol : NULL;
    if (callee && callee->progress == UNDER_WAY)
        die_at(n->first->at, "%s would call itself, which no GPU kernel can; use a loop",
               callee->name->text);
    if (callee && (!callee->definition || callee->progress == DONE))
        return;
    if (callee) {
        callee->progress = UNDER_WAY;
        n = callee->definition;
    }
    for (size_t i = 0; i < n->children.count; i++)
        refuse_recursion(child_of(n, i));
    if (callee)
        callee->progress = DONE;
}

bool enforce_rules(const syntax *tree)
{
    bool reads_between_phases = false;
    for (size_t i = 0; i < tree->parts.count; i++) {
        const node *part = tree->parts.items[i];
        const bool is_kernel = part->kind == NODE_FUNCTION && kernel_name_of(part->symbol);
        bool ignored;
        walk((position){part->symbol, is_kernel,
                        .reads_between_phases = is_kernel && find_in(part, "trivet_group_width")
                                                    ? &reads_between_phases
                                                    : &ignored},
             part);
        refuse_recursion(part);
    }
    return reads_between_phases;
}
