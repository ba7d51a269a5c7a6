/* Questions about a tree that several passes ask. */
#include "syntax.h"

#include "tools/kernel/tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const node *without_parentheses(const node *n)
{
    while (n->kind == NODE_PARENTHESES)
        n = child_of(n, 0);
    return n;
}

symbol *root_of(const node *n)
{
    switch (n->kind) {
    case NODE_NAME:
    case NODE_MINE:
        return n->symbol && n->symbol->kind == SYMBOL_VARIABLE ? n->symbol : NULL;
    case NODE_UNARY:
    case NODE_BINARY:
        return is_one_of(n->word, "* & + -") ? root_of(child_of(n, 0)) : NULL;
    case NODE_PARENTHESES:
    case NODE_INDEX:
    case NODE_MEMBER:
    case NODE_STEP:
    case NODE_CAST:
        return root_of(child_of(n, 0));
    default:
        return NULL;
    }
}

/* How many more indices stay inside the root; negative once a pointer has been followed. */
static int rank_inside_root(const node *n)
{
    n = without_parentheses(n);
    if (n->kind == NODE_NAME || n->kind == NODE_MINE)
        return root_of(n) ? (int)n->symbol->rank : -1;
    if (n->kind == NODE_INDEX || (n->kind == NODE_UNARY && is(n->word, "*")))
        return rank_inside_root(child_of(n, 0)) - 1;
    if (n->kind == NODE_MEMBER && rank_inside_root(child_of(n, 0)) == is(n->word, "->"))
        return (int)n->end[-1].spelling->member_rank;
    return -1;
}

bool is_part_of_root(const node *n)
{
    return rank_inside_root(n) >= 0;
}

const char *callee_of(const node *call)
{
    return child_of(call, 0)->kind == NODE_NAME ? text_of(call->first) : "";
}

bool is_atomic(const node *n)
{
    return n->kind == NODE_CALL && !child_of(n, 0)->symbol && starts_with(callee_of(n), "ATOMIC_");
}

const symbol *parameter_for(const node *n, size_t child)
{
    const symbol *callee = n->kind == NODE_CALL ? child_of(n, 0)->symbol : NULL;
    if (!callee || child == 0 || child > callee->parameters.count)
        return NULL;
    return callee->parameters.items[child - 1];
}

const token *find_in(const node *n, const char *word)
{
    for (const token *t = n->first; t < n->end; t++) {
        if (is(text_of(t), word))
            return t;
    }
    return NULL;
}

const char *name_in_source(const symbol *variable)
{
    return variable->name->text + (variable->storage & IS_PRIVATE ? strlen(PRIVATE_PREFIX) : 0);
}

const char *kernel_name_of(const symbol *function)
{
    static const char prefix[] = "trivet_body_";
    const char *name = function->name->text;
    if (!starts_with(name, prefix))
        return NULL;
    name += strlen(prefix);
    return format("%.*s", (int)(strlen(name) - strlen("_0")), name);
}

/* Sizes are small, so anything that might overflow counts as unknown. */
static bool combine(const char *op, int64_t a, int64_t b, int64_t *value)
{
    if (a < INT32_MIN || a > INT32_MAX || b < INT32_MIN || b > INT32_MAX)
        return false;
    const bool can_shift = a >= 0 && b >= 0 && b < 31;
    const struct {
        const char *op;
        int64_t value;
    } results[] = {{"+", a + b},
                   {"-", a - b},
                   {"*", a * b},
                   {"/", b ? a / b : 0},
                   {"%", b ? a % b : 0},
                   {"<<", can_shift ? a << b : 0},
                   {">>", can_shift ? a >> b : 0},
                   {"==", a == b},
                   {"<", a < b},
                   {">", a > b}};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        *value = results[i].value;
        if (is(op, results[i].op))
            return true;
    }
    return false;
}

bool evaluate(const node *n, int64_t *value)
{
    n = without_parentheses(n);
    int64_t a;
    int64_t b;
    if (n->kind == NODE_LITERAL && isdigit((unsigned char)*text_of(n->first))) {
        char *end;
        *value = strtoll(text_of(n->first), &end, 0);
        return !end[strspn(end, "uUlL")];
    }
    if (n->kind == NODE_NAME && n->symbol && n->symbol->kind == SYMBOL_ENUMERATOR) {
        *value = n->symbol->value;
        return true;
    }
    if (n->kind == NODE_CAST)
        return evaluate(child_of(n, 0), value);
    if (n->kind == NODE_SEQUENCE && is(n->word, "?"))
        return evaluate(child_of(n, 0), &a) && evaluate(child_of(n, a ? 1 : 2), value);
    return n->kind == NODE_BINARY && evaluate(child_of(n, 0), &a) && evaluate(child_of(n, 1), &b) &&
           combine(n->word, a, b, value);
}
