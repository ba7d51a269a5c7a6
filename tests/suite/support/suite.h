/* One list of cases, run on every back end and instruction set that is present. */
#ifndef TRIVET_TESTS_SUITE_H
#define TRIVET_TESTS_SUITE_H

#include "family_list.h"

#include <check.h>
#include <stdbool.h>
#include <trivet.h>

#ifdef _WIN32
#include <stdlib.h>
#define setenv(name, value, replaces) _putenv_s(name, value)
#define unsetenv(name) _putenv_s(name, "")
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct target {
    const char *name;
    const char *backend;
    const char *cpu_isa;
    size_t threads;
} target;

/* What the cases run on. */
extern const target *current;
extern trivet_context *ctx;

trivet_status open_target(trivet_context **opened, const target *t);

#define OK(call)                                                                                   \
    do {                                                                                           \
        const trivet_status status_ = (call);                                                      \
        if (status_ != TRIVET_OK)                                                                  \
            ck_abort_msg("%s gave %s: %s", #call, trivet_status_name(status_), trivet_error());    \
    } while (0)

/* The call must give this status, with these words in its message. */
#define FAILS(status, words, call) expect_failure(status, words, call, #call)
#define REFUSED(words, call) FAILS(TRIVET_ERROR_ARGUMENT, words, call)
void expect_failure(trivet_status wanted, const char *words, trivet_status got, const char *call);

/* A case that loops from TRIVET_I8 to this takes its type from _i. */
enum {
    TYPE_LIMIT = TRIVET_F64 + 1
};

/* Each family's folder defines add_NAME_cases, such as add_sort_cases. */
#define DECLARE_CASES(name) void add_##name##_cases(TCase *cases);
FOR_EACH_FAMILY(DECLARE_CASES)

/* In convert/. */
void add_stored_type_cases(TCase *cases);

/* In runtime/. */
void add_argument_cases(TCase *cases);
void add_array_cases(TCase *cases);
void add_context_cases(TCase *cases);
void add_crop_cases(TCase *cases);
void add_mark_cases(TCase *cases);
void add_profile_cases(TCase *cases);
void add_pool_cases(TCase *cases);
void add_scalar_cases(TCase *cases);
void add_table_cases(TCase *cases);
void add_host_memory_cases(TCase *cases);

/* In language/. */
void add_atomic_cases(TCase *cases);
void add_border_cases(TCase *cases);
void add_complex_cases(TCase *cases);
void add_exact_math_cases(TCase *cases);
void add_function_cases(TCase *cases);
void add_inexact_math_cases(TCase *cases);
void add_language_cases(TCase *cases);
void add_mistake_cases(TCase *cases);
void add_number_cases(TCase *cases);
void add_parameter_cases(TCase *cases);
void add_phase_cases(TCase *cases);
void add_undefined_cases(TCase *cases);

#endif
