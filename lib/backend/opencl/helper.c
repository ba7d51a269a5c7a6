#include "lib/backend/opencl/helper.h"

#include "lib/backend/helper_process.h"
#include "lib/backend/opencl/facts.h"
#include "lib/os/os.h"

#include <stdatomic.h>

enum {
    /* After this, one driver may be holding up the rest, so each is also tried by itself. */
    PATIENCE_SECONDS = 1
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

static bool hear_drivers(trivet_os_helper *helper, trivet_opencl_drivers *drivers)
{
    return trivet_os_hear(helper, drivers, sizeof *drivers) && drivers->abi == TRIVET_BACKEND_ABI &&
           drivers->count <= TRIVET_MAX_OPENCL_DRIVERS;
}

static bool has_listed(trivet_os_helper *helper)
{
    return trivet_os_hear(helper, &(char){0}, 1);
}

static bool hear_report(trivet_os_helper *helper, trivet_opencl_report *heard)
{
    return trivet_os_hear(helper, heard, sizeof *heard) &&
           heard->count <= TRIVET_MAX_OPENCL_DEVICES;
}

/* The file is "" if it is not known which driver failed. */
static void explain_end(trivet_reason *why, const trivet_os_helper *helper, const char *icd_file,
                        uint32_t seconds)
{
    trivet_reason end;
    trivet_describe_end(&end, helper, seconds);
    trivet_say(why, "%s%s %s", icd_file[0] ? "the OpenCL driver of " : "an OpenCL driver", icd_file,
               end.text);
    if (helper->outcome == TRIVET_OS_TIMED_OUT)
        trivet_say(why, "%s; if it is only slow to start, set %s to more seconds", why->text,
                   trivet_timeout_variable(TRIVET_LIST_DEVICES));
    else if (helper->outcome == TRIVET_OS_DIED && !helper->was_killed)
        trivet_say(why,
                   "%s while loading; unless a limit on this process caused that, repair or "
                   "remove the driver",
                   why->text);
}

static void add_device(const trivet_facts *facts)
{
    if (report.count < TRIVET_MAX_OPENCL_DEVICES)
        report.devices[report.count++] = *facts;
}

/* A driver that fails stands in the list, after the others, as one device with a flaw. */
static void gather_separately(trivet_os_helper *helpers, const trivet_opencl_drivers *drivers,
                              uint32_t seconds)
{
    static trivet_opencl_drivers again;
    static trivet_opencl_report part;
    report.count = 0;
    trivet_say(&report.why, TRIVET_OPENCL_NO_DEVICE);
    for (size_t i = 0; i < drivers->count; i++) {
        const bool is_heard = hear_drivers(&helpers[i], &again) && has_listed(&helpers[i]) &&
                              hear_report(&helpers[i], &part);
        for (size_t j = 0; is_heard && j < part.count; j++)
            add_device(&part.devices[j]);
        trivet_os_stop_helper(&helpers[i]);
    }
    for (size_t i = 0; i < drivers->count; i++) {
        trivet_facts broken = {0};
        if (helpers[i].outcome == TRIVET_OS_WELL)
            continue;
        explain_end(&broken.flaw, &helpers[i], drivers->at[i].icd_file, seconds);
        add_device(&broken);
    }
}

static bool has_listed_soon(trivet_os_helper *helper)
{
    const uint64_t deadline = helper->deadline;
    const uint64_t soon = trivet_deadline_in(PATIENCE_SECONDS);
    helper->deadline = soon < deadline ? soon : deadline;
    const bool is_done = has_listed(helper);
    if (helper->outcome == TRIVET_OS_TIMED_OUT)
        helper->outcome = TRIVET_OS_WELL;
    helper->deadline = deadline;
    return is_done;
}

static void list_among(trivet_os_helper *all, const trivet_opencl_drivers *drivers,
                       uint32_t seconds)
{
    trivet_os_helper each[TRIVET_MAX_OPENCL_DRIVERS];
    const bool is_prompt = has_listed_soon(all);
    const size_t separate = !is_prompt && drivers->count > 1 ? drivers->count : 0;
    for (size_t i = 0; i < separate; i++)
        each[i] = trivet_send_helper(TRIVET_LIST_DEVICES, drivers->at[i].library, seconds);
    const bool is_heard = (is_prompt || has_listed(all)) && hear_report(all, &report);
    trivet_os_stop_helper(all);
    if (is_heard) {
        update_cache();
        for (size_t i = 0; i < separate; i++) {
            each[i].outcome = TRIVET_OS_TIMED_OUT;
            trivet_os_stop_helper(&each[i]);
        }
    } else if (separate) {
        gather_separately(each, drivers, seconds);
    } else {
        report.count = 0;
        explain_end(&report.why, all, drivers->count == 1 ? drivers->at[0].icd_file : "", seconds);
    }
}

static void run_helper(void)
{
    static trivet_opencl_drivers drivers;
    uint32_t seconds;
    has_run = true;
    trivet_read_timeout(TRIVET_LIST_DEVICES, &seconds, &report.why);
    trivet_os_helper helper = trivet_send_helper(TRIVET_LIST_DEVICES, "", seconds);
    has_report = hear_drivers(&helper, &drivers);
    if (has_report) {
        list_among(&helper, &drivers, seconds);
        return;
    }
    trivet_os_stop_helper(&helper);
    /* With no helper, or one of another release, there is nothing for it but to trust them. */
    has_report = helper.outcome != TRIVET_OS_ABSENT && helper.outcome != TRIVET_OS_WELL;
    explain_end(&report.why, &helper, "", seconds);
}

trivet_status trivet_opencl_helper_count_devices(size_t *count, trivet_reason *why)
{
    static trivet_once once = TRIVET_ONCE_INIT;
    const trivet_opencl_listing *here;
    trivet_os_once(&once, run_helper);
    if (!has_report)
        TRIVET_TRY(trivet_opencl_list("", &here, why));
    *count = has_report ? report.count : here->count;
    return *count ? TRIVET_OK : TRIVET_EXPLAIN(why, TRIVET_ERROR_NO_DEVICE, "%s", report.why.text);
}

trivet_status trivet_opencl_helper_describe(size_t device, trivet_facts *facts, trivet_reason *why)
{
    if (!has_report || device >= report.count) {
        const trivet_opencl_listing *here;
        TRIVET_TRY(trivet_opencl_list("", &here, why));
        facts->origin.number = (uint32_t)device;
        return trivet_opencl_describe(&here->devices[device], facts, why);
    }
    *facts = report.devices[device];
    return facts->flaw.text[0]
               ? TRIVET_EXPLAIN(why, TRIVET_ERROR_UNSUPPORTED, "%s", facts->flaw.text)
               : TRIVET_OK;
}
