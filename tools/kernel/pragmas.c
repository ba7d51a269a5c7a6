#include "pragmas.h"

#include "tokens.h"

#include <string.h>
#include <trivet/generated.h>

typedef struct exemption {
    place at;
    const char *kernel;
    unsigned flag;
} exemption;

static list known_types(place at, const char *name)
{
    const list types = types_named(name);
    if (types.count == 0)
        die_at(at, "\"%s\" is not a type such as f32, nor a set such as numbers", name);
    return types;
}

static void add_variant(source *s, const element_type *first, const element_type *second)
{
    variant *v = allocate(sizeof *v);
    *v = (variant){{first, second}};
    append(&s->variants, v);
}

/* Second is NULL if there is no T2. */
static void add_variants(source *s, place at, const char *first, const char *second)
{
    const list firsts = known_types(at, first);
    for (size_t i = 0; i < firsts.count; i++) {
        if (!second || is(second, "T")) {
            add_variant(s, firsts.items[i], second ? firsts.items[i] : NULL);
            continue;
        }
        const list seconds = known_types(at, second);
        for (size_t j = 0; j < seconds.count; j++)
            add_variant(s, firsts.items[i], seconds.items[j]);
    }
}

static void add_exemptions(source *s, place at, const char *const *word)
{
    const unsigned flag = is(*word, "unordered") ? TRIVET_UNORDERED : TRIVET_UNCHECKED;
    const size_t before = s->exemptions.count;
    for (word++; **word; word++) {
        if (strchr("(,)", **word))
            continue;
        exemption *e = allocate(sizeof *e);
        *e = (exemption){at, *word, flag};
        append(&s->exemptions, e);
    }
    if (s->exemptions.count == before)
        die_at(at, "end this #pragma with the name of the kernel that it is for");
}

void obey_pragma(source *s, place at, const char *const *word)
{
    if (s->is_builtin && is(*word, "gpu_only")) {
        s->is_gpu_only = true;
    } else if (s->is_builtin && is(*word, "per_architecture")) {
        s->is_per_architecture = true;
    } else if (s->is_builtin && is(*word, "elementwise")) {
        s->is_elementwise = true;
        for (word++; **word; word++)
            append(&s->whole_arrays, *word);
    } else if (s->is_builtin && is(*word, "types")) {
        for (word++; !is(*word, ""); word += is(word[1], ":") ? 3 : 1)
            add_variants(s, at, *word, is(word[1], ":") ? word[2] : NULL);
    } else if (is(*word, "unordered") || is(*word, "unchecked")) {
        add_exemptions(s, at, word);
    } else {
        die_at(at, "#pragma trivet is followed by unordered or unchecked, and a kernel's name");
    }
}

void check_exemptions(const source *s)
{
    for (size_t i = 0; i < s->exemptions.count; i++) {
        const exemption *e = s->exemptions.items[i];
        size_t k = 0;
        while (k < s->kernels.count &&
               !is(((const signature *)s->kernels.items[k])->name, e->kernel))
            k++;
        if (k == s->kernels.count)
            die_at(e->at, "this #pragma names %s, but there is no such kernel", e->kernel);
    }
}

unsigned exemptions_of(const source *s, const signature *kernel)
{
    unsigned all = 0;
    for (size_t i = 0; i < s->exemptions.count; i++) {
        const exemption *e = s->exemptions.items[i];
        all |= is(e->kernel, kernel->name) ? e->flag : 0;
    }
    return all;
}
