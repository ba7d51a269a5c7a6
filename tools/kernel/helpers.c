#include "helpers.h"

#include "interior.h"
#include "tokens.h"

#include <string.h>

typedef struct whole_parameter {
    const char *helper;
    size_t position;
    const parameter *declared;
    const char *start; /* of the declaration, in its fragment's code */
    const char *end;
} whole_parameter;

/* The comma or closing parenthesis after the argument that starts at token i. */
static size_t end_of_argument(const char *const *word, size_t i)
{
    for (int depth = 0; *word[i] && (depth > 0 || !strchr(",)", *word[i])); i++)
        depth += (strchr("([{", *word[i]) != NULL) - (strchr(")]}", *word[i]) != NULL);
    return i;
}

/* A source may have a macro of its own named IN. */
static void read_helper(list *found, const source *s, const fragment *p, const tokens *t,
                        size_t name)
{
    const char *const *word = (const char *const *)t->words.items;
    size_t position = 0;
    for (size_t i = name + 1; is(word[i], position ? "," : "("); position++) {
        i++;
        if (is_view_keyword(word[i]) && is(word[i + 1], "(") && !has_string(&s->macros, word[i])) {
            whole_parameter *w = allocate(sizeof *w);
            *w = (whole_parameter){word[name], position, NULL, t->starts.items[i],
                                   t->starts.items[i]};
            w->declared = parse_helper_parameter(&w->end, place_in(p, w->start));
            append(found, w);
        }
        i = end_of_argument(word, i);
    }
}

list find_whole_parameters(const source *s)
{
    list found = {0};
    for (size_t i = 0; i < s->fragments.count; i++) {
        const fragment *p = s->fragments.items[i];
        const tokens t = tokenise(p->code, false);
        bool is_helper = false;
        for (size_t j = 0; j < t.starts.count; j++) {
            is_helper |= is(t.words.items[j], "HELPER");
            if (is_helper && is(t.words.items[j + 1], "(")) {
                read_helper(&found, s, p, &t, j);
                is_helper = false;
            }
        }
    }
    return found;
}

typedef struct edit {
    const char *end; /* in the code; it starts at the token for which it is kept */
    const char *text;
} edit;

static edit spell_declaration(const whole_parameter *w, bool has_items)
{
    const parameter *p = w->declared;
    text out = {0};
    put(&out, "GLOBAL %s%s *const %s, const trivet_index trivet_length_%s TRIVET_MAYBE_UNUSED",
        p->passing == PASS_IN ? "const " : "", p->c_type, p->name, p->name);
    if (has_shape(p))
        put(&out, ", const trivet_shape trivet_shape_%s TRIVET_MAYBE_UNUSED", p->name);
    if (has_shape(p) && has_items)
        put(&out, " TRIVET_ITEM_PARAMETER(trivet_item_%s)", p->name);
    for (const char *c = w->start; c < w->end; c++)
        put(&out, "%s", *c == '\n' ? "\n" : "");
    return (edit){w->end, out.bytes};
}

static edit spell_argument(const whole_parameter *w, bool has_items, const fragment *p,
                           const tokens *t, size_t i)
{
    const char *const *word = (const char *const *)t->words.items;
    if (!is_name_character(*word[i]) || end_of_argument(word, i) != i + 1)
        die_at(place_in(p, t->starts.items[i]),
               "%s takes %s whole, so pass just the name of an array, image or matrix", w->helper,
               w->declared->name);
    const char *kind = !has_shape(w->declared) ? "ARRAY" : has_items ? "IMAGE_AND_ITEM" : "IMAGE";
    return (edit){(const char *)t->starts.items[i] + strlen(word[i]),
                  format("TRIVET_WHOLE_%s(%s)", kind, word[i])};
}

/* The token that starts an argument of the call or declaration named at token i, or 0. */
static size_t find_argument(const tokens *t, size_t i, size_t position)
{
    const char *const *word = (const char *const *)t->words.items;
    for (i += 2; position > 0; position--) {
        i = end_of_argument(word, i);
        if (!is(word[i++], ","))
            return 0;
    }
    return i < t->starts.count ? i : 0;
}

static edit *find_edits(const source *s, const list *found, const fragment *p, const tokens *t)
{
    const bool has_items = reads_borders(s);
    edit *edits = allocate((t->starts.count + 1) * sizeof *edits);
    for (size_t i = 0; i < t->starts.count; i++) {
        size_t declared = 0;
        for (size_t pass = 0; pass < 2 && declared == 0 && is(t->words.items[i + 1], "("); pass++) {
            for (size_t k = 0; k < found->count; k++) {
                const whole_parameter *w = found->items[k];
                const size_t at =
                    is(t->words.items[i], w->helper) ? find_argument(t, i, w->position) : 0;
                if (at > 0 && pass == 0 && t->starts.items[at] == w->start)
                    edits[declared = at] = spell_declaration(w, has_items);
                else if (at > 0 && pass == 1)
                    edits[at] = spell_argument(w, has_items, p, t, at);
            }
        }
    }
    return edits;
}

void put_with_whole_parameters(text *out, const source *s, const list *found, const fragment *p)
{
    size_t passed = 0;
    if (found->count > 0) {
        const tokens t = tokenise(p->code, true);
        const edit *edits = find_edits(s, found, p, &t);
        for (size_t i = 0; i < t.starts.count; i++) {
            const size_t start = (size_t)((const char *)t.starts.items[i] - p->code);
            if (!edits[i].text || start < passed)
                continue;
            put(out, "%.*s%s", (int)(start - passed), p->text + passed, edits[i].text);
            passed = (size_t)(edits[i].end - p->code);
        }
    }
    put(out, "%s", p->text + passed);
}
