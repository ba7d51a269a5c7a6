#include "nvcc.h"

#include "emit.h"
#include "messages.h"
#include "nvcc_search.h"
#include "process.h"
#include "system.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static list architectures_in(const char *names)
{
    return split(names, ",; \t\r\n");
}

/* Whether the list depends on the toolkit or the machine, which only trivet-probe looks at. */
static bool needs_probe(const char *names)
{
    const list words = architectures_in(names);
    for (size_t i = 0; i < words.count; i++) {
        if (strcasecmp(words.items[i], "present") == 0 || strcasecmp(words.items[i], "ptx") == 0)
            return true;
    }
    return false;
}

/* For most sources one front-end pass, for the oldest GPU, serves them all. Its PTX serves future
   ones. The language uses nothing that needs a suffix, so 90a is taken as 90. */
static void add_architectures(list *command, const char *names, bool is_per_architecture)
{
    const list words = architectures_in(names);
    list numbers = {0};
    text codes = {0};
    unsigned long oldest = ULONG_MAX;
    for (size_t i = 0; i < words.count; i++) {
        const char *digits = (const char *)words.items[i] + strspn(words.items[i], "smSM_");
        char *end;
        const unsigned long number = strtoul(digits, &end, 10);
        const bool is_ptx_alone = strcasecmp(end, "-ptx") == 0;
        if (!isdigit((unsigned char)*digits) || (!is_ptx_alone && end[strspn(end, "afAF")]))
            die("the CUDA architectures \"%s\" are not a list of numbers such as 80,90, "
                "nor present or ptx",
                names);
        oldest = number < oldest ? number : oldest;
        if (is_ptx_alone || has_string(&numbers, format("%lu", number)))
            continue;
        put(&codes, "sm_%lu,", number);
        append(&numbers, format("%lu", number));
    }
    if (words.count == 0)
        die("the list of CUDA architectures is empty; give one such as --cuda-archs=80,90");
    if (is_per_architecture) {
        for (size_t i = 0; i < numbers.count; i++)
            append(command, format("-gencode=arch=compute_%s,code=sm_%s",
                                   (const char *)numbers.items[i], (const char *)numbers.items[i]));
        append(command, format("-gencode=arch=compute_%lu,code=compute_%lu", oldest, oldest));
        return;
    }
    append(command, format("-arch=compute_%lu", oldest));
    put(&codes, "compute_%lu", oldest);
    append(command, format("-code=%s", codes.bytes));
}

static const char *find_probe(const char *own_name)
{
    const char *self = find_program(own_name);
    const char *beside = NULL;
    if (self) {
        self = real_path_of(self);
        beside = find_program(format("%.*strivet-probe", (int)(base_name(self) - self), self));
    }
    return beside ? beside : find_program("trivet-probe");
}

/* The architectures, nvcc, and then its flags. The probe's reasons matter only if nothing else can
   make CUDA code and the user has asked for it, by requiring it or by giving architectures. */
static list ask_probe(const compilers *c, const char *architectures, bool has_fallback)
{
    static const char script[] =
        "[ -z \"$2\" ] || export NVCC=\"$2\"; [ -n \"$2$3\" ] || exec 2>/dev/null;"
        "answer=$(\"$1\" cuda --min-version 12.0 --archs=\"$4\") && eval \"$answer\" &&"
        "eval \"set -- $CUDA_NVCCFLAGS\" && printf '%s\\n' \"$CUDA_ARCHS\" \"$NVCC\" \"$@\"";
    const char *probe = find_probe(c->own_name);
    const char *shell = find_program(SHELL_PROGRAM);
    if ((!probe || !shell) && *architectures && !has_fallback)
        die("--cuda-archs=%s needs trivet-probe and a shell; give numbers such as 80,90",
            architectures);
    if (!probe || !shell)
        return (list){0};
    const bool explains = !has_fallback && (c->is_required[FOR_CUDA] || *architectures);
    const char *const words[] = {shell,
                                 "-c",
                                 script,
                                 "sh",
                                 probe,
                                 c->given[FOR_CUDA] ? c->given[FOR_CUDA] : "",
                                 explains ? "explains" : "",
                                 architectures};
    list command = {0};
    append_all(&command, words, COUNT_OF(words));
    return lines_from(command);
}

/* Where the system has no shell of its own, trivet-probe is the last resort. */
static list search(const compilers *c, list c_compiler, const char *architectures,
                   bool has_fallback)
{
    const bool is_simple = !*architectures || strcasecmp(architectures, "ptx") == 0;
    list answer = {0};
    if (!is_absolute(SHELL_PROGRAM) && is_simple)
        answer = search_without_shell(c, c_compiler, *architectures != '\0');
    return answer.count > 0 ? answer : ask_probe(c, architectures, has_fallback);
}

list find_nvcc(const source *s, const compilers *c, list c_compiler, bool has_fallback)
{
    list command = {0};
    const char *architectures = c->cuda_archs;
    const bool is_settled = architectures && !needs_probe(architectures);
    if (c->given[FOR_CUDA] && is_settled) {
        command = nvcc_command(c, c->given[FOR_CUDA], c_compiler);
    } else {
        const list answer =
            search(c, c_compiler, architectures && !is_settled ? architectures : "", has_fallback);
        if (answer.count < 2)
            return command;
        architectures = is_settled ? architectures : answer.items[0];
        append_all(&command, (const char *const *)answer.items + 1, answer.count - 1);
    }
    append_all(&command, (const char *const *)c->nvcc_flags.items, c->nvcc_flags.count);
    add_architectures(&command, architectures, s->is_per_architecture);
    return command;
}

text compile_cuda(const source *s, list nvcc)
{
    const char *input = temporary_path("kernels.cu");
    const char *output = temporary_path("kernels.fatbin");
    const text cuda = emit_cuda(s);
    write_file(input, &cuda);
    /* Fusing a multiply and an add would give other bits than the other back ends do.
       Messages 177, 550 and 2361 are about unused names and narrowing, which are fine in C. */
    const char *const rest[] = {"-fatbin",
                                "-Xfatbin=-compress-all",
                                "-fmad=false",
                                "-diag-suppress=177,550,2361",
                                "-Wno-deprecated-gpu-targets",
                                "-o",
                                output,
                                input};
    append_all(&nvcc, rest, COUNT_OF(rest));
    run_compiler(s, nvcc, "CUDA");
    return read_file(output);
}
