/* Tokens, nodes and scopes for the parser, and its way in. */
#include "parser.h"

#include "tools/kernel/tokens.h"

#include <ctype.h>

/* These keep the recursion within a small stack. */
enum {
    MAX_NESTING = 1000,
    MAX_HEIGHT = 1500
};

void give_up(parser *p)
{
    longjmp(p->way_out, 1);
}

bool sees(const parser *p, const char *words)
{
    return is_one_of(text_of(p->next), words);
}

bool takes(parser *p, const char *word)
{
    if (!*text_of(p->next))
        give_up(p);
    const bool is_there = is(text_of(p->next), word);
    p->next += is_there;
    return is_there;
}

void expect(parser *p, const char *word)
{
    if (!takes(p, word))
        give_up(p);
}

bool is_name(const token *t)
{
    const unsigned char first = (unsigned char)*text_of(t);
    return isalpha(first) || first == '_' || first == '$' || first == '\\' || first >= 0x80;
}

void skip_parentheses(parser *p)
{
    expect(p, "(");
    for (size_t open = 1; open > 0; p->next++) {
        if (!*text_of(p->next))
            give_up(p);
        open += sees(p, "(");
        open -= sees(p, ")");
        const char *before = text_of(p->next - 1);
        if (is_one_of(before, "struct union enum"))
            p->next->symbol = p->next->spelling->tag;
        else if (!is_one_of(before, ". ->"))
            p->next->symbol = p->next->spelling->meaning;
    }
}

node *start_node(node_kind kind, const token *first, const char *word)
{
    node *n = allocate(sizeof *n);
    *n = (node){.kind = kind, .first = first, .word = word};
    return n;
}

node *add_child(parser *p, node *parent, const node *child)
{
    append(&parent->children, child);
    if (child->height >= parent->height)
        parent->height = child->height + 1;
    if (parent->height > MAX_HEIGHT)
        give_up(p);
    return parent;
}

node *finish_node(const parser *p, node *n)
{
    n->end = p->next;
    return n;
}

void descend(parser *p)
{
    if (++p->nesting > MAX_NESTING)
        give_up(p);
}

void ascend(parser *p)
{
    p->nesting--;
}

static symbol **binding_of(const symbol *s)
{
    return s->kind == SYMBOL_TAG ? &s->name->tag : &s->name->meaning;
}

void open_scope(parser *p)
{
    p->depth++;
}

void close_scope(parser *p)
{
    for (; p->in_scope.count > 0; p->in_scope.count--) {
        const symbol *last = p->in_scope.items[p->in_scope.count - 1];
        if (last->depth < p->depth)
            break;
        *binding_of(last) = last->hidden;
    }
    p->depth--;
}

symbol *new_symbol(parser *p, token *name, symbol_kind kind)
{
    symbol *s = allocate(sizeof *s);
    *s = (symbol){
        .name = name->spelling, .kind = kind, .at = name->at, .depth = p->depth, .item = p->item};
    append(&p->tree->symbols, s);
    return s;
}

void bind_symbol(parser *p, symbol *s)
{
    s->hidden = *binding_of(s);
    *binding_of(s) = s;
    append(&p->in_scope, s);
}

/* Of the language, only the names of its types are needed. */
static void skip_language(parser *p)
{
    bool is_in_typedef = false;
    for (size_t open = 0; !takes(p, SOURCE_MARK); p->next++) {
        open += sees(p, "{");
        open -= sees(p, "}");
        is_in_typedef |= open == 0 && sees(p, "typedef");
        if (open > 0 || !is_in_typedef || !sees(p, ";"))
            continue;
        is_in_typedef = false;
        if (!is_name(p->next - 1))
            continue;
        symbol *type = new_symbol(p, p->next - 1, SYMBOL_TYPE);
        type->is_predefined = true;
        type->bytes = sizeof(int64_t);
        bind_symbol(p, type);
    }
}

const syntax *parse(const char *preprocessed, place *unread)
{
    parser *p = allocate(sizeof *p);
    p->tree = allocate(sizeof *p->tree);
    p->tree->tokens = p->next = read_tokens(preprocessed);
    if (setjmp(p->way_out)) {
        *unread = p->next[-1].at;
        return NULL;
    }
    skip_language(p);
    while (*text_of(p->next)) {
        if (!takes(p, ";"))
            append(&p->tree->parts, parse_declaration(p));
    }
    return p->tree;
}
