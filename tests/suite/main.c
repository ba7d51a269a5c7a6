/* Usage: suite [TARGET]...   Prints TAP.
   With no target it runs them all, and an absent one is a skip. A named one must be present.
   TRIVET_TEST_SEED sets the seed, and CK_RUN_CASE picks one group, such as a family. */
#include "tests/suite/support/random.h"
#include "tests/suite/support/sample.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Thread counts differ, and need not match the machine, since results may not depend on them. */
static const target targets[] = {
    {"baseline", "cpu", "baseline", 1}, {"avx2", "cpu", "avx2", 3}, {"avx512", "cpu", "avx512", 4},
    {"opencl", "opencl", NULL, 0},      {"cuda", "cuda", NULL, 0},
};

#define FAMILY_GROUP(name) {#name, add_##name##_cases},

static const struct {
    const char *name;
    void (*add)(TCase *);
} groups[] = {{"arguments", add_argument_cases},
              {"arrays", add_array_cases},
              {"contexts", add_context_cases},
              {"host-memory", add_host_memory_cases},
              {"crops", add_crop_cases},
              {"marks", add_mark_cases},
              {"profile", add_profile_cases},
              {"pool", add_pool_cases},
              {"scalars", add_scalar_cases},
              {"tables", add_table_cases},
              {"functions", add_function_cases},
              {"language", add_language_cases},
              {"mistakes", add_mistake_cases},
              {"phases", add_phase_cases},
              {"undefined", add_undefined_cases},
              {"numbers", add_number_cases},
              {"complex", add_complex_cases},
              {"types", add_stored_type_cases},
              {"atomics", add_atomic_cases},
              {"borders", add_border_cases},
              {"parameters", add_parameter_cases},
              {"exact-math", add_exact_math_cases},
              {"inexact-math", add_inexact_math_cases},
              FOR_EACH_FAMILY(FAMILY_GROUP)};

const target *current;
trivet_context *ctx;

static uint64_t seed = 20261225;
static int reported;

trivet_status open_target(trivet_context **opened, const target *t)
{
    const trivet_options options = {sizeof options, t->backend, t->threads, t->cpu_isa};
    return trivet_open_with(opened, &options);
}

void expect_failure(trivet_status wanted, const char *words, trivet_status got, const char *call)
{
    ck_assert_msg(got == wanted, "%s gave %s: %s", call, trivet_status_name(got), trivet_error());
    ck_assert_msg(strstr(trivet_error(), words), "%s said \"%s\", without \"%s\"", call,
                  trivet_error(), words);
}

static void start_case(void)
{
    ck_assert_str_eq(trivet_backend_name(ctx), current->backend);
    seed_random(seed);
}

static void print_one_line(const char *text)
{
    for (; *text; text++)
        putchar(*text == '\n' || *text == '#' ? ' ' : *text);
    putchar('\n');
}

static bool lacks_doubles(TestResult *result)
{
    return !trivet_context_device(ctx)->has_f64 && strstr(tr_msg(result), "has no f64 arithmetic");
}

static bool lacks_wide_atomics(TestResult *result)
{
    return strcmp(current->backend, "opencl") == 0 &&
           strstr(tr_msg(result), "has no 64-bit atomics");
}

/* Not forked: a GPU context does not survive a fork. */
static int run_cases(void)
{
    Suite *suite = suite_create(current->name);
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        TCase *cases = tcase_create(groups[i].name);
        tcase_add_checked_fixture(cases, start_case, free_samples);
        groups[i].add(cases);
        suite_add_tcase(suite, cases);
    }
    SRunner *runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_NOFORK);
    srunner_run_all(runner, CK_SILENT);
    TestResult **results = srunner_results(runner);
    int failures = 0;
    for (int i = 0; i < srunner_ntests_run(runner); i++) {
        TestResult *result = results[i];
        const bool is_skipped = lacks_doubles(result) || lacks_wide_atomics(result);
        const bool has_failed = tr_rtype(result) != CK_PASS && !is_skipped;
        printf("%s %d - %s %s, %s:%d%s ", has_failed ? "not ok" : "ok", ++reported, current->name,
               tr_tcname(result), tr_lfile(result), tr_lno(result), is_skipped ? " # SKIP" : ":");
        print_one_line(tr_msg(result));
        failures += has_failed;
    }
    free(results);
    srunner_free(runner);
    return failures;
}

static int run_target(const target *t, bool is_required)
{
    current = t;
    const trivet_status status = open_target(&ctx, t);
    const trivet_device *device = trivet_context_device(ctx);
    int failures = 0;
    if (device && (!t->cpu_isa || strcmp(device->detail, t->cpu_isa) == 0)) {
        printf("# %s: %s (%s)\n", t->name, device->name, device->detail);
        failures = run_cases();
    } else {
        failures = is_required || (!device && status != TRIVET_ERROR_NO_DEVICE);
        printf("%s %d - %s %s ", failures ? "not ok" : "ok", ++reported, t->name,
               failures ? "did not open:" : "# SKIP");
        print_one_line(device ? "this CPU lacks it" : trivet_error());
    }
    trivet_close(ctx);
    fflush(stdout);
    return failures;
}

int main(int argc, char **argv)
{
    const char *given_seed = getenv("TRIVET_TEST_SEED");
    if (given_seed)
        seed = strtoull(given_seed, NULL, 0);
    printf("# TRIVET_TEST_SEED=%" PRIu64 "\n", seed);
    int failures = 0;
    int named = 0;
    for (size_t t = 0; t < COUNT_OF(targets); t++) {
        bool is_named = false;
        for (int i = 1; i < argc; i++)
            is_named |= strcmp(argv[i], targets[t].name) == 0;
        named += is_named;
        if (is_named || argc == 1)
            failures += run_target(&targets[t], is_named);
    }
    if (named < argc - 1) {
        puts("Bail out! The targets are baseline, avx2, avx512, opencl and cuda.");
        return EXIT_FAILURE;
    }
    printf("1..%d\n# %d failed\n", reported, failures);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
