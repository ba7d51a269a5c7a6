#include "signature.h"

#include <ctype.h>
#include <string.h>
#include <trivet/generated.h>

enum {
    MAX_NAME_LENGTH = 128
};

typedef struct reader {
    const char *next;
    place at;
    bool has_variants;
} reader;

static const struct {
    const char *word;
    unsigned dimensions; /* 0: as many as there are group sizes */
} keywords[] = {{"KERNEL", 1}, {"KERNEL_2D", 2}, {"KERNEL_3D", 3}, {"GROUP_KERNEL", 0}};

bool is_name_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static size_t find_keyword(const char *word, size_t length)
{
    size_t i = 0;
    while (i < COUNT_OF(keywords) &&
           (strlen(keywords[i].word) != length || memcmp(keywords[i].word, word, length) != 0))
        i++;
    return i;
}

bool is_kernel_keyword(const char *word, size_t length)
{
    return find_keyword(word, length) < COUNT_OF(keywords);
}

static char peek(reader *r)
{
    for (; isspace((unsigned char)*r->next); r->next++)
        r->at.line += *r->next == '\n';
    return *r->next;
}

static bool accept(reader *r, char c)
{
    const bool found = peek(r) == c;
    r->next += found;
    return found;
}

static void expect(reader *r, char c, const char *where)
{
    if (!accept(r, c))
        die_at(r->at, "expected '%c' %s", c, where);
}

/* NULL if no name comes next. */
static const char *read_name(reader *r)
{
    const char first = peek(r);
    if (!is_name_character(first) || isdigit((unsigned char)first))
        return NULL;
    const char *start = r->next;
    while (is_name_character(*r->next))
        r->next++;
    if (r->next - start > MAX_NAME_LENGTH)
        die_at(r->at, "a name is longer than the limit of %d characters", MAX_NAME_LENGTH);
    return format("%.*s", (int)(r->next - start), start);
}

/* Up to a comma or closing parenthesis, on one line. */
static const char *read_expression(reader *r)
{
    text expression = {0};
    peek(r);
    for (int depth = 0; *r->next && (depth > 0 || !strchr(",)", *r->next)); r->next++) {
        depth += (*r->next == '(') - (*r->next == ')');
        r->at.line += *r->next == '\n';
        put(&expression, "%c", *r->next == '\n' ? ' ' : *r->next);
    }
    if (expression.length == 0)
        die_at(r->at, "expected a group size, as in GROUP_KERNEL(256)");
    return expression.bytes;
}

static list read_words(reader *r)
{
    list words = {0};
    for (const char *word = read_name(r); word; word = read_name(r)) {
        if (strcmp(word, "const") != 0)
            append(&words, word);
    }
    if (peek(r) == '*' || peek(r) == '[')
        die_at(r->at, "a parameter cannot be a pointer or an array; write IN(float) x, "
                      "OUT(float) x or INOUT(float) x");
    return words;
}

static void set_type(parameter *p, const reader *r, const list *words, size_t count)
{
    if (count == 0)
        die_at(r->at, "expected an element type, as in IN(float) x");
    text name = {0};
    for (size_t i = 0; i < count; i++)
        put(&name, "%s%s", i > 0 ? " " : "", (const char *)words->items[i]);
    p->written_type = name.bytes;
    p->type = type_by_c_name(strcmp(name.bytes, "trivet_border") == 0 ? "int" : name.bytes);
    p->c_type = p->type ? p->type->c_name : name.bytes;
    if (p->type ||
        (r->has_variants && (strcmp(name.bytes, "T") == 0 || strcmp(name.bytes, "T2") == 0)))
        return;
    if (portable_spelling(name.bytes))
        die_at(r->at, "%s is not the same on every device; use %s", name.bytes,
               portable_spelling(name.bytes));
    p->is_struct = true;
}

/* Returns whether the word is one such as IN or OUT_IMAGE. */
static bool set_passing(parameter *p, const char *word)
{
    static const char *const names[] = {
        [PASS_IN] = "IN", [PASS_OUT] = "OUT", [PASS_INOUT] = "INOUT"};
    for (p->passing = PASS_IN; p->passing <= PASS_INOUT; p->passing++) {
        const size_t length = strlen(names[p->passing]);
        if (strncmp(word, names[p->passing], length) != 0)
            continue;
        p->is_image = strcmp(word + length, "_IMAGE") == 0;
        p->is_matrix = strcmp(word + length, "_MATRIX") == 0;
        p->is_count = strcmp(word, "IN_COUNT") == 0;
        p->channels = p->is_matrix;
        if (has_shape(p) || p->is_count || !word[length])
            return true;
    }
    return false;
}

bool is_view_keyword(const char *word)
{
    return set_passing(&(parameter){0}, word);
}

static unsigned read_channels(reader *r)
{
    const char digit = peek(r);
    if (digit < '1' || digit > '4' || is_name_character(r->next[1]))
        die_at(r->at, "an image's channels are 1, 2, 3 or 4, as in IN_IMAGE(uint8_t, 3) p");
    r->next++;
    return (unsigned)(digit - '0');
}

