/* The header: prototypes for an application, or a built-in's launchers. */
#include "emit.h"

#include "structs.h"

text emit_header(const source *s)
{
    text out = {0};
    /* A kernel's name is unique in a program, as a file's name need not be. */
    const char *guard = ((const signature *)s->kernels.items[0])->name;
    put(&out, "%s\n#ifndef TRIVET_KERNELS_%s\n#define TRIVET_KERNELS_%s\n\n", GENERATED_NOTICE,
        guard, guard);
    put(&out, "#include %s\n\n", s->is_builtin ? "\"kernels/common/launch.h\"" : "<trivet.h>");
    put_struct_declarations(&out, s, guard);
    put(&out, "TRIVET_BEGIN_DECLARATIONS\n\n");
    for (size_t i = 0; i < s->kernels.count; i++) {
        const signature *kernel = s->kernels.items[i];
        if (s->is_builtin) {
            put_launcher(&out, s, kernel);
        } else {
            put_prototype(&out, kernel, "", "");
            put(&out, ";\nextern const trivet_kernel %s_kernel;\n\n", kernel->name);
        }
    }
    put(&out, "TRIVET_END_DECLARATIONS\n\n#endif\n");
    return out;
}
