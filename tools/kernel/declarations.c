/* What an application needs in order to make a kernel's struct parameters. Conditionals are not
   evaluated, so whatever is copied must be defined in only one way. */
#include "aliases.h"
#include "structs.h"
#include "tokens.h"

#include <inttypes.h>
#include <string.h>

typedef struct copier {
    text *out;
    const source *source;
    list aliases;
    list done;
    const char *included_as; /* the header that is about to be included, whose own parts stay out */
    bool is_in_comment;
    bool has_given_up; /* on what the comment names */
} copier;

static void put_what_it_uses(copier *c, const char *code);

/* Several generated headers may hold the same definition. */
static void put_once(text *out, const char *code)
{
    const uint64_t id = hash(0, code, strlen(code));
    put(out, "#ifndef TRIVET_HAS_%" PRIX64 "\n#define TRIVET_HAS_%" PRIX64 "\n%s\n#endif\n", id, id,
        code);
}

/* One from the command line overrides a default under #ifndef. */
/* NOLINTNEXTLINE(misc-no-recursion): definitions use others */
static void put_macro(copier *c, const char *name)
{
    const char *found = NULL;
    const fragment *home = NULL;
    for (size_t i = 0; i < c->source->fragments.count && !(home && home->at.file[0] == '<'); i++) {
        const fragment *p = c->source->fragments.items[i];
        const tokens t = tokenise(p->code, true);
        for (size_t j = 0; j < t.starts.count; j++) {
            if (!is(t.words.items[j], "#") || !is(t.words.items[j + 1], "define") ||
                !is(t.words.items[j + 2], name))
                continue;
            const char *start = t.starts.items[j + 2];
            const char *line = format("%.*s", (int)strcspn(start, "\n"), start);
            const bool is_plain = (!found || is(found, line)) && !strchr(line, '\\');
            c->has_given_up |= !is_plain;
            if (!is_plain && !c->is_in_comment)
                die_at(place_in(p, start),
                       "a struct that a kernel takes uses %s, so define it once, on one line",
                       name);
            found = line;
            home = p;
        }
    }
    if (!home)
        return;
    put_what_it_uses(c, found);
    if (!c->included_as || !is(home->included_as, c->included_as))
        put(c->out, "#define %s\n", found);
}

/* NOLINTNEXTLINE(misc-no-recursion): definitions use others */
static void put_enum(copier *c, const char *name)
{
    const list enums = read_definitions(c->source, "enum");
    for (size_t i = 0; i < enums.count; i++) {
        const definition *e = enums.items[i];
        bool has_name = false;
        for (const char *const *word = e->body; !is(*word, "}"); word++)
            has_name |= is(*word, name) && (is(word[-1], "{") || is(word[-1], ","));
        if (!has_name || has_string(&c->done, e->text))
            continue;
        append(&c->done, e->text);
        put_what_it_uses(c, e->text);
        if (!c->included_as || !is(e->included_as, c->included_as))
            put_once(c->out, e->text);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): definitions use others */
static void put_alias(copier *c, const char *name)
{
    const alias *found = alias_named(&c->aliases, name);
    if (!found || has_string(&c->done, found->text))
        return;
    append(&c->done, found->text);
    put_alias(c, found->type);
    put_what_it_uses(c, found->text);
    if (!c->included_as || !is(found->included_as, c->included_as))
        put_once(c->out, found->text);
}

/* NOLINTNEXTLINE(misc-no-recursion): definitions use others */
static void put_definition(copier *c, const char *name)
{
    append(&c->done, name);
    put_macro(c, name);
    put_enum(c, name);
}

/* What a comment names is copied too, but only if all that it uses can be. */
/* NOLINTNEXTLINE(misc-no-recursion): definitions use others */
static void put_mentioned(copier *c, const char *name)
{
    text draft = {0};
    copier trial = *c;
    trial.out = &draft;
    trial.done = (list){0};
    trial.is_in_comment = true;
    trial.has_given_up = false;
    for (size_t i = 0; i < c->done.count; i++)
        append(&trial.done, c->done.items[i]);
    put_definition(&trial, name);
    if (trial.has_given_up)
        return;
    c->done = trial.done;
    if (draft.length > 0)
        put(c->out, "%s", draft.bytes);
}

/* NOLINTNEXTLINE(misc-no-recursion): definitions use others */
static void put_what_it_uses(copier *c, const char *code)
{
    const tokens used = tokenise(code, true);
    const char *blanked = blank_prose(code);
    for (size_t i = 0; i < used.starts.count; i++) {
        const char *name = used.words.items[i];
        if (!is_name_character(*name) || has_string(&c->done, name))
            continue;
        if (blanked[(const char *)used.starts.items[i] - code] == ' ')
            put_mentioned(c, name);
        else
            put_definition(c, name);
    }
}

/* Whether the application's compiler can read this include, and all that it brings in. */
static bool is_plain_c(const source *s, const char *included_as)
{
    for (size_t i = 0; i < s->fragments.count && included_as; i++) {
        const fragment *p = s->fragments.items[i];
        if (!is(p->included_as, included_as))
            continue;
        const tokens t = tokenise(p->code, false);
        if (p->kernel || has_string(&t.words, "HELPER") || has_string(&t.words, "CONSTANT"))
            return false;
    }
    return included_as != NULL;
}

/* So that the application can call a struct what the kernels call it. */
static void put_parameter_aliases(copier *c, const structure *taken)
{
    const source *s = c->source;
    for (size_t i = 0; i < s->kernels.count; i++) {
        const signature *kernel = s->kernels.items[i];
        for (size_t j = 0; j < kernel->parameters.count; j++) {
            const parameter *p = parameter_of(kernel, j);
            if (p->is_struct && !p->is_shape &&
                s->structs.items[struct_number(s, p->c_type)] == taken)
                put_alias(c, p->written_type);
        }
    }
}

void put_struct_declarations(text *out, const source *s, const char *scope)
{
    copier c = {out, s, read_aliases(s)};
    for (size_t i = 0; i < s->structs.count; i++) {
        const structure *taken = s->structs.items[i];
        const definition *found = taken->defined;
        c.included_as = is_plain_c(s, found->included_as) ? found->included_as : NULL;
        put_what_it_uses(&c, found->text);
        for (size_t j = 0; j < taken->members.count; j++)
            put_alias(&c, ((const member *)taken->members.items[j])->written_type);
        if (!c.included_as) {
            put_once(out, found->text);
        } else if (!has_string(&c.done, c.included_as)) {
            append(&c.done, c.included_as);
            put(out, "#include \"%s\"\n", c.included_as);
        }
        put_parameter_aliases(&c, taken);
        put_layout_checks(out, taken, scope);
        put(out, "\n");
    }
}
