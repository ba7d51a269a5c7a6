#include "ptx.h"

#include "emit.h"
#include "messages.h"
#include "process.h"
#include "system.h"
#include "tokens.h"

#include <stdlib.h>
#include <string.h>

/* The rest of math.h, for whatever the language does not define. Each is only declared, so a call
   of it stays in the PTX. */
static const char absent_math[] =
    "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2 expm1 fdim fmod frexp "
    "hypot ilogb ldexp lgamma log log10 log1p log2 logb lrint lround modf nextafter pow remainder "
    "remquo round scalbn sin sinh tan tanh tgamma";

/* The host is fixed, so that the output is the same on every system. Maxwell is the oldest GPU
   that CUDA 12 knows, and every later one runs its PTX. */
static const char fixed_flags[] =
    "-x cuda --cuda-device-only --target=x86_64-unknown-linux-gnu --cuda-gpu-arch=sm_50 "
    "-Xclang -target-feature -Xclang +ptx60 -nocudainc -nocudalib -nostdlibinc -ffreestanding "
    "-std=c++14 -O3 -ffp-contract=off -fno-math-errno -fno-cuda-flush-denormals-to-zero "
    "-w -Wno-c++11-narrowing -ferror-limit=1 -fno-caret-diagnostics -fno-color-diagnostics "
    "-fno-verbose-asm -S";

/* Clang unrolls less than nvcc does, which costs a short inner loop a sixth of its speed. */
static const char tuning_flags[] =
    "-mllvm -unroll-threshold=1000 -mllvm -unroll-partial-threshold=600";

bool makes_ptx(list clang)
{
    const char *targets = temporary_path("targets");
    list command = copy_of(clang);
    append(&command, "--print-targets");
    return clang.count > 0 && run_into(command, targets, temporary_path("clang.log")) &&
           strstr(read_file(targets).bytes, "nvptx64");
}

static const char *write_input(const source *s)
{
    const char *path = temporary_path("kernels.cu");
    const list absent = split(absent_math, " ");
    text input = {0};
    put(&input, "#line 1 \"<trivet language>\"\n%s\n", (const char *)language_clang_cuda);
    for (size_t i = 0; i < 2 * absent.count; i++)
        put(&input, "template <typename... Any> __device__ double %s%s(Any...);\n",
            (const char *)absent.items[i / 2], i % 2 ? "f" : "");
    put(&input, "%s", emit_cuda(s).bytes);
    write_file(path, &input);
    return path;
}

/* Clang has the other system headers itself. The folder also stands for the toolkit, since an
   installed one would choose the version of PTX. */
static const char *make_include_folder(void)
{
    const char *header = temporary_path("math.h");
    text empty = {0};
    put(&empty, "\n");
    write_file(header, &empty);
    return format("%.*s", (int)(base_name(header) - header - 1), header);
}

/* The symbol of the first function that the PTX calls and does not define, or NULL. */
static char *undefined_symbol(const char *ptx)
{
    const char *name = strstr(ptx, ".extern .func");
    if (!name)
        return NULL;
    name += strlen(".extern .func");
    name += strspn(name, " \t");
    name += *name == '(' ? strcspn(name, ")") + 1 : 0;
    name += strspn(name, " \t");
    return format("%.*s", (int)strcspn(name, " \t\r\n(;"), name);
}

/* The first mention of a function, as "FILE:LINE: error: NAME", or NULL. */
static const char *find_mention(const source *s, const char *name)
{
    for (size_t i = 0; i < s->fragments.count; i++) {
        const fragment *p = s->fragments.items[i];
        const tokens t = tokenise(p->code, true);
        for (size_t j = 0; j < t.starts.count; j++) {
            if (is(t.words.items[j], name)) {
                const place at = place_in(p, t.starts.items[j]);
                return format("%s:%zu: error: %s", at.file, at.line, name);
            }
        }
    }
    return NULL;
}

/* A C++ symbol has a length before each part of its name, and the types of its arguments after
   the last. A source's cbrtf reaches C++ as the overload of cbrt for a float. */
static char *explain_lack(const source *s, char *symbol)
{
    const char *name = symbol;
    char *rest = symbol + (strncmp(symbol, "_Z", 2) == 0 ? strspn(symbol, "_ZNL") : 0);
    for (size_t length; (length = strtoul(rest, &rest, 10)) && length <= strlen(rest);
         rest += length)
        name = format("%.*s", (int)length, rest);
    const char *call = strncmp(rest, "IJf", 3) == 0 ? find_mention(s, format("%sf", name)) : NULL;
    call = call ? call : find_mention(s, name);
    return format("%s is not available in CUDA code made without nvcc\n",
                  call ? call : format("%s: error: %s", s->path, name));
}

/* Takes a compiler's messages, and gives the first error among them as a warning. */
static void warn(const source *s, const char *messages)
{
    const char *error = strstr(messages, "error: ");
    const char *start = error ? error : messages;
    while (start > messages && start[-1] != '\n')
        start--;
    const char *reason = error ? error + strlen("error: ") : "clang failed";
    fprintf(stderr,
            "%.*swarning: %.*s, so %s gets no CUDA code; --require=cuda makes this an error, and "
            "--nvcc=no hides it\n",
            error ? (int)(error - start) : 0, start, (int)strcspn(reason, "\r\n"), reason, s->path);
}

text compile_ptx(const source *s, list clang, bool is_required)
{
    const char *output = temporary_path("kernels.ptx");
    const char *log = temporary_path("clang.log");
    const char *folder = make_include_folder();
    const list fixed = split(format("%s %s", fixed_flags, tuning_flags), " ");
    const char *const rest[] = {
        format("--cuda-path=%s", folder), "-I", folder, "-o", output, write_input(s)};
    list command = copy_of(clang);
    append_all(&command, (const char *const *)fixed.items, fixed.count);
    append_all(&command, rest, COUNT_OF(rest));
    const bool has_compiled = run_into(command, NULL, log);
    const char *said = read_file(log).bytes;
    if (has_compiled) {
        const text ptx = read_file(output);
        char *symbol = undefined_symbol(ptx.bytes);
        if (!symbol)
            return ptx;
        said = explain_lack(s, symbol);
    }
    if (is_required)
        explain_failure(s, said, "CUDA with clang");
    warn(s, said);
    return (text){0};
}
