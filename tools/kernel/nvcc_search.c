#include "nvcc_search.h"

#include "cl.h"
#include "process.h"
#include "system.h"
#include "tokens.h"

#include <stdlib.h>
#include <string.h>

enum {
    FAMILIES = 100,
    ARCHITECTURES_IN_FAMILY = 10
};

static const struct {
    const char *variable;
    const char *rest;
} places[] = {
    {"NVCC", ""},
    {"CUDACXX", ""},
    {"CUDA_PATH", "/bin/nvcc"},
    {"CUDA_HOME", "/bin/nvcc"},
    {"CONDA_PREFIX", "/Library/bin/nvcc"},
};

static bool names_host_compiler(const list *flags)
{
    for (size_t i = 0; i < flags->count; i++) {
        if (starts_with(flags->items[i], "-ccbin") ||
            starts_with(flags->items[i], "--compiler-bindir"))
            return true;
    }
    return getenv("NVCC_CCBIN") != NULL;
}

list nvcc_command(const compilers *c, const char *nvcc, list c_compiler)
{
    const char *cl = cl_in(c_compiler);
    list command = {0};
    append(&command, nvcc);
    if (cl && base_name(cl) != cl && !names_host_compiler(&c->nvcc_flags))
        append(&command, format("-ccbin=%s", cl));
    return command;
}

/* cmd keeps the quotes of set NAME="VALUE" in the value. */
static list candidates(const compilers *c)
{
    list found = {0};
    if (c->given[FOR_CUDA]) {
        append(&found, c->given[FOR_CUDA]);
        return found;
    }
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *value = getenv(places[i].variable);
        const list parts = split(value ? value : "", "\"");
        if (parts.count > 0)
            append(&found, format("%s%s", (const char *)parts.items[0], places[i].rest));
    }
    append(&found, "nvcc");
    return found;
}

/* nvcc needs Microsoft's compiler even for device code, and refuses versions that it does not know.
   Returns what it said against a trial, or NULL. */
static const char *objection_of(const compilers *c, list nvcc)
{
    const char *input = temporary_path("trial.cu");
    const char *log = temporary_path("trial.log");
    const char *const flags[] = {"-ptx", "-Wno-deprecated-gpu-targets", "-o",
                                 temporary_path("trial.ptx"), input};
    text trial = {0};
    put(&trial, "#if __CUDACC_VER_MAJOR__ < 12\n#error CUDA 12.0 or later is needed\n#endif\n"
                "__global__ void trial(void) {}\n");
    write_file(input, &trial);
    list command = copy_of(nvcc);
    append_all(&command, (const char *const *)c->nvcc_flags.items, c->nvcc_flags.count);
    append_all(&command, flags, COUNT_OF(flags));
    return run_into(command, log, log) ? NULL : read_file(log).bytes;
}

/* Code for X.0 runs on every X.y. */
static const char *architectures_of(const char *nvcc, bool is_ptx_alone)
{
    list command = {0};
    append(&command, nvcc);
    append(&command, "--list-gpu-code");
    const list lines = lines_from(command);
    text chosen = {0};
    for (unsigned family = 0; family < FAMILIES; family++) {
        for (unsigned minor = 0; minor < ARCHITECTURES_IN_FAMILY; minor++) {
            const char *name = format("sm_%u%u", family, minor);
            if (!has_string(&lines, name))
                continue;
            if (is_ptx_alone)
                return format("%s-ptx", name);
            put(&chosen, "%s ", name);
            break;
        }
    }
    return chosen.bytes;
}

list search_without_shell(const compilers *c, list c_compiler, bool is_ptx_alone)
{
    const list names = candidates(c);
    list tried = {0};
    list answer = {0};
    for (size_t i = 0; i < names.count && answer.count == 0; i++) {
        const char *nvcc = find_program(names.items[i]);
        if (!nvcc || has_string(&tried, real_path_of(nvcc)))
            continue;
        append(&tried, real_path_of(nvcc));
        const list command = nvcc_command(c, nvcc, c_compiler);
        const char *objection = objection_of(c, command);
        const char *architectures = objection ? NULL : architectures_of(nvcc, is_ptx_alone);
        if (architectures) {
            append(&answer, architectures);
            append_all(&answer, (const char *const *)command.items, command.count);
        } else {
            fprintf(stderr, "trivet-kernel: note: %s cannot be used:\n%s", nvcc,
                    objection ? objection : "it lists no GPU architecture\n");
        }
    }
    return answer;
}
