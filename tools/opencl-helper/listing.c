#include "tools/opencl-helper/listing.h"

#include "lib/backend/opencl/facts.h"
#include "lib/os/fingerprint.h"
#include "lib/os/helper.h"
#include "lib/os/os.h"
#include "tools/opencl-helper/icd_files.h"
#include "tools/opencl-helper/inputs.h"

/* A driver may be rebuilt and keep its version, so its file is part of that. */
static void set_origin(trivet_origin *origin, const char *driver, const trivet_opencl_listing *own,
                       size_t number, bool is_direct)
{
    char path[4096];
    if (trivet_os_path_of_function(path, sizeof path,
                                   (trivet_os_function *)own->cl.clGetPlatformIDs))
        trivet_os_hash_version(&origin->version, path);
    if (is_direct) {
        snprintf(origin->driver, sizeof origin->driver, "%s", driver);
        origin->number = (uint32_t)number;
    }
}

/* Where the loader would bring other drivers with it, the application opens the device's own. */
static void trace_to_driver(trivet_origin *origin, cl_device_id id,
                            const trivet_opencl_drivers *drivers)
{
    for (size_t i = 0; i < drivers->count; i++) {
        const trivet_opencl_listing *own;
        trivet_reason ignored;
        if (trivet_opencl_list(drivers->at[i].library, &own, &ignored) != TRIVET_OK)
            continue;
        for (size_t number = 0; number < own->count; number++) {
            if (own->devices[number].id == id) {
                set_origin(origin, drivers->at[i].library, own, number, drivers->count > 1);
                return;
            }
        }
    }
}

bool send_listing(const char *driver)
{
    static trivet_opencl_drivers drivers = {.abi = TRIVET_BACKEND_ABI};
    static trivet_opencl_report report;
    const trivet_opencl_listing *listing;
    find_drivers(&drivers);
    if (!trivet_os_send(&drivers, sizeof drivers))
        return false;
    trivet_opencl_list(driver, &listing, &report.why);
    for (; report.count < listing->count; report.count++) {
        const trivet_opencl_device *device = &listing->devices[report.count];
        trivet_facts *facts = &report.devices[report.count];
        trivet_opencl_describe(device, facts, &facts->flaw);
        facts->origin.number = report.count;
        if (driver[0])
            set_origin(&facts->origin, driver, listing, report.count, true);
        else
            trace_to_driver(&facts->origin, device->id, &drivers);
    }
    if (!listing->has_erred)
        list_inputs(&report.inputs);
    return trivet_os_send("", 1) && trivet_os_send(&report, sizeof report);
}
