#include "lib/choice.h"

#include "lib/float_mode.h"
#include "lib/words.h"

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
        facts->units = (uint32_t)settings->cpu.threads;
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
        .units = facts->units,
        .is_gpu = facts->is_gpu,
        .has_f64 = facts->has_f64,
        .is_exact = facts->is_exact,
        .is_usable = is_usable,
        .is_chosen = is_chosen,
    };
}

static bool has_uuid(const trivet_facts *facts)
{
    static const uint8_t unknown[sizeof facts->uuid] = {0};
    return memcmp(facts->uuid, unknown, sizeof unknown) != 0;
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

bool trivet_wish_matches(const trivet_wish *wish, const trivet_entry *entry)
{
    if (wish->backend != entry->backend)
        return false;
    if (wish->kind == TRIVET_NUMBERED)
        return wish->number == entry->number;
    return entry->facts.is_gpu == (wish->kind == TRIVET_ANY_GPU) && !trivet_is_hidden(entry);
}

/* Adds a cause to the list of them, once. */
static void note(trivet_reason *causes, const char *subject, const char *cause)
{
    trivet_reason line;
    trivet_say(&line, "\n  %s: %s", subject, cause);
    if (!strstr(causes->text, line.text))
        trivet_say(causes, "%s%s", causes->text, line.text);
}

static bool try_wish(trivet_context **ctx, const trivet_wish *wish, const trivet_settings *settings,
                     trivet_reason *causes)
{
    const char *name = trivet_backend_id_name(wish->backend);
    trivet_reason why;
    size_t count;
    const trivet_backend *backend = trivet_get_backend(wish->backend, &count, &why);
    if (!backend) {
        note(causes, name, why.text);
        return false;
    }
    if (wish->kind == TRIVET_NUMBERED && wish->number >= count) {
        trivet_say(&why, "there is no device %zu; the last is %s:%zu", wish->number, name,
                   count - 1);
        note(causes, name, why.text);
    }
    for (size_t number = 0; number < count; number++) {
        trivet_entry entry;
        trivet_describe_entry(&entry, backend, wish->backend, number, settings);
        if (entry.facts.flaw.text[0]) {
            note(causes, entry.selector, entry.facts.flaw.text);
        } else if (trivet_wish_matches(wish, &entry)) {
            if (trivet_open_entry(ctx, backend, &entry, settings, NULL) == TRIVET_OK)
                return true;
            note(causes, entry.selector, trivet_error());
        } else if (wish->kind == TRIVET_ANY_GPU) {
            note(causes, entry.selector, entry.facts.is_gpu ? TRIVET_HIDDEN : "it is not a GPU");
        }
    }
    return false;
}

static trivet_status choose(trivet_context **ctx, const trivet_options *options)
{
    if (!ctx)
        return TRIVET_REFUSE("ctx is null; pass the address of a trivet_context pointer");
    *ctx = NULL;
    trivet_settings settings;
    TRIVET_TRY(trivet_read_settings(&settings, options, NULL));
    const trivet_reason earlier_failure = *trivet_why();
    trivet_reason causes = {""};
    for (size_t i = 0; i < settings.wish_count; i++) {
        if (try_wish(ctx, &settings.wishes[i], &settings, &causes)) {
            (*ctx)->is_auto = settings.wishes[i].is_auto;
            *trivet_why() = earlier_failure;
            return TRIVET_OK;
        }
    }
    return TRIVET_FAIL(TRIVET_ERROR_NO_DEVICE, "no usable device matches %s:%s", settings.selector,
                       causes.text);
}

trivet_status trivet_open_with(trivet_context **ctx, const trivet_options *options)
{
    /* Threads that a driver starts inherit the mode. */
    const trivet_float_mode mode = trivet_swap_float_mode(TRIVET_DEFAULT_FLOAT_MODE);
    const trivet_status status = choose(ctx, options);
    trivet_swap_float_mode(mode);
    return trivet_report("trivet_open", status);
}

trivet_status trivet_open(trivet_context **ctx, const char *selector)
{
    const trivet_options options = {.size = sizeof options, .selector = selector};
    return trivet_open_with(ctx, &options);
}
