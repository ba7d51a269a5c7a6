#include "dialects.h"

#include "tokens.h"

#include <ctype.h>
#include <string.h>

/* These come from each back end. GPUs overload them by their arguments, where C converts those. */
static const char *const math_by_arity[] = {
    "ceil fabs floor lgamma rint sqrt tgamma trunc",
    "copysign",
    "fma",
};

/* Those whose result IEEE 754 does not fix. */
static const char inexact_math[] = "lgamma tgamma";

/* The float versions that every source has. */
static const char own_math[] = "expf logf powf sinf cosf tanhf fminf fmaxf";

/* The double functions of language/math/. Each has a float twin, whose name ends in f. */
static const char optional_math[] =
    "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2 expm1 fdim fmax fmin "
    "fmod frexp hypot ilogb ldexp llrint llround log log10 log1p log2 logb lrint lround modf "
    "nearbyint nextafter pow remainder remquo round rsqrt scalbln scalbn sin sinh tan tanh";

static const char math_of_pairs[] = "atan2 fdim fmax fmin fmod hypot ldexp nextafter pow remainder";

static const char predicates[] =
    "fpclassify isfinite isgreater isgreaterequal isinf isless islessequal islessgreater isnan "
    "isnormal isunordered signbit";

/* Built-ins of OpenCL, and not of C, that make natural names for helpers. */
static const char opencl_names[] =
    "abs_diff add_sat all any bitselect clamp clz cospi cross degrees distance dot exp10 fract "
    "hadd length mad max min mix mul_hi normalize popcount pown powr prefetch radians rootn "
    "rotate rsqrt select shuffle sign sincos sinpi smoothstep step sub_sat upsample";

bool is_own_math(const char *name)
{
    return is_one_of(name, own_math);
}

static const char *without_last_f(const char *name)
{
    const size_t length = strlen(name);
    return length > 0 && name[length - 1] == 'f' ? format("%.*s", (int)length - 1, name) : "";
}

bool is_c_math(const char *name)
{
    const char *stem = without_last_f(name);
    return !is(name, "rsqrt") && !is(stem, "rsqrt") &&
           (is_one_of(name, optional_math) || is_one_of(stem, optional_math) ||
            is_one_of(name, predicates));
}

static bool is_long_long_number(const char *word)
{
    return isdigit((unsigned char)*word) && (strstr(word, "LL") || strstr(word, "ll"));
}

void refuse_long_long(const source *s)
{
    for (size_t i = 0; i < s->fragments.count; i++) {
        const fragment *p = s->fragments.items[i];
        const tokens t = tokenise(p->code, true);
        for (size_t j = 0; j < t.starts.count; j++) {
            const char *next = t.words.items[j + 1];
            if (is_long_long_number(t.words.items[j]) ||
                (is(t.words.items[j], "long") && (is(next, "long") || is(next, "double"))))
                die_at(place_in(p, t.starts.items[j]),
                       "long long and long double are not the same on every device; use int64_t, "
                       "uint64_t or double, and write 5ULL as UINT64_C(5)");
        }
    }
}

/* The names that stand before an opening parenthesis: all, or those that follow a HELPER. */
static list called_names(const source *s, bool only_helpers)
{
    list names = {0};
    for (size_t i = 0; i < s->fragments.count; i++) {
        const tokens t = tokenise(((const fragment *)s->fragments.items[i])->code, true);
        bool is_helper = false;
        for (size_t j = 0; j < t.starts.count; j++) {
            const char *word = t.words.items[j];
            is_helper |= is(word, "HELPER");
            if (!is(t.words.items[j + 1], "("))
                continue;
            if ((is_helper || !only_helpers) && !has_string(&names, word) &&
                !has_string(&s->macros, word))
                append(&names, word);
            is_helper = false;
        }
    }
    return names;
}

/* A macro of two parameters would refuse a pair of arguments that comes from one macro. */
static void put_pair_renamings(text *out, const source *s)
{
    const list called = called_names(s, false);
    const list helpers = called_names(s, true);
    for (size_t i = 0; i < called.count; i++) {
        const char *name = called.items[i];
        const bool is_double = is_one_of(name, math_of_pairs);
        if ((is_double || is_one_of(without_last_f(name), math_of_pairs)) &&
            !has_string(&helpers, name))
            put(out, "#if %s\n#undef %s\n#define %s trivet_%s\n#endif\n",
                is_double ? "TRIVET_HAS_F64" : "1", name, name, name);
    }
}

void put_name_releases(text *out, const source *s)
{
    put_pair_renamings(out, s);
    for (size_t i = 0; i < s->macros.count; i++) {
        const char *name = s->macros.items[i];
        if (is_one_of(name, "CHANNELS GROUP_SIZE HEIGHT LENGTH PIXEL RANGE ROW WIDTH") ||
            is_one_of(name, opencl_names))
            put(out, "#undef %s\n", name);
    }
}

typedef struct library_function {
    const char *overloaded; /* NULL if the name is not one that math.h supplies */
    size_t arity;
} library_function;

static library_function library_function_named(const char *name)
{
    const char *stem = without_last_f(name);
    /* language/gpu.h gives sqrtf its meaning, since a device's own may be inexact. */
    for (size_t i = 0; i < COUNT_OF(math_by_arity) && !is(name, "sqrtf"); i++) {
        if (is_one_of(name, math_by_arity[i]))
            return (library_function){name, i + 1};
        if (is_one_of(stem, math_by_arity[i]))
            return (library_function){stem, i + 1};
    }
    return (library_function){0};
}

