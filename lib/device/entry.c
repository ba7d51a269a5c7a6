#include "lib/device/entry.h"

#include "lib/base/words.h"

#include <stdlib.h>
#include <string.h>

void trivet_describe_entry(trivet_entry *entry, const trivet_backend *backend, trivet_backend_id id,
                           size_t number, const trivet_settings *settings)
{
    *entry = (trivet_entry){.backend = id, .number = number};
    trivet_facts *facts = &entry->facts;
    backend->describe(number, facts, &facts->flaw);
    if (id == TRIVET_BACKEND_CPU) {
        snprintf(entry->selector, sizeof entry->selector, "cpu");
        snprintf(facts->detail, sizeof facts->detail, "%s", trivet_isa_name(settings->cpu.isa));
        facts->can.units = (uint32_t)settings->cpu.threads;
    } else {
        snprintf(entry->selector, sizeof entry->selector, "%s:%zu", trivet_backend_id_name(id),
                 number);
    }
}

void trivet_publish_entry(trivet_entry *entry, bool is_usable, bool is_chosen)
{
    const trivet_facts *facts = &entry->facts;
    entry->device = (trivet_device){
        .backend = trivet_backend_id_name(entry->backend),
        .selector = entry->selector,
        .name = facts->name,
        .detail = facts->detail,
        .reason = facts->flaw.text,
        .memory = facts->memory,
        .units = facts->can.units,
        .is_gpu = facts->is_gpu,
        .has_f64 = facts->can.has_f64,
        .is_exact = trivet_is_exact(&facts->can),
        .is_usable = is_usable,
        .is_chosen = is_chosen,
        .summary = entry->summary,
    };
}

static bool has_uuid(const trivet_facts *facts)
{
    static const uint8_t unknown[sizeof facts->uuid] = {0};
    return memcmp(facts->uuid, unknown, sizeof unknown) != 0;
}

bool trivet_is_same_card(const trivet_facts *a, const trivet_facts *b)
{
    if (has_uuid(a) && memcmp(a->uuid, b->uuid, sizeof a->uuid) == 0)
        return true;
    /* One driver may show the parts of a card, which share its place. */
    return a->pci_place != 0 && a->pci_place == b->pci_place && strcmp(a->detail, b->detail) != 0;
}

static const trivet_backend *get_cuda(size_t *count)
{
    trivet_reason ignored;
    return trivet_get_backend(TRIVET_BACKEND_CUDA, count, &ignored);
}

int trivet_cuda_twin(const trivet_entry *entry)
{
    size_t count;
    if (entry->backend != TRIVET_BACKEND_OPENCL || !entry->facts.is_nvidia ||
        !has_uuid(&entry->facts))
        return -1;
    const trivet_backend *cuda = get_cuda(&count);
    for (size_t number = 0; cuda && number < count; number++) {
        trivet_facts facts = {0};
        cuda->describe(number, &facts, &facts.flaw);
        if (memcmp(facts.uuid, entry->facts.uuid, sizeof facts.uuid) == 0)
            return (int)number;
    }
    return -1;
}

bool trivet_is_hidden(const trivet_entry *entry)
{
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    if (!visible || entry->backend != TRIVET_BACKEND_OPENCL || !entry->facts.is_nvidia)
        return false;
    size_t count;
    const trivet_word list = trivet_word_of(visible);
    if (list.length == 0 || list.start[0] == '-')
        return true;
    /* Where CUDA cannot say which cards the list means, NVIDIA's OpenCL driver applies it itself.
     */
    return has_uuid(&entry->facts) && get_cuda(&count) && trivet_cuda_twin(entry) < 0;
}
