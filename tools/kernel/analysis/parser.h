/* What the parts of the parser share. It reads only what a C compiler has accepted, so it finds no
   errors: where it cannot go on, it gives up. */
#ifndef TRIVET_KERNEL_ANALYSIS_PARSER_H
#define TRIVET_KERNEL_ANALYSIS_PARSER_H

#include "syntax.h"

#include <setjmp.h>

typedef struct parser {
    syntax *tree;
    token *next;
    list in_scope; /* innermost last */
    unsigned depth;
    unsigned nesting;
    const node *item;
    jmp_buf way_out;
} parser;

_Noreturn void give_up(parser *p);
bool sees(const parser *p, const char *words);
bool takes(parser *p, const char *word);
void expect(parser *p, const char *word);
bool is_name(const token *t);

/* From an opening parenthesis to after its match, noting what the names there mean. */
void skip_parentheses(parser *p);

/* A node ends at the next token when it is finished. Add and finish return the node. */
node *start_node(node_kind kind, const token *first, const char *word);
node *add_child(parser *p, node *parent, const node *child);
node *finish_node(const parser *p, node *n);

/* Around whatever may hold itself. */
void descend(parser *p);
void ascend(parser *p);

void open_scope(parser *p);
void close_scope(parser *p);

/* Makes a symbol for the token. Only one that is then bound can be found by its name. */
symbol *new_symbol(parser *p, token *name, symbol_kind kind);
void bind_symbol(parser *p, symbol *s);

node *parse_expression(parser *p);
node *parse_assignment(parser *p);
node *parse_conditional(parser *p);
node *parse_initialiser(parser *p);

bool starts_declaration(const token *t);
void parse_type_name(parser *p);

/* With its semicolon; or a whole function. */
node *parse_declaration(parser *p);

node *parse_statement(parser *p);

#endif
