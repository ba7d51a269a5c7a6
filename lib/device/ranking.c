#include "lib/device/ranking.h"

#include "lib/base/sizes.h"

#include <stdlib.h>

enum {
    MIN_GROUP = TRIVET_LINE_GROUP / 2,
    MIN_LOCAL_MEMORY = 16 << 10
};

const char *trivet_why_no_gpu(const trivet_entry *entry)
{
    const trivet_facts *facts = &entry->facts;
    if (!facts->is_gpu)
        return "an OpenCL device that is no GPU is used only when asked for by name";
    if (facts->is_simulator)
        return "it is a simulator, which is used only when asked for by name";
    if (facts->can.max_group < MIN_GROUP || facts->can.local_memory < MIN_LOCAL_MEMORY)
        return "it is too small for the built-in kernels, which need groups of 128 items and 16 "
               "KiB "
               "of local memory, so it is used only when asked for by name";
    return NULL;
}

bool trivet_candidate_matches(const trivet_candidate *candidate, const trivet_entry *entry)
{
    if (candidate->backend != entry->backend)
        return false;
    if (candidate->kind == TRIVET_NUMBERED)
        return candidate->number == entry->number;
    return !trivet_why_no_gpu(entry) == (candidate->kind == TRIVET_ANY_GPU) &&
           !trivet_is_hidden(entry);
}

typedef enum standing {
    DISCRETE,
    INTEGRATED,
    DUPLICATE, /* of a card that a better driver drives too */
    UNWANTED
} standing;

typedef struct contender {
    uint64_t power;
    standing standing;
    uint8_t number;
} contender;

static int merit_of(const trivet_abilities *can)
{
    return 4 * can->keeps_denormals + 2 * can->has_f64 + can->rounds_division;
}

static bool is_wanted(const trivet_candidate *candidate, const trivet_entry *entry)
{
    return !entry->facts.flaw.text[0] && trivet_candidate_matches(candidate, entry);
}

/* CUDA lists each card once, and in an order that its user can set. */
static contender judge(const trivet_candidate *candidate, const trivet_backend *backend,
                       size_t count, const trivet_settings *settings, size_t number)
{
    trivet_entry entry;
    trivet_describe_entry(&entry, backend, candidate->backend, number, settings);
    const trivet_abilities *can = &entry.facts.can;
    contender c = {0, is_wanted(candidate, &entry) ? DISCRETE : UNWANTED, (uint8_t)number};
    if (c.standing == UNWANTED || candidate->backend == TRIVET_BACKEND_CUDA)
        return c;
    c.standing = can->shares_memory ? INTEGRATED : DISCRETE;
    c.power = (uint64_t)can->units * can->lanes;
    for (size_t i = 0; i < count; i++) {
        trivet_entry other;
        trivet_describe_entry(&other, backend, candidate->backend, i, settings);
        const int lead = merit_of(&other.facts.can) - merit_of(can);
        if ((lead > 0 || (lead == 0 && i < number)) && is_wanted(candidate, &other) &&
            trivet_is_same_card(&entry.facts, &other.facts))
            c.standing = DUPLICATE;
    }
    return c;
}

static int compare(const void *first, const void *second)
{
    const contender *a = first;
    const contender *b = second;
    if (a->standing != b->standing)
        return a->standing < b->standing ? -1 : 1;
    return a->power != b->power ? (a->power > b->power ? -1 : 1) : a->number - b->number;
}

trivet_ranking trivet_rank_devices(const trivet_candidate *candidate, const trivet_backend *backend,
                                   size_t count, const trivet_settings *settings)
{
    trivet_ranking ranking = {0};
    contender contenders[sizeof ranking.order];
    if (candidate->kind != TRIVET_ANY_GPU || count < 2 ||
        (candidate->backend == TRIVET_BACKEND_CUDA && settings->rank == 0))
        return ranking;
    ranking.count = trivet_min(count, sizeof ranking.order);
    for (size_t i = 0; i < ranking.count; i++)
        contenders[i] = judge(candidate, backend, ranking.count, settings, i);
    qsort(contenders, ranking.count, sizeof *contenders, compare);
    size_t best = 1;
    while (best < ranking.count && contenders[best].standing == contenders[0].standing)
        best++;
    for (size_t i = 0; i < ranking.count; i++)
        ranking.order[i] = contenders[i < best ? (i + settings->rank % best) % best : i].number;
    return ranking;
}
