#include "config.h"

#include "tools/opencl-helper/icd_files.h"

#ifdef __linux__

#include "lib/base/words.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

static void add_driver(trivet_opencl_drivers *drivers, const char *origin, trivet_word library)
{
    if (drivers->count == TRIVET_MAX_OPENCL_DRIVERS || library.length == 0 ||
        library.length >= sizeof drivers->at->library)
        return;
    char name[sizeof drivers->at->library] = "";
    memcpy(name, library.start, library.length);
    for (size_t i = 0; i < drivers->count; i++) {
        if (strcmp(drivers->at[i].library, name) == 0)
            return;
    }
    memcpy(drivers->at[drivers->count].library, name, sizeof name);
    snprintf(drivers->at[drivers->count++].icd_file, sizeof drivers->at->icd_file, "%.255s",
             origin);
}

static void add_file(trivet_opencl_drivers *drivers, const char *path)
{
    char line[1024];
    FILE *file = fopen(path, "r");
    if (!file)
        return;
    if (fgets(line, sizeof line, file))
        add_driver(drivers, path, trivet_word_of(line));
    fclose(file);
}

static bool is_icd_file(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, ".icd") == 0;
}

static bool add_folder(trivet_opencl_drivers *drivers, const char *folder)
{
    struct dirent **entries;
    const int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s", folder, entries[i]->d_name);
        if (is_icd_file(path))
            add_file(drivers, path);
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
    return count >= 0;
}

static const char *setting(const char *variable)
{
    const char *value = getenv(variable);
    return value && value[0] ? value : NULL;
}

/* The variables are those of Khronos's loader and of ocl-icd. */
void find_drivers(trivet_opencl_drivers *drivers)
{
    const char *vendors = setting("OCL_ICD_VENDORS");
    const char *usual = setting("OPENCL_VENDOR_PATH");
    for (trivet_word rest = trivet_word_of(setting("OCL_ICD_FILENAMES")); rest.length > 0;)
        add_driver(drivers, "OCL_ICD_FILENAMES", trivet_next_word(&rest, ':'));
    if (add_folder(drivers, vendors ? vendors : usual ? usual : "/etc/OpenCL/vendors") || !vendors)
        return;
    if (is_icd_file(vendors))
        add_file(drivers, vendors);
    else
        add_driver(drivers, "OCL_ICD_VENDORS", trivet_word_of(vendors));
}

#else

void find_drivers(trivet_opencl_drivers *drivers)
{
    (void)drivers;
}

#endif
