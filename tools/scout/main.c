/* opencl-scout: lists the OpenCL devices for libtrivet. See lib/opencl/scout.h. */
#include "config.h"

#include "lib/opencl/scout.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* Ends a hung helper even if the application has gone. */
enum {
    OWN_DEADLINE_SECONDS = 30
};

int main(void)
{
    static trivet_opencl_report report = {.abi = TRIVET_BACKEND_ABI};
    alarm(OWN_DEADLINE_SECONDS);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* Drivers may print, and that must not reach the report. */
    FILE *out = fdopen(dup(STDOUT_FILENO), "wb");
    if (!out || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        return EXIT_FAILURE;
    size_t count = 0;
    trivet_opencl_count_devices(&count, &report.why);
    for (; report.count < count; report.count++) {
        trivet_facts *facts = &report.devices[report.count];
        trivet_opencl_describe(report.count, facts, &facts->flaw);
    }
    const bool is_sent = fwrite(&report, sizeof report, 1, out) == 1 && fclose(out) == 0;
    /* Not exit, whose handlers are one more chance for a driver to hang. */
    _exit(is_sent ? EXIT_SUCCESS : EXIT_FAILURE);
}
