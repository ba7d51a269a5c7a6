#include "lib/backend/opencl/helper.h"

#include "lib/os/os.h"

#include <stdatomic.h>
#include <string.h>

/* Bundles and packages hold it under this name. */
#define HELPER_PATH "trivet-0/opencl-scout"
#define ADVICE "repair or remove that driver, whose .icd file is usually in /etc/OpenCL/vendors"

enum {
    DEADLINE_SECONDS = 5
};

static trivet_opencl_report report;
static bool has_report; /* else the drivers are listed in this process */
static atomic_bool has_run;

static void update_cache(void)
{
    trivet_reason why = report.why;
    for (size_t i = 0; i < report.count; i++) {
        if (report.devices[i].is_gpu || report.devices[i].flaw.text[0]) {
            trivet_remove_no_gpu();
            return;
        }
        trivet_say(&why,
                   "none of its devices is a GPU, and others are used only when asked for by name");
    }
    trivet_store_no_gpu(&report.inputs, &why);
}

bool trivet_opencl_has_cached_no_gpu(trivet_reason *why)
{
    return !has_run && trivet_load_no_gpu(why);
}

static void run_helper(void)
{
    int signal_number;
    has_run = true;
    const trivet_os_outcome outcome =
        trivet_os_hear_from(HELPER_PATH, &report, sizeof report, DEADLINE_SECONDS, &signal_number);
    has_report = outcome != TRIVET_OS_NOT_STARTED;
    if (outcome == TRIVET_OS_ANSWERED) {
        has_report = report.abi == TRIVET_BACKEND_ABI && report.count <= TRIVET_MAX_OPENCL_DEVICES;
        if (has_report)
            update_cache();
        return;
    }
    report.count = 0;
    if (outcome == TRIVET_OS_TIMED_OUT)
        trivet_say(&report.why, "an OpenCL driver did not answer within %d seconds; " ADVICE,
                   DEADLINE_SECONDS);
    else if (signal_number != 0)
        trivet_say(&report.why, "an OpenCL driver crashed with signal %d while loading; " ADVICE,
                   signal_number);
    else
        trivet_say(&report.why, "an OpenCL driver ended its process while loading; " ADVICE);
}

trivet_status trivet_opencl_helper_count_devices(size_t *count, trivet_reason *why)
{
    static trivet_once once = TRIVET_ONCE_INIT;
    trivet_os_once(&once, run_helper);
    if (!has_report)
        return trivet_opencl_count_devices(count, why);
    *count = report.count;
    return report.count ? TRIVET_OK
                        : TRIVET_EXPLAIN(why, TRIVET_ERROR_NO_DEVICE, "%s", report.why.text);
}

trivet_status trivet_opencl_helper_describe(size_t device, trivet_facts *facts, trivet_reason *why)
{
    if (!has_report || device >= report.count)
        return trivet_opencl_describe(device, facts, why);
    *facts = report.devices[device];
    return facts->flaw.text[0]
               ? TRIVET_EXPLAIN(why, TRIVET_ERROR_UNSUPPORTED, "%s", facts->flaw.text)
               : TRIVET_OK;
}

trivet_status trivet_opencl_helper_get_device(size_t device, trivet_opencl_device *result,
                                              trivet_reason *why)
{
    size_t count;
    trivet_facts here = {0};
    TRIVET_TRY(trivet_opencl_count_devices(&count, why));
    if (device < count)
        TRIVET_TRY(trivet_opencl_describe(device, &here, why));
    if (device >= count || (has_report && device < report.count &&
                            strcmp(here.name, report.devices[device].name) != 0))
        return TRIVET_EXPLAIN(
            why, TRIVET_ERROR_NO_DEVICE,
            "the OpenCL devices changed while they were being listed; start again");
    return trivet_opencl_get_device(device, result, why);
}
