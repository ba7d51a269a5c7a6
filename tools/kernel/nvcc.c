#include "nvcc.h"

#include "emit.h"
#include "process.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* One front-end pass for the oldest GPU serves them all, and its PTX serves future ones. */
static void add_architectures(list *command, const char *numbers)
{
    text codes = {0};
    unsigned long oldest = ULONG_MAX;
    for (const char *next = numbers + strspn(numbers, ", \t"); *next;
         next += strspn(next, ", \t")) {
        char *end;
        const unsigned long number = strtoul(next, &end, 10);
        if (!isdigit((unsigned char)*next) || !strchr(", \t", *end))
            die("the CUDA architectures \"%s\" are not a list of numbers such as 80,90", numbers);
        oldest = number < oldest ? number : oldest;
        put(&codes, "sm_%lu,", number);
        next = end;
    }
    if (codes.length == 0)
        die("the list of CUDA architectures is empty; give one such as --cuda-archs=80,90");
    append(command, format("-arch=compute_%lu", oldest));
    append(command, format("-code=%scompute_%lu", codes.bytes, oldest));
}

text compile_cuda(const source *s, const nvcc *compiler)
{
    const char *input = temporary_path("kernels.cu");
    const char *output = temporary_path("kernels.fatbin");
    const text cuda = emit_cuda(s);
    write_file(input, &cuda);
    list command = {0};
    append(&command, compiler->program);
    for (size_t i = 0; i < compiler->flags.count; i++)
        append(&command, compiler->flags.items[i]);
    add_architectures(&command, compiler->architectures);
    /* Fusing a multiply and an add would give other bits than the other back ends do.
       Message 177 is about unused functions, which the language is full of. */
    const char *const rest[] = {"-fatbin",
                                "-Xfatbin=-compress-all",
                                "-fmad=false",
                                "-diag-suppress=177",
                                "-Wno-deprecated-gpu-targets",
                                "-o",
                                output,
                                input};
    for (size_t i = 0; i < COUNT_OF(rest); i++)
        append(&command, rest[i]);
    if (!run(command))
        die("%s does not compile as CUDA", s->path);
    return read_file(output);
}
