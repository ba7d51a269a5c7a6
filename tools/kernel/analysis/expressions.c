/* Parses C's expressions, and MINE. */
#include "parser.h"

#include "tools/kernel/tokens.h"

#include <string.h>

static node *parse_unary(parser *p);

static node *parse_generic(parser *p, node *n)
{
    expect(p, "(");
    parse_assignment(p);
    while (takes(p, ",")) {
        if (!takes(p, "default"))
            parse_type_name(p);
        expect(p, ":");
        add_child(p, n, parse_assignment(p));
    }
    expect(p, ")");
    return n;
}

static node *parse_mine(parser *p, node *n)
{
    expect(p, "(");
    if (!is_name(p->next))
        give_up(p);
    n->symbol = spelling_of_private(p->next++)->meaning;
    expect(p, ",");
    add_child(p, n, parse_assignment(p));
    expect(p, ")");
    return n;
}

/* The member's name is no variable, whatever else has that name. */
static node *parse_offsetof(parser *p, node *n)
{
    expect(p, "(");
    parse_type_name(p);
    expect(p, ",");
    for (p->next += is_name(p->next); !takes(p, ")"); p->next++)
        p->next->symbol = is(text_of(p->next - 1), ".") ? NULL : p->next->spelling->meaning;
    return n;
}

static node *parse_primary(parser *p)
{
    token *first = p->next;
    if (takes(p, "(")) {
        node *n = add_child(p, start_node(NODE_PARENTHESES, first, ""), parse_expression(p));
        expect(p, ")");
        return n;
    }
    if (takes(p, "_Generic"))
        return parse_generic(p, start_node(NODE_SEQUENCE, first, "_Generic"));
    if (takes(p, "MINE"))
        return parse_mine(p, start_node(NODE_MINE, first, ""));
    if (takes(p, "offsetof"))
        return parse_offsetof(p, start_node(NODE_LITERAL, first, ""));
    if (!is_name(first) && !strchr("0123456789.'\"", *text_of(first)))
        give_up(p);
    node *n = start_node(is_name(first) ? NODE_NAME : NODE_LITERAL, p->next++, "");
    first->symbol = n->symbol = first->spelling->meaning;
    while (*text_of(first) == '"' && *text_of(p->next) == '"')
        p->next++;
    return n;
}

static node *parse_postfix(parser *p, node *operand)
{
    while (sees(p, "[ ( . -> ++ --")) {
        const char *mark = text_of(p->next++);
        node *n = add_child(p, start_node(NODE_STEP, operand->first, mark), operand);
        if (is(mark, "[")) {
            n->kind = NODE_INDEX;
            add_child(p, n, parse_expression(p));
            expect(p, "]");
        } else if (is(mark, "(")) {
            n->kind = NODE_CALL;
            for (; !takes(p, ")"); takes(p, ","))
                add_child(p, n, parse_assignment(p));
        } else if (is_one_of(mark, ". ->")) {
            n->kind = NODE_MEMBER;
            p->next += is_name(p->next);
        }
        operand = finish_node(p, n);
    }
    return operand;
}

static bool sees_type_in_parentheses(const parser *p)
{
    return sees(p, "(") && starts_declaration(p->next + 1);
}

static node *parse_cast(parser *p)
{
    const token *first = p->next++;
    parse_type_name(p);
    expect(p, ")");
    if (!sees(p, "{"))
        return add_child(p, start_node(NODE_CAST, first, ""), parse_unary(p));
    node *literal = add_child(p, start_node(NODE_SEQUENCE, first, ""), parse_initialiser(p));
    return parse_postfix(p, finish_node(p, literal));
}

static node *parse_size(parser *p)
{
    node *n = start_node(NODE_LITERAL, p->next++, "");
    if (sees_type_in_parentheses(p)) {
        p->next++;
        parse_type_name(p);
        expect(p, ")");
    } else {
        parse_unary(p);
    }
    return n;
}

static node *parse_unary(parser *p)
{
    descend(p);
    const token *first = p->next;
    node *n;
    if (sees(p, "sizeof _Alignof")) {
        n = parse_size(p);
    } else if (sees_type_in_parentheses(p)) {
        n = parse_cast(p);
    } else if (sees(p, "++ -- & * + - ~ !")) {
        n = start_node(sees(p, "++ --") ? NODE_STEP : NODE_UNARY, first, text_of(first));
        p->next++;
        const node *operand = parse_unary(p);
        if (is(n->word, "&") && is_part_of_root(operand))
            root_of(operand)->is_address_taken = true;
        add_child(p, n, operand);
    } else {
        n = parse_postfix(p, finish_node(p, parse_primary(p)));
    }
    ascend(p);
    return finish_node(p, n);
}

static size_t precedence_of_next(const parser *p)
{
    static const char *const levels[] = {"||",    "&&",        "|",     "^",   "&",
                                         "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
    size_t level = COUNT_OF(levels);
    while (level > 0 && !sees(p, levels[level - 1]))
        level--;
    return level;
}

static node *start_operation(parser *p, node_kind kind, const node *left)
{
    return add_child(p, start_node(kind, left->first, text_of(p->next++)), left);
}

static node *parse_binary(parser *p, size_t weaker)
{
    node *left = parse_unary(p);
    for (size_t level; (level = precedence_of_next(p)) > weaker;) {
        node *n = start_operation(p, sees(p, "&& ||") ? NODE_SEQUENCE : NODE_BINARY, left);
        left = finish_node(p, add_child(p, n, parse_binary(p, level)));
    }
    return left;
}

node *parse_conditional(parser *p)
{
    node *n = parse_binary(p, 0);
    if (!sees(p, "?"))
        return n;
    descend(p);
    n = start_operation(p, NODE_SEQUENCE, n);
    add_child(p, n, parse_expression(p));
    expect(p, ":");
    add_child(p, n, parse_conditional(p));
    ascend(p);
    return finish_node(p, n);
}

node *parse_assignment(parser *p)
{
    node *n = parse_conditional(p);
    if (!sees(p, "= += -= *= /= %= <<= >>= &= |= ^="))
        return n;
    descend(p);
    n = start_operation(p, NODE_ASSIGNMENT, n);
    add_child(p, n, parse_assignment(p));
    ascend(p);
    return finish_node(p, n);
}

node *parse_expression(parser *p)
{
    node *left = parse_assignment(p);
    while (sees(p, ",")) {
        node *n = start_operation(p, NODE_SEQUENCE, left);
        left = finish_node(p, add_child(p, n, parse_assignment(p)));
    }
    return left;
}

static void skip_designators(parser *p)
{
    while (sees(p, ". [")) {
        if (takes(p, ".")) {
            p->next += is_name(p->next);
        } else {
            p->next++;
            parse_conditional(p);
            expect(p, "]");
        }
        takes(p, "=");
    }
}

node *parse_initialiser(parser *p)
{
    if (!sees(p, "{"))
        return parse_assignment(p);
    descend(p);
    node *n = start_node(NODE_BRACES, p->next++, "");
    for (; !takes(p, "}"); takes(p, ",")) {
        skip_designators(p);
        add_child(p, n, parse_initialiser(p));
    }
    ascend(p);
    return finish_node(p, n);
}
