/* draw SEED COUNT: prints a source of random kernels, k0 and so on, that all compile. Some do what
   C leaves undefined, or race, and only the checking mode can tell which. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define PICK(choices) (choices)[below(sizeof(choices) / sizeof((choices)[0]))]

static uint64_t state;

static size_t below(size_t limit)
{
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (size_t)(state >> 33) % limit;
}

/* In a form, each of these letters after a $ stands for a drawn piece: an integer, a float, an
   integer's type or variable, a statement, or a statement of a group kernel. */
static const char *const integer_leaves[] = {
    "n", "n", "u", "b", "w", "q", "3", "7u", "(-2)", "table[n & 3]", "own[u % 4]"};
static const char *const integers[] = {"($I + $I)",
                                       "($I - $I)",
                                       "($I * $I)",
                                       "($I & $I)",
                                       "($I ^ $I)",
                                       "($I | $I)",
                                       "($I / ($I | 1))",
                                       "($I % ($I | 1))",
                                       "($I << ($I & 7))",
                                       "($I >> ($I & 15))",
                                       "(u >> ($I & 35))",
                                       "($I < $I)",
                                       "($F <= $F)",
                                       "($I ? $I : $I)",
                                       "(-$I)",
                                       "(~$I)",
                                       "(!$I)",
                                       "($T)$I",
                                       "($T)$I",
                                       "(int)$F",
                                       "($T)fabsf($F)",
                                       "($T)$F",
                                       "isnan($F)",
                                       "isinf($F)",
                                       "signbit(f)",
                                       "abs(n)",
                                       "mix_bits($I, $I)",
                                       "own[$I & 4]"};
static const char *const float_leaves[] = {"f", "f", "g", "0.3f", "(-1.5f)", "(float)n"};
static const char *const floats[] = {
    "($F + $F)",     "($F - $F)",       "($F * $F)",        "($F * $F + $F)", "trivet_divf($F, $F)",
    "(-$F)",         "(float)$I",       "($F + $I)",        "($I ? $F : $F)", "fminf($F, $F)",
    "fmaxf($F, $F)", "floorf($F)",      "sqrtf(fabsf($F))", "sinf($F)",       "tanhf($F)",
    "roundf($F)",    "fmodf($F, 1.25f)"};
static const char *const types[] = {"int8_t",  "uint8_t",  "int16_t", "uint16_t",
                                    "int32_t", "uint32_t", "int64_t", "uint64_t"};
static const char *const variables[] = {"n", "u", "b", "w", "q", "own[1]"};
static const char *const statement_leaves[] = {"$V = $I;",
                                               "$V += $I;",
                                               "$V ^= $I;",
                                               "f = $F;",
                                               "g += $F;",
                                               "$V++;",
                                               "u = u * 2654435761u + $I;"};
static const char *const statements[] = {
    "if ($I & 1) { $S } else { $S }",
    "for (int j = 0; j < ($I & 3); j++) { $S }",
    "switch ($I & 3) { case 0: $S break; case 1: $S break; default: $S }",
    "$S $S",
    "u += next(&own[2]); $S",
    "u += next(&own[2]) - 2 * next(&own[2]);"};
static const char *const phases[] = {
    "PHASE(k) { LOAD; $S part[k] = f; MINE(kept, k)[1] = DIGEST; }",
    "PHASE(k) { LOAD; f = part[(k + 5) % SIZE]; $S MINE(kept, k)[0] += DIGEST; }",
    "{ const float first = part[0]; PHASE(k) part[k] += first; }",
    "{ const float last = part[SIZE - 1]; PHASE(k) { LOAD; part[k] = last * 0.5f + $F; } }",
    "for (int round = 0; round < 2; round++) { $P }",
    "PHASE(k) for (; k < SIZE; k += SIZE) part[k] *= 0.25f;",
    "GROUP_REDUCE(GROUP_ADD, part);",
    "GROUP_SCAN(GROUP_ADD, part);",
    "PHASE(k) if (k % 2 == 0) part[k] = part[k + 1];",
    "PHASE(k) if (k % 3 == 0) part[k] = part[k / 2];"};

static const char prelude[] =
    "CONSTANT int table[4] = {5, -9, 70, 1};\n"
    "HELPER uint32_t mix_bits(uint32_t a, int16_t b) { return a * 31u ^ (uint32_t)b; }\n"
    "HELPER uint32_t next(uint32_t *s) { return *s = *s * 1664525u + 1013904223u; }\n"
    "#define START(i) int n = a[i]; uint32_t u = (uint32_t)(i) * 77u; int8_t b = (int8_t)n; \\\n"
    "    uint16_t w = (uint16_t)u; int64_t q = n * 1000; float f = x[i], g = 2; \\\n"
    "    uint32_t own[4] = {1, u, 3, 4}\n"
    "#define LOAD START(GROUP_FIRST(0) + k)\n"
    "#define DIGEST (n + u * 3 + b + w + (uint32_t)q + own[1] + (g > 0))\n";

/* NOLINTNEXTLINE(misc-no-recursion): pieces hold pieces */
static void expand(const char *form, int depth)
{
    for (; *form; form++) {
        if (*form != '$') {
            putchar(*form);
            continue;
        }
        const int is_leaf = depth <= 0 || below(4) == 0;
        switch (*++form) {
        case 'I':
            expand(is_leaf ? PICK(integer_leaves) : PICK(integers), depth - 1);
            break;
        case 'F':
            expand(is_leaf ? PICK(float_leaves) : PICK(floats), depth - 1);
            break;
        case 'S':
            expand(is_leaf || below(2) ? PICK(statement_leaves) : PICK(statements),
                   depth - !is_leaf);
            break;
        case 'P':
            expand(PICK(phases), depth);
            break;
        default:
            fputs(*form == 'T' ? PICK(types) : PICK(variables), stdout);
        }
    }
}

int main(int argc, char **argv)
{
    static const char parameters[] =
        "(OUT(uint32_t) whole, OUT(float) real, IN(int) a, IN(float) x)";
    static const int sizes[] = {8, 24, 60, 120};
    if (argc != 3)
        return 2;
    state = strtoull(argv[1], NULL, 10);
    fputs(prelude, stdout);
    for (unsigned long k = 0; k < strtoul(argv[2], NULL, 10); k++) {
        if (k % 3 < 2) {
            printf("KERNEL k%lu%s {\n", k, parameters);
            expand("EACH(i) { START(i);\n$S\n$S\n$S\nwhole[i] = DIGEST; real[i] = f + g; } }\n", 3);
            continue;
        }
        printf("#undef SIZE\n#define SIZE %d\nGROUP_KERNEL(SIZE) k%lu%s {\n", PICK(sizes), k,
               parameters);
        expand("LOCAL float part[SIZE]; PRIVATE(uint32_t, kept[2]);\n"
               "PHASE(k) { part[k] = x[GROUP_FIRST(0) + k]; MINE(kept, k)[0] = MINE(kept, k)[1] = "
               "k; }\n"
               "$P\n$P\n$P\n"
               "PHASE(k) { whole[GROUP_FIRST(0) + k] = MINE(kept, k)[0] - MINE(kept, k)[1];\n"
               "real[GROUP_FIRST(0) + k] = part[k]; } }\n",
               2);
    }
    return 0;
}