void unwrap_math_calls(source *s)
{
    for (size_t i = 0; i < s->fragments.count; i++) {
        fragment *p = (fragment *)s->fragments.items[i];
        const tokens t = tokenise(p->code, true);
        const char *const *word = (const char *const *)t.words.items;
        for (size_t j = 2; j < t.starts.count; j++) {
            if (!is(word[j - 1], "(") || !is(word[j + 1], ")") || !is(word[j + 2], "(") ||
                (is_name_character(*word[j - 2]) && !is(word[j - 2], "return")))
                continue;
            const bool is_math = is_c_math(word[j]) || is(word[j], "abs") || is(word[j], "sqrtf") ||
                                 library_function_named(word[j]).overloaded;
            for (size_t k = j - 1; is_math && !has_string(&s->macros, word[j]) && k <= j + 1;
                 k += 2) {
                const size_t at = (size_t)((const char *)t.starts.items[k] - p->code);
                ((char *)p->text)[at] = ((char *)p->code)[at] = ' ';
            }
        }
    }
}

bool calls_double_math(const source *s)
{
    const list helpers = called_names(s, true);
    const list called = called_names(s, false);
    for (size_t i = 0; i < called.count; i++) {
        const char *name = called.items[i];
        const char *overloaded = library_function_named(name).overloaded;
        if ((is(overloaded, name) || is_one_of(name, optional_math)) && !has_string(&helpers, name))
            return true;
    }
    return false;
}

void refuse_inexact_math(const source *s)
{
    const list helpers = called_names(s, true);
    for (size_t i = 0; i < s->fragments.count; i++) {
        const fragment *p = s->fragments.items[i];
        const tokens t = tokenise(p->code, true);
        for (size_t j = 0; j < t.starts.count; j++) {
            const char *name = t.words.items[j];
            if (!is(t.words.items[j + 1], "(") || has_string(&helpers, name))
                continue;
            const char *overloaded = library_function_named(name).overloaded;
            if (overloaded && is_one_of(overloaded, inexact_math))
                die_at(place_in(p, t.starts.items[j]),
                       "%s would come from each back end's own library, and differ between them; "
                       "a built-in needs one that language/ has",
                       name);
        }
    }
}

static void put_wrapper(text *out, const char *name, const char *overloaded, const char *type,
                        size_t arity)
{
    /* A variant that never calls it must still build on a device without doubles. */
    put(out, "#if %s\n", is(type, "double") ? "TRIVET_HAS_F64" : "1");
    put(out, "TRIVET_INLINE %s trivet_c_%s(%s a", type, name, type);
    for (size_t i = 1; i < arity; i++)
        put(out, ", %s %c", type, (int)('a' + i));
    put(out, ") { return (%s)%s(a", type, overloaded);
    for (size_t i = 1; i < arity; i++)
        put(out, ", %c", (int)('a' + i));
    put(out, "); }\n#endif\n");
}

/* Returns whether the name is one of the C library's, and so got a wrapper. */
static bool put_wrapper_for(text *out, const char *name)
{
    const library_function f = library_function_named(name);
    if (is(name, "abs"))
        put_wrapper(out, name, name, "int", 1);
    else if (f.overloaded)
        put_wrapper(out, name, f.overloaded, is(f.overloaded, name) ? "double" : "float", f.arity);
    return is(name, "abs") || f.overloaded;
}

/* A function may also reach its call through a macro. A name that may be
   an array's instead goes in the second list. */
static void add_indirect_functions(list *names, list *doubtful, const source *s)
{
    for (size_t i = 0; i < s->fragments.count; i++) {
        const tokens t = tokenise(((const fragment *)s->fragments.items[i])->code, true);
        const char *const *word = (const char *const *)t.words.items;
        for (size_t j = 0; j < t.starts.count; j++) {
            if ((!library_function_named(word[j]).overloaded && !is(word[j], "abs")) ||
                has_string(&s->macros, word[j]))
                continue;
            const bool is_doubtful = is(word[j], "abs") || is_one_of(word[j], math_by_arity[0]);
            if (!has_string(is_doubtful ? doubtful : names, word[j]))
                append(is_doubtful ? doubtful : names, word[j]);
        }
    }
}

/* Every wrapper comes before any renaming, since some drivers' built-ins are macros. */
void put_c_meanings(text *out, const source *s)
{
    list called = called_names(s, false);
    list doubtful = {0};
    add_indirect_functions(&called, &doubtful, s);
    const list helpers = called_names(s, true);
    text renamings = {0};
    for (size_t i = 0; i < called.count; i++) {
        const char *name = called.items[i];
        if (has_string(&helpers, name) ? is_one_of(name, opencl_names) : put_wrapper_for(out, name))
            put(&renamings, "#undef %s\n#define %s trivet_c_%s\n", name, name, name);
    }
    for (size_t i = 0; i < doubtful.count; i++) {
        const char *name = doubtful.items[i];
        if (!has_string(&called, name) && put_wrapper_for(out, name))
            put(&renamings, "#undef %s\n#define %s(x) trivet_c_%s(x)\n", name, name, name);
    }
    put(out, "%s", renamings.length ? renamings.bytes : "");
}