static const parameter *shape_of(const parameter *image)
{
    parameter *shape = allocate(sizeof *shape);
    *shape = (parameter){.name = format("trivet_shape_%s", image->name),
                         .c_type = "trivet_shape",
                         .is_struct = true,
                         .is_shape = true};
    return shape;
}

static const parameter *read_parameter(reader *r)
{
    parameter *p = allocate(sizeof *p);
    list words = read_words(r);
    if (!accept(r, '(')) {
        if (words.count < 2)
            die_at(r->at, "a parameter needs a type and a name, as in float a or IN(float) x");
        set_type(p, r, &words, words.count - 1);
        p->name = words.items[words.count - 1];
        return p;
    }
    if (words.count != 1 || !set_passing(p, words.items[0]))
        die_at(r->at, "expected IN, OUT or INOUT, alone or with _IMAGE or _MATRIX, or IN_COUNT, "
                      "in capitals, before '('");
    words = read_words(r);
    set_type(p, r, &words, words.count);
    if (p->is_image && accept(r, ','))
        p->channels = read_channels(r);
    expect(r, ')', "after the element type");
    words = read_words(r);
    if (words.count != 1)
        die_at(r->at, "expected one name after the element type");
    p->name = words.items[0];
    return p;
}

const parameter *parse_helper_parameter(const char **code, place at)
{
    reader r = {*code, at, true};
    const parameter *p = read_parameter(&r);
    if (p->is_count || (p->is_image && p->channels > 0))
        die_at(at, "only a kernel can have an IN_COUNT, or state an image's channels");
    *code = r.next;
    return p;
}

const parameter *count_parameter(const signature *kernel)
{
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        if (parameter_of(kernel, i)->is_count)
            return parameter_of(kernel, i);
    }
    return NULL;
}

static void check_count(const signature *kernel)
{
    const parameter *count = count_parameter(kernel);
    for (size_t i = 0; i < kernel->parameters.count && count; i++) {
        const parameter *p = parameter_of(kernel, i);
        if (kernel->dimensions > 1 || (p->is_count && p != count))
            die_at(kernel->at, "a kernel can have one IN_COUNT, if its range has one dimension");
        if (p->passing == PASS_OUT)
            die_at(kernel->at,
                   "%s may stop the kernel before it has written all of %s; make that INOUT",
                   count->name, p->name);
    }
}

static void check_name(const reader *r, const char *name)
{
    if (strncmp(name, "trivet_", strlen("trivet_")) == 0)
        die_at(r->at, "%s: names that start with trivet_ are reserved", name);
}

static void read_parameters(reader *r, signature *kernel)
{
    list names = {0};
    bool writes = false;
    expect(r, '(', "after the kernel's name");
    do {
        const parameter *p = read_parameter(r);
        check_name(r, p->name);
        if (has_string(&names, p->name))
            die_at(r->at, "two parameters are named %s", p->name);
        append(&names, p->name);
        append(&kernel->parameters, p);
        if (has_shape(p))
            append(&kernel->parameters, shape_of(p));
        if (kernel->parameters.count > TRIVET_MAX_PARAMETERS)
            die_at(r->at,
                   "a kernel can have at most %d parameters, with each image or matrix as two",
                   TRIVET_MAX_PARAMETERS);
        writes |= p->passing == PASS_OUT || p->passing == PASS_INOUT;
    } while (accept(r, ','));
    expect(r, ')', "or ',' after a parameter");
    if (!writes)
        die_at(kernel->at, "%s has no OUT or INOUT array, so it could do nothing", kernel->name);
}

static void read_group_size(reader *r, signature *kernel)
{
    expect(r, '(', "and a group size after GROUP_KERNEL");
    kernel->group_size[0] = read_expression(r);
    kernel->dimensions = accept(r, ',') ? 2 : 1;
    kernel->group_size[1] = kernel->dimensions == 2 ? read_expression(r) : "1";
    expect(r, ')', "after one or two group sizes");
}

const signature *parse_signature(const char **code, place at, bool has_variants)
{
    reader r = {*code, at, has_variants};
    signature *kernel = allocate(sizeof *kernel);
    const char *keyword = read_name(&r);
    kernel->at = at;
    kernel->dimensions = keywords[find_keyword(keyword, strlen(keyword))].dimensions;
    if (kernel->dimensions == 0)
        read_group_size(&r, kernel);
    kernel->name = read_name(&r);
    if (!kernel->name)
        die_at(r.at, "expected the kernel's name after %s", keyword);
    if (strcmp(kernel->name, "void") == 0)
        die_at(r.at, "a kernel has no return type; leave out void");
    check_name(&r, kernel->name);
    read_parameters(&r, kernel);
    check_count(kernel);
    expect(&r, '{', "to start the kernel's body");
    *code = r.next;
    return kernel;
}
