#include "tools/trivet/checks.h"

#include "kernels/common/selftest.h"

#include <stdio.h>
#include <trivet/tools.h>

#define FAMILY_ANSWERS(name) name##_known_answers,
static const known_answer *const answer_lists[] = {FOR_EACH_FAMILY(FAMILY_ANSWERS)};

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

void make_check(check *c, trivet_context *ctx)
{
    static selftest_data data;
    size_t number = c->number;
    size_t wrong = 0;
    const known_answer *answer = answer_at(&number);
    if (answer)
        reset_selftest_data(&data);
    const trivet_status status =
        answer ? answer->check(ctx, &data, &wrong) : trivet_try_program(ctx, number);
    if (status != TRIVET_OK)
        snprintf(c->reason, sizeof c->reason, "%s", trivet_error());
    else if (wrong > 0)
        snprintf(c->reason, sizeof c->reason,
                 "%zu results are wrong; update the driver, or use another device", wrong);
    /* If a known answer was refused for a broken program, that program's own check fails. */
    c->result = status == TRIVET_ERROR_UNSUPPORTED ? SKIPPED : c->reason[0] ? FAILED : PASSED;
}
