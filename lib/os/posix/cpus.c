/* How many CPUs this process may use: the lesser of its affinity and its cgroups' quotas. */
#include "config.h"

#include "lib/base/sizes.h"
#include "lib/os/os.h"
#include "lib/os/posix/affinity.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* The number at this place on the file's first line. No limit is written as "max" or -1. */
static long number_in(const char *root, const char *group, const char *name, int place)
{
    char text[PATH_MAX];
    snprintf(text, sizeof text, "%s%s/%s", root, group, name);
    FILE *file = fopen(text, "re");
    if (!file)
        return 0;
    char *next = fgets(text, sizeof text, file);
    fclose(file);
    long number = 0;
    for (int i = 0; next && i <= place; i++)
        number = strtol(next, &next, 10);
    return number;
}

/* A quota binds every group below it, and in a container only the upper folders may be there. */
static size_t allowed_by_group(char *group, bool is_version_2)
{
    const char *root = is_version_2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu";
    size_t allowed = SIZE_MAX;
    for (char *cut = group + strlen(group); cut; cut = strrchr(group, '/')) {
        *cut = '\0';
        const long quota = number_in(root, group, is_version_2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
        const long period =
            quota > 0 ? number_in(root, group, is_version_2 ? "cpu.max" : "cpu.cfs_period_us",
                                  is_version_2)
                      : 0;
        if (period > 0)
            allowed = trivet_min(allowed, trivet_divide_up((size_t)quota, (size_t)period));
    }
    return allowed;
}

size_t trivet_os_cpu_count(void)
{
    size_t allowed = trivet_os_allowed_by_affinity();
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return allowed;
    /* Each line is NUMBER:CONTROLLERS:GROUP, with no controllers in version 2. */
    for (char line[PATH_MAX / 2]; fgets(line, sizeof line, groups);) {
        line[strcspn(line, "\n")] = '\0';
        char *group = strstr(line, ":/");
        const bool is_version_2 = strncmp(line, "0::", 3) == 0;
        if (group && (is_version_2 || strstr(line, ":cpu,") || strstr(line, ":cpu:") ||
                      strstr(line, ",cpu:")))
            allowed = trivet_min(allowed, allowed_by_group(group + 1, is_version_2));
    }
    fclose(groups);
    return allowed;
}
