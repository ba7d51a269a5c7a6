#include "lib/backend/helper_process.h"

#include "lib/backend/backend.h"
#include "lib/base/words.h"
#include "lib/os/os.h"

#include <stdlib.h>

/* Bundles and packages hold it under this name. */
#define HELPER_PATH "trivet-0/opencl-scout"

enum {
    MAX_SECONDS = 86400,
    /* The helper's own limit is only for when the application has gone. */
    GRACE_SECONDS = 25
};

static const struct {
    const char *variable;
    uint32_t seconds;
} timeouts[] = {[TRIVET_LIST_DEVICES] = {"TRIVET_LIST_TIMEOUT", 5},
                [TRIVET_BUILD_PROGRAM] = {"TRIVET_BUILD_TIMEOUT", 60}};

const char *trivet_timeout_variable(trivet_errand errand)
{
    return timeouts[errand].variable;
}

trivet_status trivet_read_seconds(const char *variable, uint32_t *seconds, trivet_reason *why)
{
    const trivet_word word = trivet_word_of(getenv(variable));
    size_t given;
    if (word.length == 0)
        return TRIVET_OK;
    if (!trivet_word_number(word, MAX_SECONDS, &given))
        return TRIVET_EXPLAIN(why, TRIVET_ERROR_ARGUMENT,
                              "%s \"%.*s\" is not valid; use a whole number of seconds up to %d, "
                              "or 0 for no limit",
                              variable, (int)word.length, word.start, MAX_SECONDS);
    *seconds = (uint32_t)given;
    return TRIVET_OK;
}

trivet_status trivet_read_timeout(trivet_errand errand, uint32_t *seconds, trivet_reason *why)
{
    *seconds = timeouts[errand].seconds;
    return trivet_read_seconds(timeouts[errand].variable, seconds, why);
}

uint64_t trivet_deadline_in(uint32_t seconds)
{
    return seconds ? trivet_os_nanoseconds() + seconds * UINT64_C(1000000000) : UINT64_MAX;
}

trivet_os_helper trivet_send_helper(trivet_errand errand, const char *path, uint32_t seconds)
{
    trivet_request request = {TRIVET_BACKEND_ABI, errand, seconds ? seconds + GRACE_SECONDS : 0};
    snprintf(request.path, sizeof request.path, "%s", path);
    trivet_os_helper helper = trivet_os_start_helper(HELPER_PATH);
    helper.deadline = trivet_deadline_in(seconds);
    trivet_os_tell(&helper, &request, sizeof request);
    return helper;
}

void trivet_describe_end(trivet_reason *why, const trivet_os_helper *helper, uint32_t seconds)
{
    if (helper->outcome == TRIVET_OS_NO_ROOM)
        trivet_say(why, "could not be tried, since a limit on processes, files or memory keeps "
                        "Trivet's helper from starting");
    else if (helper->outcome == TRIVET_OS_TIMED_OUT)
        trivet_say(why, "did not answer within %u second%s", seconds, seconds == 1 ? "" : "s");
    else if (helper->signal_number != 0)
        trivet_say(why, "%s signal %d", helper->was_killed ? "was stopped by" : "crashed with",
                   helper->signal_number);
    else
        trivet_say(why, "ended its process");
}
