/* Parses C's statements, EACH and PHASE. */
#include "parser.h"

#include "tools/kernel/tokens.h"

static void add_condition(parser *p, node *n)
{
    expect(p, "(");
    add_child(p, n, parse_expression(p));
    expect(p, ")");
}

static void add_expression_until(parser *p, node *n, const char *end)
{
    if (!sees(p, end))
        add_child(p, n, parse_expression(p));
    expect(p, end);
}

static void parse_for(parser *p, node *n)
{
    expect(p, "(");
    if (starts_declaration(p->next)) {
        node *declaration = parse_declaration(p);
        declaration->word = "for";
        add_child(p, n, declaration);
    } else {
        add_expression_until(p, n, ";");
    }
    add_expression_until(p, n, ";");
    add_expression_until(p, n, ")");
    add_child(p, n, parse_statement(p));
}

static void parse_item(parser *p, node *n)
{
    for (size_t i = p->in_scope.count; i-- > 0;) {
        const symbol *s = p->in_scope.items[i];
        if (s->depth == 0)
            break;
        if (s->kind == SYMBOL_VARIABLE && s->name->meaning == s)
            append(&n->outer_variables, s);
    }
    const node *outer = p->item;
    p->item = n;
    expect(p, "(");
    do {
        token *index = p->next;
        if (is_name(index) && is_one_of(text_of(index + 1), ", )")) {
            symbol *s = new_symbol(p, p->next++, SYMBOL_VARIABLE);
            bind_symbol(p, s);
            index->symbol = s;
        } else {
            parse_assignment(p);
        }
    } while (takes(p, ","));
    expect(p, ")");
    add_child(p, n, parse_statement(p));
    p->item = outer;
}

static void parse_jump(parser *p, node *n)
{
    if (is(n->word, "goto"))
        p->next += is_name(p->next);
    add_expression_until(p, n, ";");
}

static void parse_label(parser *p, node *n)
{
    if (is(n->word, "case"))
        parse_conditional(p);
    expect(p, ":");
    add_child(p, n, parse_statement(p));
}

static void parse_block(parser *p, node *n)
{
    while (!takes(p, "}"))
        add_child(p, n, parse_statement(p));
}

static void parse_guarded(parser *p, node *n)
{
    add_condition(p, n);
    add_child(p, n, parse_statement(p));
}

static void parse_if(parser *p, node *n)
{
    parse_guarded(p, n);
    if (takes(p, "else"))
        add_child(p, n, parse_statement(p));
}

static void parse_do(parser *p, node *n)
{
    add_child(p, n, parse_statement(p));
    expect(p, "while");
    add_condition(p, n);
    expect(p, ";");
}

node *parse_statement(parser *p)
{
    static const struct {
        const char *words;
        node_kind kind;
        void (*parse_rest)(parser *p, node *n);
    } forms[] = {
        {"{", NODE_STATEMENT, parse_block},
        {"if", NODE_STATEMENT, parse_if},
        {"while switch", NODE_BREAKABLE, parse_guarded},
        {"do", NODE_BREAKABLE, parse_do},
        {"for", NODE_BREAKABLE, parse_for},
        {"return break continue goto", NODE_JUMP, parse_jump},
        {"case default", NODE_LABEL, parse_label},
        {ITEM_MACROS, NODE_ITEM, parse_item},
    };
    const bool is_label = is_name(p->next) && is(text_of(p->next + 1), ":");
    if (!is_label && starts_declaration(p->next))
        return parse_declaration(p);
    descend(p);
    open_scope(p);
    node *n = start_node(is_label ? NODE_LABEL : NODE_STATEMENT, p->next, text_of(p->next));
    void (*parse_rest)(parser *, node *) = is_label ? parse_label : NULL;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (sees(p, forms[i].words)) {
            n->kind = forms[i].kind;
            parse_rest = forms[i].parse_rest;
        }
    }
    if (parse_rest) {
        p->next++;
        parse_rest(p, n);
    } else {
        add_expression_until(p, n, ";");
    }
    close_scope(p);
    ascend(p);
    return finish_node(p, n);
}
