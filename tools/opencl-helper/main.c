/* opencl-scout: lists the OpenCL devices for libtrivet. See lib/backend/opencl/helper.h. */
#include "config.h"

#include "lib/backend/opencl/helper.h"
#include "lib/os/os.h"
#include "tools/opencl-helper/inputs.h"

#include <stdlib.h>

enum {
    OWN_DEADLINE_SECONDS = 30
};

int main(void)
{
    static trivet_opencl_report report = {.abi = TRIVET_BACKEND_ABI};
    FILE *out = trivet_os_begin_helper(OWN_DEADLINE_SECONDS);
    if (!out)
        return EXIT_FAILURE;
    size_t count = 0;
    trivet_opencl_count_devices(&count, &report.why);
    for (; report.count < count; report.count++) {
        trivet_facts *facts = &report.devices[report.count];
        trivet_opencl_describe(report.count, facts, &facts->flaw);
    }
    if (!trivet_opencl_listing_erred())
        list_inputs(&report.inputs);
    const bool is_sent = fwrite(&report, sizeof report, 1, out) == 1 && fclose(out) == 0;
    trivet_os_end_helper(is_sent ? EXIT_SUCCESS : EXIT_FAILURE);
}
