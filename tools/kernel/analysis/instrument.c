/* Writes the source again for the checking mode, with each doubtful operation inside a macro of
   language/inspection.h. The copy has its own types, constants and helpers, so it compiles whatever
   the application's compiler makes of the original's conditionals. */
#include "passes.h"

#include "tools/kernel/tokens.h"

#include <string.h>

/* Each macro adds brackets, and clang allows 256 inside one another. */
enum {
    MAX_WRAPPED_HEIGHT = 30,
    MAX_NESTED_ORDERS = 3
};

typedef struct printer {
    text out;
    const syntax *tree;
    const symbol *function;
    const node *evaluated; /* one whose operands are already in variables */
    unsigned orders;
} printer;

static void put_value(printer *p, const node *n);

static void put_tokens(printer *p, const token *first, const token *end)
{
    for (const token *t = first; t < end; t++) {
        const symbol *s = t->symbol;
        const bool is_renamed =
            s && !s->is_predefined && (s->depth == 0 || s->kind == SYMBOL_FUNCTION);
        if (is(text_of(t), "register"))
            continue;
        put(&p->out, "%s%s%s", is_renamed ? COPY_PREFIX : "", text_of(t),
            is_one_of(text_of(t), "; {") ? "\n" : " ");
    }
}

static void put_plain(printer *p, const node *n)
{
    put(&p->out, "(");
    put_tokens(p, n->first, n->end);
    put(&p->out, ")");
}

/* Ends a macro's arguments with the place. */
static void put_end(printer *p, const node *n)
{
    put(&p->out, ", ");
    put_c_string(&p->out, format("%s:%zu", base_name(n->first->at.file), n->first->at.line));
    put(&p->out, ")");
}

static void put_operand(printer *p, const node *n, size_t i)
{
    put(&p->out, "(");
    if (p->evaluated == n)
        put(&p->out, "trivet_operand_%zu", i);
    else
        put_value(p, child_of(n, i));
    put(&p->out, ")");
}

static bool is_dereference(const node *n)
{
    return n->kind == NODE_UNARY && is(n->word, "*");
}

static bool is_lvalue(const node *n)
{
    n = without_parentheses(n);
    if (n->kind == NODE_MEMBER)
        return is(n->word, "->") || is_lvalue(child_of(n, 0));
    return n->kind == NODE_INDEX || is_dereference(n) ||
           ((n->kind == NODE_NAME || n->kind == NODE_MINE) && root_of(n));
}

static bool is_pointer_variable(const node *n)
{
    n = without_parentheses(n);
    return n->kind == NODE_NAME && root_of(n) && n->symbol->is_pointer && n->symbol->rank == 0;
}

/* An address may be that of the element after an array's last. */
static void put_index(printer *p, const node *n, bool is_address)
{
    const node *base = child_of(n, 0);
    put_value(p, base);
    put(&p->out, "[");
    if (is_pointer_variable(base)) {
        put_value(p, child_of(n, 1));
    } else {
        put(&p->out, "TRIVET_SEEN_INDEX(");
        put_plain(p, base);
        put(&p->out, ", ");
        put_operand(p, n, 1);
        put(&p->out, ", %d, ", is_address);
        const symbol *root = root_of(base);
        const bool is_member = without_parentheses(base)->kind == NODE_MEMBER;
        put_c_string(&p->out, is_member ? text_of(without_parentheses(base)->end - 1)
                              : root    ? name_in_source(root)
                                        : "an array");
        put_end(p, n);
    }
    put(&p->out, "]");
}

/* The lvalue itself, which is not yet read or written. */
static void put_lvalue(printer *p, const node *n, bool is_address)
{
    n = without_parentheses(n);
    put(&p->out, "(");
    if (n->kind == NODE_INDEX) {
        put_index(p, n, is_address);
    } else if (n->kind == NODE_MEMBER) {
        if (is(n->word, "."))
            put_lvalue(p, child_of(n, 0), false);
        else
            put_value(p, child_of(n, 0));
        put_tokens(p, n->end - 2, n->end);
    } else if (is_dereference(n)) {
        put(&p->out, "*");
        put_operand(p, n, 0);
    } else if (n->kind == NODE_MINE) {
        put(&p->out, "MINE(%s, TRIVET_SEEN_OWNER(", text_of(n->first + 2));
        put_operand(p, n, 0);
        put_end(p, n);
        put(&p->out, ")");
    } else if (n->kind == NODE_NAME) {
        put_tokens(p, n->first, n->end);
    } else {
        put_value(p, n);
    }
    put(&p->out, ")");
}

