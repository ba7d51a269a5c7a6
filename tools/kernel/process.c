#include "process.h"

#include "system.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *folder;
static list files;

static void remove_folder(void)
{
    for (size_t i = 0; i < files.count; i++)
        remove(files.items[i]);
    rmdir(folder);
}

const char *temporary_path(const char *name)
{
    if (!folder) {
        folder = make_temporary_folder();
        atexit(remove_folder);
    }
    const char *path = format("%s/%s", folder, name);
    append(&files, path);
    return path;
}

const char *find_program(const char *name)
{
    if (base_name(name) != name)
        return program_at(name);
    const char *variable = getenv("PATH");
    const list folders = split(variable ? variable : "", PATH_SEPARATOR);
    const char *found = NULL;
    for (size_t i = 0; i < folders.count && !found; i++)
        found = program_at(format("%s/%s", (const char *)folders.items[i], name));
    return found;
}

bool run(list command)
{
    return run_into(command, NULL, NULL);
}

list lines_from(list command)
{
    const char *output = temporary_path("output");
    return run_into(command, output, NULL) ? split(read_file(output).bytes, "\r\n") : (list){0};
}
