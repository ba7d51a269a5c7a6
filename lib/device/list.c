/* Every device, with the reason that each one but the chosen was passed over. */
#include "lib/device/choice.h"
#include "lib/device/loss.h"
#include "lib/device/open.h"
#include "lib/device/ranking.h"
#include "lib/device/summary.h"
#include "lib/os/caller.h"

#include <stdlib.h>

struct trivet_device_list {
    size_t count;
    trivet_entry *entries;
};

static bool is_usable(const trivet_entry *entry)
{
    return entry->facts.flaw.text[0] == '\0';
}

/* The place of the first candidate that the entry meets, or the number of candidates. */
static size_t place_of(const trivet_entry *entry, const trivet_settings *settings)
{
    size_t place = 0;
    while (place < settings->candidate_count &&
           !trivet_candidate_matches(&settings->candidates[place], entry))
        place++;
    return place;
}

/* Only opening a device shows that it can be used. One that no candidate asks for is left alone, so
   that listing does not bring its driver into the process. */
static void try_entry(trivet_entry *entry, const trivet_backend *backend,
                      const trivet_settings *settings)
{
    trivet_context *ctx;
    const size_t place = place_of(entry, settings);
    if (place == settings->candidate_count)
        return;
    if (settings->candidates[place].is_auto && trivet_was_lost(entry))
        trivet_say(&entry->facts.flaw, TRIVET_WAS_LOST);
    else if (trivet_open_entry(&ctx, backend, entry, settings, NULL) == TRIVET_OK)
        trivet_close_entry(ctx);
    else
        entry->facts.flaw = *trivet_why();
}

static trivet_status add_backend(trivet_device_list *list, trivet_backend_id id,
                                 const trivet_settings *settings)
{
    trivet_entry absent = {.backend = id};
    size_t count = 0;
    const trivet_backend *backend = trivet_get_backend(id, &count, &absent.facts.flaw);
    trivet_entry *entries =
        realloc(list->entries, (list->count + (backend ? count : 1)) * sizeof *entries);
    if (!entries)
        return TRIVET_OUT_OF_MEMORY();
    list->entries = entries;
    if (!backend) {
        snprintf(absent.selector, sizeof absent.selector, "%s", trivet_backend_id_name(id));
        entries[list->count++] = absent;
        return TRIVET_OK;
    }
    for (size_t number = 0; number < count; number++) {
        trivet_entry *entry = &entries[list->count++];
        trivet_describe_entry(entry, backend, id, number, settings);
        if (is_usable(entry))
            try_entry(entry, backend, settings);
    }
    return TRIVET_OK;
}

/* As trivet_open goes through a candidate's devices. */
static const trivet_entry *entry_for(const trivet_device_list *list,
                                     const trivet_candidate *candidate,
                                     const trivet_settings *settings)
{
    size_t count;
    trivet_reason ignored;
    const trivet_backend *backend = trivet_get_backend(candidate->backend, &count, &ignored);
    if (!backend)
        return NULL;
    const trivet_ranking ranking = trivet_rank_devices(candidate, backend, count, settings);
    for (size_t step = 0; step < count; step++) {
        for (size_t i = 0; i < list->count; i++) {
            const trivet_entry *entry = &list->entries[i];
            if (entry->number == trivet_ranked_at(&ranking, step) && is_usable(entry) &&
                trivet_candidate_matches(candidate, entry))
                return entry;
        }
    }
    return NULL;
}

static void explain_choice(trivet_device_list *list, const trivet_settings *settings)
{
    const trivet_entry *chosen = NULL;
    size_t best = 0;
    while (best < settings->candidate_count &&
           !(chosen = entry_for(list, &settings->candidates[best], settings)))
        best++;
    for (size_t i = 0; i < list->count; i++) {
        trivet_entry *entry = &list->entries[i];
        trivet_reason *why = &entry->facts.flaw;
        trivet_publish_entry(entry, is_usable(entry), entry == chosen);
        if (entry == chosen)
            trivet_summarise(entry, settings, settings->candidates[best].is_auto);
        if (!is_usable(entry) || entry == chosen)
            continue;
        const int twin = trivet_cuda_twin(entry);
        if (trivet_is_hidden(entry))
            trivet_say(why, TRIVET_HIDDEN);
        else if (chosen && twin >= 0 && place_of(entry, settings) < settings->candidate_count)
            trivet_say(why, "it is the same card as cuda:%d, and %s comes first", twin,
                       chosen->selector);
        else if (chosen && trivet_is_same_card(&entry->facts, &chosen->facts) &&
                 place_of(entry, settings) == best)
            trivet_say(why, "it is the same card as %s", chosen->selector);
        else if (chosen && place_of(entry, settings) == best && entry->facts.can.shares_memory &&
                 !chosen->facts.can.shares_memory)
            trivet_say(why, "it is an integrated GPU, and %s has memory of its own",
                       chosen->selector);
        else if (chosen && place_of(entry, settings) == best && settings->rank > 0)
            trivet_say(why, "%s falls to local rank %zu", chosen->selector, settings->rank);
        else if (chosen && place_of(entry, settings) < settings->candidate_count)
            trivet_say(why, "%s comes first", chosen->selector);
        else if (chosen && settings->candidates[best].is_auto && trivet_why_no_gpu(entry))
            trivet_say(why, "%s", trivet_why_no_gpu(entry));
        else
            trivet_say(why, "%s does not ask for it", settings->selector);
    }
}

static trivet_status list_devices(trivet_device_list **list, const trivet_options *options)
{
    if (!list)
        return TRIVET_REFUSE("list is null; pass the address of a trivet_device_list pointer");
    *list = NULL;
    trivet_settings settings;
    TRIVET_TRY(trivet_read_settings(&settings, options, NULL));
    trivet_device_list *made = calloc(1, sizeof *made);
    if (!made)
        return TRIVET_OUT_OF_MEMORY();
    const trivet_reason earlier_failure = *trivet_why();
    for (trivet_backend_id id = 0; id < TRIVET_BACKEND_COUNT; id++) {
        const trivet_status status = add_backend(made, id, &settings);
        if (status != TRIVET_OK) {
            trivet_free_devices(made);
            return status;
        }
    }
    *trivet_why() = earlier_failure;
    explain_choice(made, &settings);
    *list = made;
    return TRIVET_OK;
}

trivet_status trivet_list_devices(trivet_device_list **list, const trivet_options *options)
{
    const trivet_caller caller = trivet_enter();
    const trivet_status status = list_devices(list, options);
    trivet_leave(caller);
    return trivet_report(__func__, status);
}

size_t trivet_device_count(const trivet_device_list *list)
{
    return list ? list->count : 0;
}

const trivet_device *trivet_device_at(const trivet_device_list *list, size_t index)
{
    return index < trivet_device_count(list) ? &list->entries[index].device : NULL;
}

void trivet_free_devices(trivet_device_list *list)
{
    if (list)
        free(list->entries);
    free(list);
}