/* A variable that is plainly the item's own needs no tracing. */
static void put_access(printer *p, const node *n, const char *access)
{
    n = without_parentheses(n);
    const bool is_own = is_part_of_root(n) && !(root_of(n)->storage & IS_LOCAL);
    if (is_own || !is_lvalue(n)) {
        put_lvalue(p, n, false);
        return;
    }
    put(&p->out, "TRIVET_SEEN_ACCESS(%s, ", access);
    put_plain(p, n);
    put(&p->out, ", ");
    put_lvalue(p, n, false);
    put(&p->out, ", ");
    if (n->kind == NODE_INDEX && is_pointer_variable(child_of(n, 0)))
        put_plain(p, child_of(n, 0));
    else
        put(&p->out, "0");
    put_end(p, n);
}

static bool is_floating_literal(const node *n)
{
    int64_t ignored;
    n = without_parentheses(n);
    return n->kind == NODE_LITERAL && strchr("0123456789.", *text_of(n->first)) &&
           !evaluate(n, &ignored);
}

/* Constants stay as they are, since 0 may be a null pointer. */
static bool may_be_floating(const node *n)
{
    int64_t ignored;
    n = without_parentheses(n);
    if (n->kind == NODE_LITERAL)
        return is_floating_literal(n);
    return n->kind == NODE_CAST || (!evaluate(n, &ignored) && !is(n->word, "&"));
}

/* Child i, on its way to the type of the sample, which is an expression or NULL. */
static void put_converted(printer *p, const node *n, size_t i, const char *sample)
{
    if (!sample || !may_be_floating(child_of(n, i))) {
        put_operand(p, n, i);
        return;
    }
    put(&p->out, "TRIVET_SEEN_CONVERSION((%s), ", sample);
    put_operand(p, n, i);
    put_end(p, child_of(n, i));
}

/* An expression of the type that these words name, or NULL if that can be no integer. */
static const char *sample_of_type(const token *first, const token *end)
{
    printer words = {0};
    for (const token *t = first; t < end; t++) {
        if (is_one_of(text_of(t), "void float double struct union * ( {"))
            return NULL;
        if (!is_one_of(text_of(t), "HELPER TRIVET_INLINE static inline extern"))
            put_tokens(&words, t, t + 1);
    }
    return format("*(%s*)0", words.out.bytes);
}

static const char *sample_of(const printer *p, const symbol *s)
{
    const token *all = p->tree->tokens;
    return !s || s->is_pointer ? NULL
                               : sample_of_type(all + s->first_specifier, all + s->end_specifier);
}

static void put_call(printer *p, const node *n)
{
    const node *callee = child_of(n, 0);
    if (is(callee_of(n), "abs") && !callee->symbol && n->children.count == 2) {
        put(&p->out, "TRIVET_SEEN_ABS(");
        put_converted(p, n, 1, "0");
        put_end(p, n);
        return;
    }
    put_tokens(p, callee->first, callee->end);
    put(&p->out, "(");
    for (size_t i = 1; i < n->children.count; i++) {
        const bool is_place = i == 1 && is_atomic(n);
        put(&p->out, "%s", is_place ? "TRIVET_SEEN_ATOMIC(" : i > 1 ? ", " : "");
        put_converted(p, n, i, sample_of(p, parameter_for(n, i)));
        if (is_place)
            put_end(p, n);
    }
    put(&p->out, ")");
}

static void put_target(printer *p, const node *n, const char *access)
{
    if (p->evaluated == n)
        put(&p->out, "(*trivet_operand_0)");
    else
        put_access(p, child_of(n, 0), access);
}

static const char *access_of_assignment(const node *n)
{
    return is(n->word, "=") ? "TRIVET_WRITE" : "TRIVET_UPDATE";
}

static void put_assignment(printer *p, const node *n)
{
    if (is(n->word, "=")) {
        printer sample = {0};
        put_plain(&sample, child_of(n, 0));
        put_target(p, n, access_of_assignment(n));
        put(&p->out, " = ");
        put_converted(p, n, 1, sample.out.bytes);
        return;
    }
    put(&p->out, "TRIVET_SEEN_UPDATE(");
    put_target(p, n, access_of_assignment(n));
    put(&p->out, ", %.*s, ", (int)strlen(n->word) - 1, n->word);
    put_operand(p, n, 1);
    put_end(p, n);
}

