/* A .trv file with its quoted includes, cut into plain text and KERNEL lines. */
#ifndef TRIVET_KERNEL_SOURCE_H
#define TRIVET_KERNEL_SOURCE_H

#include "signature.h"

typedef struct fragment {
    place at;
    const char *text;        /* passed on as it is; NULL for a KERNEL line */
    const char *code;        /* the text with its comments and strings blanked */
    const char *included_as; /* the #include in the .trv file that led here; else NULL */
    const signature *kernel; /* through its opening brace */
} fragment;

/* Built-ins are compiled once for each of their types, or pairs of types. */
typedef struct variant {
    const element_type *types[2];
} variant;

typedef struct footprint {
    const char *kernel;
    uint32_t item_bytes;  /* of the variables that each item has for itself */
    uint32_t stack_bytes; /* of all that the CPU holds at once */
    bool fits_registers;  /* so that items which run side by side share nothing */
} footprint;

/* See analysis/analysis.h. All zeros is always safe. */
typedef struct analysis {
    bool reads_only_in_phases;
    list footprints;
    text checked_copy;
    bool are_rules_enforced;
    place unread; /* where it stopped short; else the line is 0 */
} analysis;

typedef struct source {
    const char *path;
    list fragments;
    list kernels;
    list files;    /* every path read */
    list macros;   /* the names that it defines */
    list variants; /* at least one */
    list structs;  /* those that kernels take, each after the ones that it holds */
    bool is_builtin;
    /* What a built-in's pragmas say: see pragmas.h. */
    bool is_gpu_only;
    bool is_per_architecture; /* it uses instructions that the oldest GPU may lack */
    bool is_elementwise;
    list whole_arrays; /* names of parameters */
    /* What a user's pragmas say. */
    list exemptions;
    analysis analysis;
} source;

/* Whether the code, outside comments and strings, holds this text. */
bool mentions(const source *s, const char *part);

/* Whether it may hold code for some back ends only. */
bool may_differ_between_compilers(const source *s);

/* Definitions are NAME or NAME=VALUE. */
source read_source(const char *path, const list *include_folders, const list *definitions,
                   bool is_builtin);

#endif
