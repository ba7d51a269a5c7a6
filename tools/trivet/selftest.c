#include "kernels/common/selftest.h"
#include "tools/trivet/json.h"
#include "tools/trivet/survey.h"

#include <stdio.h>

#define FAMILY_ANSWERS(name) name##_known_answers,
static const known_answer *const answer_lists[] = {FOR_EACH_FAMILY(FAMILY_ANSWERS)};

static bool check_one(trivet_context *ctx, const known_answer *answer, bool wants_json)
{
    static selftest_data data;
    size_t wrong = 0;
    reset_selftest_data(&data);
    const trivet_status status = answer->check(ctx, &data, &wrong);
    const bool is_skipped = answer->needs_f64 && !trivet_context_device(ctx)->has_f64;
    const bool has_passed = status == TRIVET_OK && wrong == 0;
    const char *result = has_passed ? "passed" : is_skipped ? "skipped" : "failed";
    char miscount[100];
    snprintf(miscount, sizeof miscount,
             "%zu results are wrong; update the driver, or use another device", wrong);
    const char *reason = has_passed ? "" : status == TRIVET_OK ? miscount : trivet_error();
    if (wants_json) {
        printf("{\"name\": \"%s\", \"result\": \"%s\", ", answer->name, result);
        print_json_field("reason", reason);
        putchar('}');
    } else {
        printf("  %-10s %s%s%s\n", answer->name, result, has_passed ? "" : ": ", reason);
        fflush(stdout);
    }
    return has_passed || is_skipped;
}

static bool check_device(trivet_context *ctx, const request *r)
{
    const trivet_device *device = trivet_context_device(ctx);
    bool is_well = true;
    if (r->wants_json)
        printf("\"checks\": [");
    else
        printf("%s: %s\n", device->selector, device->name);
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(answer_lists); i++) {
        for (const known_answer *answer = answer_lists[i]; answer->name; answer++) {
            if (r->wants_json)
                printf("%s\n      ", separator);
            separator = ",";
            is_well &= check_one(ctx, answer, r->wants_json);
        }
    }
    if (r->wants_json)
        printf("], \"passed\": %s", json_bool(is_well));
    return is_well;
}

int run_selftest(const request *r)
{
    const int status = survey_devices(r, "", check_device);
    if (!r->wants_json && status != EXIT_BAD_USAGE)
        puts(status == 0 ? "The self-test passed." : "The self-test FAILED.");
    return status;
}
