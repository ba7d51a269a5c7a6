#include "tools/trivet/survey.h"

#include "tools/trivet/json.h"

#include <stdio.h>
#include <stdlib.h>

int list_devices(trivet_device_list **list, const request *r)
{
    const trivet_status status = trivet_list_devices(list, &r->options);
    if (status == TRIVET_OK)
        return 0;
    fprintf(stderr, "%s\n", trivet_error());
    return status == TRIVET_ERROR_ARGUMENT ? EXIT_BAD_USAGE : EXIT_FAILURE;
}

bool is_asked_for(const trivet_device *device, const request *r)
{
    return r->options.selector ? device->is_chosen : device->is_usable;
}

/* By its own name, so that no call is left to the CPU. */
static bool visit_device(const trivet_device *device, const request *r, device_visit *visit)
{
    trivet_options options = r->options;
    trivet_context *ctx;
    options.selector = device->selector;
    bool is_well = trivet_open_with(&ctx, &options) == TRIVET_OK;
    if (r->wants_json) {
        print_json_field("selector", device->selector);
        printf(", ");
        print_json_field("name", device->name);
        printf(", ");
    }
    if (is_well)
        is_well = visit(ctx, r);
    else if (r->wants_json)
        print_json_field("error", trivet_error());
    else
        printf("%-10s did not open: %s\n", device->selector, trivet_error());
    trivet_close(ctx);
    return is_well;
}

int survey_devices(const request *r, const char *heading, device_visit *visit)
{
    trivet_device_list *list;
    const int failure = list_devices(&list, r);
    if (failure)
        return failure;
    if (r->wants_json)
        printf("{\n  \"version\": \"%s\",\n  \"devices\": [", trivet_version());
    else
        fputs(heading, stdout);
    size_t visited = 0;
    bool is_well = true;
    for (size_t i = 0; i < trivet_device_count(list); i++) {
        const trivet_device *device = trivet_device_at(list, i);
        if (!is_asked_for(device, r))
            continue;
        if (r->wants_json)
            printf("%s\n    {", visited ? "," : "");
        fflush(stdout);
        is_well &= visit_device(device, r, visit);
        visited++;
        if (r->wants_json)
            putchar('}');
    }
    if (r->wants_json)
        puts("\n  ]\n}");
    trivet_free_devices(list);
    if (visited == 0)
        fputs(NO_DEVICE_MATCHES, stderr);
    return is_well && visited > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
