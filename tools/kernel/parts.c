/* Which of the language's headers a source gets. Most come only if it names something in them, and
   a name that it defines itself stays its own. */
#include "dialects.h"
#include "emit.h"
#include "tokens.h"
#include "wide_atomics.h"

#include <string.h>

static tokens tokens_of_header(const unsigned char *header)
{
    return tokenise(blank_prose((const char *)header), true);
}

/* The functions, types and macros that one of the language's headers defines. */
static void list_definitions(list *names, const unsigned char *header)
{
    const tokens t = tokens_of_header(header);
    const char *const *word = (const char *const *)t.words.items;
    for (size_t i = 0; i < t.starts.count; i++) {
        size_t name = i + 2;
        if (is(word[i], "TRIVET_INLINE") || is(word[i], "typedef")) {
            while (*word[name] && is_name_character(*word[name + 1]))
                name++;
            const bool has_members = is(word[i + 2], "{");
            if (!has_members && is(word[name + 1], is(word[i], "typedef") ? ";" : "("))
                append(names, word[name]);
        } else if (is(word[i], "define") || (is(word[i], "}") && is(word[i + 2], ";"))) {
            append(names, word[i + 1]);
        }
    }
}

static void add_names(list *names, const tokens *t)
{
    for (size_t i = 0; i < t->starts.count; i++) {
        const char *word = t->words.items[i];
        if (is_name_character(*word))
            append(names, word);
    }
}

static bool defines_any(const unsigned char *header, const list *wanted)
{
    list defined = {0};
    list_definitions(&defined, header);
    for (size_t i = 0; i < defined.count; i++) {
        if (has_string(wanted, defined.items[i]))
            return true;
    }
    return false;
}

/* At file scope, a name before a parenthesis is being declared. So may be one that is the whole of
   an argument, since a macro can make a function of it. */
static void add_functions(list *names, const tokens *t, int *depth)
{
    const char *const *word = (const char *const *)t->words.items;
    bool is_in_value = false;
    for (size_t i = 0; i < t->starts.count; i++) {
        *depth += is(word[i], "{") + is(word[i], "[") - is(word[i], "}") - is(word[i], "]");
        if (*depth > 0)
            continue;
        is_in_value = is(word[i], "=") || (is_in_value && !is(word[i], ";"));
        const bool is_argument =
            i > 0 && strchr("(,", *word[i - 1]) && (is(word[i + 1], ",") || is(word[i + 1], ")"));
        if (!is_in_value && (is(word[i + 1], "(") || is_argument) && !is_c_math(word[i]))
            append(names, word[i]);
    }
}

/* Those that a macro would upset. One that merely takes arguments leaves variables alone. */
static list own_names(const source *s)
{
    list names = {0};
    int depth = 0;
    append_all(&names, (const char *const *)s->macros.items, s->macros.count);
    for (size_t i = 0; i < s->fragments.count; i++) {
        const fragment *p = s->fragments.items[i];
        const tokens code = tokenise(p->code, false);
        const tokens all = tokenise(p->code, true);
        if (p->kernel)
            append(&names, p->kernel->name);
        add_functions(&names, &code, &depth);
        for (size_t j = 0; j < all.starts.count; j++) {
            size_t name = j;
            while (is(all.words.items[j], "HELPER") && name < all.starts.count &&
                   !is(all.words.items[name + 1], "("))
                name++;
            if (name > j)
                append(&names, all.words.items[name]);
        }
    }
    return names;
}

static bool is_reserved(const char *name)
{
    return strncmp(name, "trivet_", strlen("trivet_")) == 0 ||
           strncmp(name, "TRIVET_", strlen("TRIVET_")) == 0;
}

/* What the source says, and has not defined. */
static list wanted_names(const source *s, const list *own)
{
    list said = {0};
    list wanted = {0};
    for (size_t i = 0; i < s->fragments.count; i++) {
        const fragment *p = s->fragments.items[i];
        const tokens t = tokenise(p->code, true);
        add_names(&said, &t);
        for (size_t j = 0; p->kernel && j < p->kernel->parameters.count; j++)
            append(&said, parameter_of(p->kernel, j)->c_type);
    }
    for (size_t i = 0; i < said.count; i++) {
        if (is_reserved(said.items[i]) || !has_string(own, said.items[i]))
            append(&wanted, said.items[i]);
    }
    return wanted;
}

/* Last first, since a header may use those before it. Adds what they use to wanted. */
static list choose_optional(list *wanted)
{
    list chosen = {0};
    size_t count = 0;
    while (language_optional[count])
        count++;
    while (count-- > 0) {
        if (!defines_any(language_optional[count], wanted))
            continue;
        const tokens t = tokens_of_header(language_optional[count]);
        append(&chosen, language_optional[count]);
        add_names(wanted, &t);
    }
    return chosen;
}

static bool uses_math(const list *wanted)
{
    for (size_t i = 0; i < wanted->count; i++) {
        if (is_own_math(wanted->items[i]))
            return true;
    }
    return defines_any(language_math, wanted) || defines_any(language_trigonometry, wanted) ||
           defines_any(language_random, wanted);
}

static void put_optional(text *out, const list *chosen, const list *own)
{
    list defined = {0};
    for (size_t i = chosen->count; i-- > 0;) {
        put(out, "%s\n", (const char *)chosen->items[i]);
        list_definitions(&defined, chosen->items[i]);
    }
    for (size_t i = 0; i < defined.count; i++) {
        if (!is_reserved(defined.items[i]) && has_string(own, defined.items[i]))
            put(out, "#undef %s\n", (const char *)defined.items[i]);
    }
}

/* A built-in goes without the math if it names none, since its source ships in the library. */
void put_language(emitter *e, const unsigned char *base)
{
    const source *s = e->source;
    const list own = own_names(s);
    list wanted = wanted_names(s, &own);
    const list optional = choose_optional(&wanted);
    const bool has_math = !s->is_builtin || uses_math(&wanted);
    const bool is_by_vectors = base == language_gpu && s->is_elementwise;
    const unsigned char *const parts[] = {
        language_launch,
        base,
        base == language_cpu && !s->is_builtin ? language_microsoft : NULL,
        language_common,
        mentions(s, "ATOMIC_") ? language_atomics : NULL,
        language_division,
        has_math ? language_math : NULL,
        has_math ? language_trigonometry : NULL,
        has_math ? language_random : NULL,
        language_groups,
        language_standard,
        is_by_vectors ? language_vectors : NULL,
        is_by_vectors ? language_elementwise : NULL,
        s->is_builtin ? NULL : language_keywords,
    };
    put(&e->out, "#define TRIVET_READS_ONLY_IN_PHASES %d\n", s->analysis.reads_only_in_phases);
    if (base == language_gpu && !s->is_builtin && may_differ_between_compilers(s))
        put(&e->out, "#define TRIVET_MAY_USE_VECTORS\n");
    put_atomic_facts(&e->out, s);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        put(&e->out, "%s\n", parts[i] ? (const char *)parts[i] : "");
    put_optional(&e->out, &optional, &own);
    if (base == language_gpu)
        put_c_meanings(&e->out, s);
    put_name_releases(&e->out, s);
}