static void put_step(printer *p, const node *n)
{
    const bool is_prefix = n->first != child_of(n, 0)->first;
    put(&p->out, "%s(", is_prefix ? "TRIVET_SEEN_UPDATE" : "TRIVET_SEEN_AFTERWARDS");
    put_target(p, n, "TRIVET_UPDATE");
    put(&p->out, ", %c, 1", *n->word);
    put_end(p, n);
}

static void put_binary(printer *p, const node *n)
{
    const bool is_seen = is_one_of(n->word, "+ - * / % << >>") &&
                         !is_floating_literal(child_of(n, 0)) &&
                         !is_floating_literal(child_of(n, 1));
    put(&p->out, "%s(", is_seen ? "TRIVET_SEEN_BINARY" : "");
    put_operand(p, n, 0);
    put(&p->out, is_seen ? ", %s, " : " %s ", n->word);
    put_operand(p, n, 1);
    if (is_seen)
        put_end(p, n);
    else
        put(&p->out, ")");
}

static void put_unary(printer *p, const node *n)
{
    if (is(n->word, "&")) {
        put(&p->out, "&");
        put_lvalue(p, child_of(n, 0), true);
    } else if (is(n->word, "-") && child_of(n, 0)->kind != NODE_LITERAL) {
        put(&p->out, "TRIVET_SEEN_NEGATION(");
        put_operand(p, n, 0);
        put_end(p, n);
    } else {
        put(&p->out, " %s", n->word);
        put_operand(p, n, 0);
    }
}

static void put_operation(printer *p, const node *n)
{
    if (n->kind == NODE_CALL)
        put_call(p, n);
    else if (n->kind == NODE_ASSIGNMENT)
        put_assignment(p, n);
    else
        put_binary(p, n);
}

static void put_in_order(printer *p, const node *n, bool is_reversed)
{
    const size_t first = n->kind == NODE_CALL;
    put(&p->out, "({ ");
    for (size_t done = first; done < n->children.count; done++) {
        const size_t i = is_reversed ? n->children.count - 1 - (done - first) : done;
        put(&p->out, "__auto_type trivet_operand_%zu = ", i);
        if (n->kind == NODE_ASSIGNMENT && i == 0) {
            put(&p->out, "&");
            put_target(p, n, access_of_assignment(n));
        } else {
            put_operand(p, n, i);
        }
        put(&p->out, "; ");
    }
    p->evaluated = n;
    put_operation(p, n);
    p->evaluated = NULL;
    put(&p->out, "; })");
}

/* Both orders are written out, which doubles the text at each level. */
static void put_in_either_order(printer *p, const node *n)
{
    if (p->orders >= MAX_NESTED_ORDERS || !has_unordered_operands(n)) {
        put_operation(p, n);
        return;
    }
    p->orders++;
    put(&p->out, "(trivet_inspection->is_reversed ? ");
    put_in_order(p, n, true);
    put(&p->out, " : ");
    put_in_order(p, n, false);
    put(&p->out, ")");
    p->orders--;
}

/* The node's own tokens, with its children between them. */
static void put_around_children(printer *p, const node *n, const char *sample)
{
    const token *next = n->first;
    for (size_t i = 0; i < n->children.count; i++) {
        const node *child = child_of(n, i);
        put_tokens(p, next, child->first);
        if (child->kind == NODE_BRACES)
            put_around_children(p, child, sample);
        else if (sample && may_be_floating(child))
            put_converted(p, n, i, sample);
        else
            put_value(p, child);
        next = child->end;
    }
    put_tokens(p, next, n->end);
}

static void put_declarator(printer *p, const node *n)
{
    const symbol *s = n->symbol;
    if (s->storage & (IS_STATIC | IS_CONSTANT)) {
        put_tokens(p, n->first, n->end);
        return;
    }
    text sample = {0};
    put(&sample, "%s", s->name->text);
    for (unsigned i = 0; i < s->rank + !!(s->storage & IS_PRIVATE); i++)
        put(&sample, "[0]");
    put_around_children(p, n, s->is_pointer ? NULL : sample.bytes);
}

