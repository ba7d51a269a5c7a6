#include "tools/trivet/checks.h"

#include "kernels/common/selftest.h"

#include <stdio.h>
#include <string.h>
#include <trivet/tools.h>

/* Some drivers give every command the same time. */
static trivet_status time_a_copy(trivet_context *ctx, selftest_data *d, size_t *wrong)
{
    trivet_array array;
    trivet_mark *before = NULL;
    trivet_mark *after = NULL;
    double seconds = 0;
    trivet_status status = trivet_alloc(ctx, &array, TRIVET_U32, LENGTH);
    if (status == TRIVET_OK)
        status = trivet_make_mark(ctx, &before);
    if (status == TRIVET_OK)
        status = trivet_copy(ctx, array, ALL(d->words));
    if (status == TRIVET_OK)
        status = trivet_make_mark(ctx, &after);
    if (status == TRIVET_OK)
        status = trivet_time_between(ctx, &seconds, before, after);
    *wrong += !(seconds > 0);
    trivet_free_mark(before);
    trivet_free_mark(after);
    trivet_free(&array);
    return status;
}

static const known_answer runtime_answers[] = {{"marks", time_a_copy}, {0}};

#define FAMILY_ANSWERS(name) name##_known_answers,
static const known_answer *const answer_lists[] = {FOR_EACH_FAMILY(FAMILY_ANSWERS) runtime_answers};

/* NULL for a program's check, whose number then becomes the program's. */
static const known_answer *answer_at(size_t *number)
{
    for (size_t i = 0; i < COUNT_OF(answer_lists); i++) {
        for (const known_answer *answer = answer_lists[i]; answer->name; answer++, --*number) {
            if (*number == 0)
                return answer;
        }
    }
    return NULL;
}

bool name_check(check *c, size_t number)
{
    c->number = number;
    const known_answer *answer = answer_at(&number);
    if (answer)
        snprintf(c->name, sizeof c->name, "%s", answer->name);
    return answer || trivet_name_program(number, c->name, sizeof c->name);
}

/* A call gives one status for a limit of the device and for a program that its driver spoils. */
static bool is_past_a_limit(const char *reason)
{
    return strstr(reason, "has no f64 arithmetic") || strstr(reason, "this device's limit is");
}

void make_check(check *c, trivet_context *ctx, bool is_device_shared)
{
    static selftest_data data;
    size_t number = c->number;
    size_t wrong = 0;
    const known_answer *answer = answer_at(&number);
    if (answer)
        reset_selftest_data(&data);
    const trivet_status status =
        answer ? answer->check(ctx, &data, &wrong) : trivet_try_program(ctx, number);
    if (status == TRIVET_ERROR_MEMORY && is_device_shared)
        return;
    if (status != TRIVET_OK)
        snprintf(c->reason, sizeof c->reason, "%s", trivet_error());
    else if (wrong > 0)
        snprintf(c->reason, sizeof c->reason,
                 "%zu results are wrong; update the driver, or use another device", wrong);
    const bool is_skipped =
        status == TRIVET_ERROR_UNSUPPORTED && (!answer || is_past_a_limit(c->reason));
    c->result = is_skipped ? SKIPPED : c->reason[0] ? FAILED : PASSED;
}
