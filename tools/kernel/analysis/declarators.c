/* Parses C's declarations and functions, and PRIVATE. */
#include "parser.h"

#include "tools/kernel/tokens.h"

#include <stdlib.h>
#include <string.h>

static const char qualifiers[] = "const volatile restrict __restrict __restrict__ GLOBAL IN_LOCAL "
                                 "inline __inline __inline__ register auto _Noreturn";
static const char basic_types[] = "void char short int long float double signed unsigned _Bool";
static const char with_parentheses[] = "__attribute__ _Alignas";

static unsigned storage_of(const char *word)
{
    return is(word, "typedef")                       ? IS_TYPEDEF
           : is_one_of(word, "static extern")        ? IS_STATIC
           : is_one_of(word, "HELPER TRIVET_INLINE") ? IS_HELPER
           : is(word, "CONSTANT")                    ? IS_CONSTANT
           : is(word, "LOCAL")                       ? IS_LOCAL
                                                     : 0;
}

/* The standard headers are left out of the input, so their types are known by their names. */
static bool is_type_name(const token *t)
{
    const char *word = text_of(t);
    const size_t length = strlen(word);
    if (t->spelling->meaning)
        return t->spelling->meaning->kind == SYMBOL_TYPE;
    return is(word, "bool") || (length > 2 && is(word + length - 2, "_t"));
}

bool starts_declaration(const token *t)
{
    const char *word = text_of(t);
    return is_one_of(word, qualifiers) || is_one_of(word, basic_types) ||
           is_one_of(word, with_parentheses) || storage_of(word) ||
           is_one_of(word, "struct union enum _Static_assert PRIVATE") || is_type_name(t);
}

static uint64_t bytes_of_type_word(const char *word)
{
    const uint64_t bits = strtoul(word + strcspn(word, "123456789"), NULL, 10);
    return bits                                           ? bits / 8
           : is_one_of(word, "char bool _Bool")           ? 1
           : is(word, "short")                            ? 2
           : is_one_of(word, "float int signed unsigned") ? 4
                                                          : 8;
}

static symbol parse_specifiers(parser *p);
static token *parse_declarator(parser *p, symbol *shape);

static void parse_enumerators(parser *p)
{
    for (int64_t value = 0; !takes(p, "}"); takes(p, ",")) {
        token *name = p->next++;
        if (takes(p, "=") && !evaluate(parse_conditional(p), &value))
            value = 0;
        symbol *s = new_symbol(p, name, SYMBOL_ENUMERATOR);
        s->value = value;
        value += value < INT32_MAX;
        name->symbol = s;
        bind_symbol(p, s);
    }
}

static void note_member(parser *p, token *name, unsigned rank)
{
    spelling *member = name->spelling;
    if (!member->is_member || rank < member->member_rank)
        member->member_rank = rank;
    member->is_member = true;
    new_symbol(p, name, SYMBOL_TAG);
}

/* Returns their size. */
static uint64_t parse_members(parser *p, bool is_union)
{
    uint64_t bytes = 0;
    while (!takes(p, "}")) {
        if (takes(p, "_Static_assert"))
            skip_parentheses(p);
        const symbol specifiers = parse_specifiers(p);
        do {
            symbol shape = specifiers;
            token *name = parse_declarator(p, &shape);
            if (name)
                note_member(p, name, shape.rank);
            bytes = !is_union ? bytes + shape.bytes : bytes > shape.bytes ? bytes : shape.bytes;
        } while (takes(p, ","));
        expect(p, ";");
    }
    return bytes;
}

/* Returns the type's size. */
static uint64_t parse_tagged_type(parser *p)
{
    const char *keyword = text_of(p->next++);
    while (takes(p, "__attribute__"))
        skip_parentheses(p);
    symbol *tag = NULL;
    if (is_name(p->next)) {
        tag = p->next->spelling->tag;
        const bool is_defined_here = is(text_of(p->next + 1), "{");
        const bool is_new = tag ? is_defined_here && tag->depth < p->depth
                                : !starts_with(text_of(p->next), "trivet_");
        if (is_new)
            bind_symbol(p, tag = new_symbol(p, p->next, SYMBOL_TAG));
        p->next++->symbol = tag;
    }
    if (!takes(p, "{"))
        return tag ? tag->bytes : 0;
    descend(p);
    uint64_t bytes = sizeof(int);
    if (is(keyword, "enum"))
        parse_enumerators(p);
    else
        bytes = parse_members(p, is(keyword, "union"));
    ascend(p);
    if (tag)
        tag->bytes = bytes;
    return bytes;
}

static void take_type_name(parser *p, symbol *shape)
{
    const symbol *named = p->next->symbol = p->next->spelling->meaning;
    shape->bytes = named ? named->bytes : bytes_of_type_word(text_of(p->next));
    shape->rank = named ? named->rank : 0;
    shape->is_pointer = named && named->is_pointer;
    p->next++;
}

/* Returns what they say of each thing that is declared with them. */
static symbol parse_specifiers(parser *p)
{
    symbol shape = {.first_specifier = (size_t)(p->next - p->tree->tokens)};
    for (bool has_type = false;;) {
        if (sees(p, qualifiers) || storage_of(text_of(p->next))) {
            shape.storage |= storage_of(text_of(p->next++));
            continue;
        }
        if (sees(p, with_parentheses)) {
            p->next++;
            skip_parentheses(p);
            continue;
        }
        if (sees(p, basic_types)) {
            if (!has_type || !sees(p, "int signed unsigned"))
                shape.bytes = bytes_of_type_word(text_of(p->next));
            p->next++;
        } else if (sees(p, "struct union enum")) {
            shape.bytes = parse_tagged_type(p);
        } else if (!has_type && is_name(p->next)) {
            take_type_name(p, &shape);
        } else {
            break;
        }
        has_type = true;
    }
    shape.end_specifier = (size_t)(p->next - p->tree->tokens);
    return shape;
}