static void put_variable_note(printer *p, const char *note, const symbol *s)
{
    put(&p->out, "TRIVET_SEEN_VARIABLE(%s, %s, ", note, s->name->text);
    put_c_string(&p->out, name_in_source(s));
    put(&p->out, ");\n");
}

static void put_declaration(printer *p, const node *n)
{
    put_around_children(p, n, NULL);
    for (size_t i = 0; i < n->children.count && !is(n->word, "for"); i++) {
        const symbol *s = child_of(n, i)->symbol;
        if (s->kind == SYMBOL_VARIABLE && child_of(n, i)->children.count == 0 &&
            !(s->storage & (IS_STATIC | IS_CONSTANT)))
            put_variable_note(p, s->storage & IS_LOCAL ? "TRIVET_SHARED" : "TRIVET_UNSET", s);
    }
}

/* A helper could change a variable from outside a phase, given its address. */
static void put_item(printer *p, const node *n)
{
    const node *body = child_of(n, 0);
    const bool is_phase = !starts_with(n->word, "EACH");
    put(&p->out, "{ trivet_inspection->enter(%d);\n", is_phase);
    for (size_t i = 0; i < n->outer_variables.count && is_phase; i++) {
        const symbol *s = n->outer_variables.items[i];
        if ((s->rank > 0 || s->is_address_taken) && !(s->storage & (IS_LOCAL | IS_PRIVATE)))
            put_variable_note(p, "TRIVET_UNIFORM", s);
    }
    put_tokens(p, n->first, body->first);
    put(&p->out, "{\n");
    if (is(n->word, "PHASE_2D"))
        put(&p->out, "trivet_inspection->next_item(%s * trivet_group_width + %s);\n",
            text_of(n->first + 4), text_of(n->first + 2));
    else if (is_phase)
        put(&p->out, "trivet_inspection->next_item(%s);\n", text_of(n->first + 2));
    put_value(p, body);
    put(&p->out, "} trivet_inspection->leave(%d); }\n", is_phase);
}

static void put_value(printer *p, const node *n)
{
    int64_t ignored;
    const bool is_expression = n->kind < NODE_STATEMENT;
    const bool is_constant =
        n->kind == NODE_BINARY && evaluate(n, &ignored) && !is_one_of(n->word, "* << >> / %");
    if (is_expression && n->height > MAX_WRAPPED_HEIGHT && !is_constant && !is_lvalue(n) &&
        n->kind != NODE_ASSIGNMENT && n->kind != NODE_STEP && !is(n->word, "&")) {
        put_around_children(p, n, NULL);
        return;
    }
    if (is_constant || n->kind == NODE_LITERAL)
        put_tokens(p, n->first, n->end);
    else if (n->kind == NODE_NAME || n->kind == NODE_MINE || n->kind == NODE_INDEX ||
             n->kind == NODE_MEMBER || is_dereference(n))
        put_access(p, n, "TRIVET_READ");
    else if (n->kind == NODE_CALL || n->kind == NODE_ASSIGNMENT || n->kind == NODE_BINARY)
        put_in_either_order(p, n);
    else if (n->kind == NODE_UNARY)
        put_unary(p, n);
    else if (n->kind == NODE_STEP)
        put_step(p, n);
    else if (n->kind == NODE_CAST)
        put_around_children(p, n, sample_of_type(n->first + 1, child_of(n, 0)->first - 1));
    else if (n->kind == NODE_JUMP)
        put_around_children(p, n, sample_of(p, p->function));
    else if (n->kind == NODE_DECLARATOR)
        put_declarator(p, n);
    else if (n->kind == NODE_DECLARATION)
        put_declaration(p, n);
    else if (n->kind == NODE_ITEM)
        put_item(p, n);
    else
        put_around_children(p, n, NULL);
}

text instrument(const syntax *tree)
{
    printer p = {.tree = tree};
    for (size_t i = 0; i < tree->parts.count; i++) {
        const node *part = tree->parts.items[i];
        p.function = part->symbol;
        const bool is_function = part->kind == NODE_FUNCTION;
        const bool is_entry = is_function && starts_with(part->symbol->name->text, "trivet_run_");
        put(&p.out, "%s", is_entry ? "#ifdef TRIVET_GENERATED_H\n" : "");
        if (is_function && !is_entry)
            put_around_children(&p, part, NULL);
        else
            put_tokens(&p, part->first, part->end);
        put(&p.out, "\n%s", is_entry ? "#endif\n" : "");
    }
    return p.out;
}
