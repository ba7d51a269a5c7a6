#include "tools/trivet/json.h"
#include "tools/trivet/survey.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void print_for_people(const trivet_device *d)
{
    printf("%c %-10s", d->is_chosen ? '*' : ' ', d->selector);
    if (d->name[0])
        printf("%s\n%12s%s; %" PRIu32 " units, %.1f GiB%s%s\n%12s", d->name, "", d->detail,
               d->units, (double)d->memory / (1 << 30), d->has_f64 ? "" : ", no f64",
               d->is_exact ? "" : ", inexact floats", "");
    if (d->is_chosen)
        printf("chosen\n%12s%s\n", "", d->summary);
    else
        printf("%s: %s\n", d->is_usable ? "passed over" : "not usable", d->reason);
}

static void print_json(const trivet_device *d)
{
    const char *const texts[][2] = {{"selector", d->selector}, {"backend", d->backend},
                                    {"name", d->name},         {"detail", d->detail},
                                    {"reason", d->reason},     {"summary", d->summary}};
    printf("    {");
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        print_json_field(texts[i][0], texts[i][1]);
        printf(", ");
    }
    printf("\"memory\": %" PRIu64 ", \"units\": %" PRIu32 ", \"gpu\": %s, \"f64\": %s, "
           "\"exact\": %s, \"usable\": %s, \"chosen\": %s}",
           d->memory, d->units, json_bool(d->is_gpu), json_bool(d->has_f64), json_bool(d->is_exact),
           json_bool(d->is_usable), json_bool(d->is_chosen));
}

int show_devices(const request *r)
{
    trivet_device_list *list;
    const int failure = list_devices(&list, r);
    if (failure)
        return failure;
    const size_t count = trivet_device_count(list);
    bool has_chosen = false;
    if (r->wants_json)
        printf("{\n  \"version\": \"%s\",\n  \"devices\": [\n", trivet_version());
    for (size_t i = 0; i < count; i++) {
        const trivet_device *device = trivet_device_at(list, i);
        has_chosen |= device->is_chosen;
        if (r->wants_json) {
            print_json(device);
            puts(i + 1 < count ? "," : "\n  ]\n}");
        } else {
            print_for_people(device);
        }
    }
    trivet_free_devices(list);
    if (!has_chosen)
        fputs("trivet: no usable device matches the selector\n", stderr);
    return has_chosen ? EXIT_SUCCESS : EXIT_FAILURE;
}
