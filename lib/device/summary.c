#include "lib/device/summary.h"

enum {
    /* What the largest built-in kernels take. */
    FULL_GROUP = 256,
    FULL_LOCAL_MEMORY = 32 << 10
};

static const char *fate_of_inexact_calls(const trivet_settings *settings, bool is_auto)
{
    if (settings->requires_exact)
        return "run on the CPU";
    if (is_auto && !settings->prefers_device)
        return "run on the CPU with host arrays, and may get other bits here with device arrays";
    return "may get other bits than on the CPU";
}

void trivet_summarise(trivet_entry *entry, const trivet_settings *settings, bool is_auto)
{
    const trivet_abilities *can = &entry->facts.can;
    const char *fate = is_auto ? "run on the CPU" : "are refused";
    trivet_reason text;
    if (entry->backend == TRIVET_BACKEND_CPU) {
        snprintf(entry->summary, sizeof entry->summary, "Every call runs on the CPU.");
        return;
    }
    if (is_auto && !settings->prefers_device)
        trivet_say(&text,
                   "Calls on device arrays run here, and those on host arrays wherever is quicker");
    else
        trivet_say(&text, "Calls run here");
    if (!can->has_f64)
        trivet_say(&text, "%s; f64 calls %s", text.text, fate);
    if (!can->has_wide_atomics)
        trivet_say(&text, "%s; your kernels with 64-bit atomics %s", text.text, fate);
    if (can->max_group < FULL_GROUP || can->local_memory < FULL_LOCAL_MEMORY)
        trivet_say(&text, "%s; calls that need larger groups or more local memory %s", text.text,
                   fate);
    if (!trivet_is_exact(can))
        trivet_say(&text, "%s; %s %s", text.text,
                   can->keeps_denormals ? "your own kernels that divide floats with \"/\""
                                        : "calls that compute in f32",
                   fate_of_inexact_calls(settings, is_auto));
    snprintf(entry->summary, sizeof entry->summary, "%.390s.", text.text);
}