static symbol *declare(parser *p, token *name, const symbol *shape)
{
    const symbol_kind kind = shape->storage & IS_TYPEDEF ? SYMBOL_TYPE : shape->kind;
    symbol *s = name->spelling->meaning;
    if (!s || s->kind != SYMBOL_FUNCTION || kind != SYMBOL_FUNCTION)
        bind_symbol(p, s = new_symbol(p, name, kind));
    s->storage |= shape->storage;
    s->is_pointer = shape->is_pointer;
    s->rank = shape->rank;
    s->bytes = shape->bytes;
    s->first_specifier = shape->first_specifier;
    s->end_specifier = shape->end_specifier;
    if (!s->definition)
        s->parameters = shape->parameters;
    name->symbol = s;
    return s;
}

/* A parameter without a name is listed as NULL. */
static list parse_parameters(parser *p)
{
    list parameters = {0};
    open_scope(p);
    while (!takes(p, ")")) {
        symbol shape = parse_specifiers(p);
        token *name = parse_declarator(p, &shape);
        if (shape.rank > 0) {
            shape.is_pointer = true;
            shape.rank = 0;
        }
        append(&parameters, name ? declare(p, name, &shape) : NULL);
        if (!sees(p, ")"))
            expect(p, ",");
    }
    close_scope(p);
    return parameters;
}

static void parse_dimension(parser *p, symbol *shape)
{
    int64_t length = 1;
    while (sees(p, qualifiers) || sees(p, "static"))
        p->next++;
    if (!sees(p, "]") && (!evaluate(parse_assignment(p), &length) || length < 0))
        length = 1;
    expect(p, "]");
    shape->rank++;
    if (length > INT32_MAX || shape->bytes > INT32_MAX)
        shape->bytes = UINT32_MAX;
    else
        shape->bytes *= (uint64_t)length;
}

/* Returns the name, or NULL if there is none. */
static token *parse_declarator(parser *p, symbol *shape)
{
    descend(p);
    for (; sees(p, "*") || sees(p, qualifiers); p->next++) {
        shape->is_pointer |= sees(p, "*");
        shape->rank = sees(p, "*") ? 0 : shape->rank;
        shape->bytes = shape->is_pointer ? sizeof(int64_t) : shape->bytes;
    }
    token *name = NULL;
    symbol unused = {0};
    symbol *outer = shape;
    if (is_name(p->next)) {
        name = p->next++;
    } else if (sees(p, "(") && !starts_declaration(p->next + 1)) {
        /* After (*name), dimensions belong to what it points to. */
        outer = is(text_of(++p->next), "*") ? &unused : shape;
        name = parse_declarator(p, shape);
        expect(p, ")");
    }
    while (sees(p, "[ ( __attribute__")) {
        if (takes(p, "[")) {
            parse_dimension(p, outer);
        } else if (takes(p, "(")) {
            outer->kind = SYMBOL_FUNCTION;
            outer->parameters = parse_parameters(p);
        } else {
            p->next++;
            skip_parentheses(p);
        }
    }
    ascend(p);
    return name;
}

void parse_type_name(parser *p)
{
    symbol shape = parse_specifiers(p);
    parse_declarator(p, &shape);
}

static node *parse_body(parser *p, node *n, symbol *function)
{
    n->kind = NODE_FUNCTION;
    n->symbol = function;
    function->definition = n;
    open_scope(p);
    for (size_t i = 0; i < function->parameters.count; i++) {
        if (function->parameters.items[i])
            bind_symbol(p, (symbol *)function->parameters.items[i]);
    }
    add_child(p, n, parse_statement(p));
    close_scope(p);
    return finish_node(p, n);
}

/* Its name is apart from all others, and only MINE finds it. */
static node *parse_private(parser *p)
{
    node *n = start_node(NODE_DECLARATOR, p->next++, "");
    expect(p, "(");
    symbol shape = parse_specifiers(p);
    parse_declarator(p, &shape);
    expect(p, ",");
    const token *name = parse_declarator(p, &shape);
    if (!name)
        give_up(p);
    expect(p, ")");
    shape.storage = IS_PRIVATE;
    n->symbol = declare(p, &(token){spelling_of_private(name), name->at}, &shape);
    return n;
}

static node *parse_named(parser *p, symbol shape)
{
    node *n = start_node(NODE_DECLARATOR, p->next, "");
    token *name = parse_declarator(p, &shape);
    if (!name)
        give_up(p);
    n->symbol = declare(p, name, &shape);
    return n;
}

node *parse_declaration(parser *p)
{
    node *n = start_node(NODE_DECLARATION, p->next, "");
    if (takes(p, "_Static_assert"))
        skip_parentheses(p);
    const symbol specifiers = sees(p, "PRIVATE") ? (symbol){0} : parse_specifiers(p);
    for (; !takes(p, ";"); takes(p, ",")) {
        node *declarator = sees(p, "PRIVATE") ? parse_private(p) : parse_named(p, specifiers);
        if (sees(p, "{") && p->depth == 0)
            return parse_body(p, n, declarator->symbol);
        if (takes(p, "="))
            add_child(p, declarator, parse_initialiser(p));
        add_child(p, n, finish_node(p, declarator));
    }
    return finish_node(p, n);
}
