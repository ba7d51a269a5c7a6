#include "lib/device/choice.h"

#include "lib/device/loss.h"
#include "lib/device/open.h"
#include "lib/device/ranking.h"

#include <string.h>

typedef struct search {
    const trivet_settings *settings;
    trivet_reason causes;
    trivet_context *found;
} search;

/* Adds a cause to the list of them, once. */
static void note(search *s, const char *subject, const char *cause)
{
    trivet_reason line;
    trivet_say(&line, "\n  %s: %s", subject, cause);
    if (strstr(s->causes.text, line.text))
        return;
    trivet_say(&s->causes, "%s%s", s->causes.text, line.text);
    TRIVET_LOG(&s->settings->log, TRIVET_LOG_EVENTS, "%s is passed over: %s", subject, cause);
}

/* Why the candidate is not tried on the device; "" if there is nothing to say; NULL if it is tried.
 */
static const char *objection_to(const trivet_entry *entry, const trivet_candidate *candidate)
{
    if (entry->facts.flaw.text[0])
        return entry->facts.flaw.text;
    if (trivet_candidate_matches(candidate, entry))
        return candidate->is_auto && trivet_was_lost(entry) ? TRIVET_WAS_LOST : NULL;
    if (candidate->kind != TRIVET_ANY_GPU || (trivet_why_no_gpu(entry) && candidate->takes_others))
        return "";
    return trivet_why_no_gpu(entry) ? trivet_why_no_gpu(entry) : TRIVET_HIDDEN;
}

/* Fails only if the host is out of memory, since no other device would fare better. */
static trivet_status try_candidate(search *s, const trivet_candidate *candidate)
{
    const char *name = trivet_backend_id_name(candidate->backend);
    trivet_reason why;
    size_t count;
    const trivet_backend *backend =
        candidate->is_auto && trivet_surely_has_no_gpu(candidate->backend, &why)
            ? NULL
            : trivet_get_backend(candidate->backend, &count, &why);
    if (!backend) {
        note(s, name, why.text);
        return TRIVET_OK;
    }
    if (candidate->kind == TRIVET_NUMBERED && candidate->number >= count) {
        trivet_say(&why, "there is no device %zu; the last is %s:%zu", candidate->number, name,
                   count - 1);
        note(s, name, why.text);
    }
    const trivet_ranking ranking = trivet_rank_devices(candidate, backend, count, s->settings);
    for (size_t step = 0; step < count; step++) {
        trivet_entry entry;
        trivet_describe_entry(&entry, backend, candidate->backend, trivet_ranked_at(&ranking, step),
                              s->settings);
        const char *objection = objection_to(&entry, candidate);
        if (!objection) {
            const trivet_status status =
                trivet_open_entry(&s->found, backend, &entry, s->settings, NULL);
            if (status == TRIVET_OK || candidate->backend == TRIVET_BACKEND_CPU)
                return status;
            objection = trivet_error();
        }
        if (objection[0])
            note(s, entry.selector, objection);
    }
    return TRIVET_OK;
}

trivet_status trivet_choose_device(trivet_context **ctx, bool *is_auto,
                                   const trivet_settings *settings, size_t first, size_t end)
{
    search s = {settings};
    *ctx = NULL;
    for (size_t i = first; i < end && !s.found; i++) {
        *is_auto = settings->candidates[i].is_auto;
        TRIVET_TRY(try_candidate(&s, &settings->candidates[i]));
    }
    if (!s.found)
        return TRIVET_FAIL(TRIVET_ERROR_NO_DEVICE, "no usable device matches %s:%s",
                           settings->selector, s.causes.text);
    const trivet_device *device = &s.found->entry.device;
    TRIVET_LOG(&settings->log, TRIVET_LOG_EVENTS, "%s is chosen for %s: %s (%s)", device->selector,
               settings->selector, device->name, device->detail);
    *ctx = s.found;
    return TRIVET_OK;
}
