#include "config.h"

#include "lib/os/environment.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* The values' text follows them. */
struct trivet_os_variables {
    const char *const *names;
    const char *values[]; /* NULL for one that is not set */
};

trivet_os_variables *trivet_os_copy_variables(const char *const *names)
{
    size_t count = 0;
    size_t room = 0;
    for (; names[count]; count++) {
        const char *value = getenv(names[count]);
        room += value ? strlen(value) + 1 : 0;
    }
    trivet_os_variables *copy = malloc(sizeof *copy + count * sizeof copy->values[0] + room);
    if (!copy)
        return NULL;
    copy->names = names;
    char *text = (char *)&copy->values[count];
    for (size_t i = 0; i < count; i++) {
        const char *value = getenv(names[i]);
        const size_t size = value ? strlen(value) + 1 : 0;
        copy->values[i] = value && size <= room ? memcpy(text, value, size) : NULL;
        text += copy->values[i] ? size : 0;
        room -= copy->values[i] ? size : 0;
    }
    return copy;
}

static bool are_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static void set(const char *name, const char *value)
{
#ifdef _WIN32
    _putenv_s(name, value ? value : "");
#else
    if (value)
        setenv(name, value, 1);
    else
        unsetenv(name);
#endif
}

static void change(const trivet_os_variables *from, const trivet_os_variables *to)
{
    for (size_t i = 0; from && to && to->names[i]; i++) {
        if (!are_equal(from->values[i], to->values[i]))
            set(to->names[i], to->values[i]);
    }
}

void trivet_os_run_with_variables(const trivet_os_variables *old, void (*function)(void *data),
                                  void *data)
{
    trivet_os_variables *now = trivet_os_copy_variables(old->names);
    change(now, old);
    function(data);
    change(old, now);
    free(now);
}
