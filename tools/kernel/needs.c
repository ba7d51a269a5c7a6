#include "needs.h"

#include "dialects.h"
#include "tokens.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <trivet/generated.h>

typedef struct findings {
    bool has_double;
    bool has_float;
    bool has_division;
    const char *literal; /* the first that is a double */
    place literal_at;
} findings;

/* C's preprocessing number, or 0. */
static size_t number_length(const char *c)
{
    if (!isdigit((unsigned char)c[c[0] == '.']))
        return 0;
    size_t length = 1;
    while (is_name_character(c[length]) || c[length] == '.' ||
           ((c[length] == '+' || c[length] == '-') && strchr("eEpP", c[length - 1])))
        length++;
    return length;
}

static bool is_floating(const char *number)
{
    return strpbrk(number,
                   number[0] == '0' && tolower((unsigned char)number[1]) == 'x' ? "pP" : ".eE") !=
           NULL;
}

static bool follows_float_cast(const char *const *words, size_t i)
{
    i -= i > 0 && is(words[i - 1], "-");
    return i >= 3 && is(words[i - 3], "(") && is(words[i - 2], "float") && is(words[i - 1], ")");
}

/* The language's names say their type, as trivet_cf64 and trivet_f32_to_f16 do. */
static void note_type_in_name(findings *found, const char *name)
{
    if (strncmp(name, "trivet_", strlen("trivet_")) != 0)
        return;
    found->has_float |= strstr(name, "f32") != NULL;
    found->has_double |= strstr(name, "f64") != NULL;
}

static void scan(findings *found, const fragment *p)
{
    static const char constants[] = "M_E M_LN2 M_PI M_PI_2 M_SQRT2";
    static const char keywords[] = "if sizeof offsetof";
    const tokens t = tokenise(p->code, true);
    const char *const *words = (const char *const *)t.words.items;
    const char *end = p->code;
    for (size_t i = 0; i < t.starts.count; i++) {
        const char *start = t.starts.items[i];
        if (start < end)
            continue;
        end = start + number_length(start);
        const char *word = end > start ? format("%.*s", (int)(end - start), start) : words[i];
        const bool is_literal = end > start ? is_floating(word) : is_one_of(word, constants);
        const bool is_called = is(words[i + 1], "(");
        const bool ends_in_f = tolower((unsigned char)word[strlen(word) - 1]) == 'f';
        found->has_double |= is(word, "double");
        found->has_float |= is_literal || is(word, "float") ||
                            (is_called && ends_in_f && !is_one_of(word, keywords));
        found->has_division |= is(word, "/");
        note_type_in_name(found, word);
        if (is_literal && !ends_in_f && !follows_float_cast(words, i) && !found->literal) {
            found->literal = word;
            found->literal_at = place_in(p, start);
        }
    }
}

static void scan_parameters(findings *found, const signature *kernel)
{
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const element_type *type = parameter_of(kernel, i)->type;
        found->has_float |= type && is(type->constant, "TRIVET_F32");
        found->has_double |= type && is(type->constant, "TRIVET_F64");
        note_type_in_name(found, parameter_of(kernel, i)->c_type);
    }
}

static findings scan_all(const source *s)
{
    findings found = {0};
    for (size_t i = 0; i < s->fragments.count; i++)
        scan(&found, s->fragments.items[i]);
    for (size_t i = 0; i < s->kernels.count; i++)
        scan_parameters(&found, s->kernels.items[i]);
    return found;
}

/* Such a file has code of its own for devices without doubles. */
static bool adapts(const source *s)
{
    return mentions(s, "TRIVET_HAS_F64") || mentions(s, "cl_khr_fp64");
}

static bool has_doubles(const source *s, findings found)
{
    return found.has_double || found.literal || calls_double_math(s);
}

bool mixes_precisions(const source *s)
{
    const findings found = scan_all(s);
    return !s->is_builtin && found.has_float && has_doubles(s, found);
}

unsigned needs_of(const source *s, const variant *v)
{
    unsigned needs = 0;
    for (size_t i = 0; i < 2; i++)
        needs |= v->types[i] && is(v->types[i]->constant, "TRIVET_F64") ? TRIVET_NEEDS_F64 : 0;
    if (s->is_builtin)
        return needs;
    const findings found = scan_all(s);
    if (has_doubles(s, found) && !adapts(s))
        needs |= TRIVET_NEEDS_F64;
    if (found.has_float)
        needs |= TRIVET_NEEDS_DENORMALS | (found.has_division ? TRIVET_NEEDS_DIVISION : 0);
    return needs;
}

void warn_of_double_literals(const source *s)
{
    const findings found = s->is_builtin || adapts(s) ? (findings){0} : scan_all(s);
    const char *literal = found.literal;
    if (literal && !found.has_double)
        fprintf(stderr,
                "%s:%zu: warning: %s is a double, so this file's kernels cannot run on a GPU "
                "without doubles; write %s\n",
                found.literal_at.file, found.literal_at.line, literal,
                literal[0] == 'M' ? format("(float)%s", literal) : format("%sf", literal));
}
