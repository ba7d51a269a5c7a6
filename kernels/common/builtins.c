/* The list of built-in programs, which is made of each family's trials. */
#include "family_list.h"
#include "kernels/common/trial.h"

#include <string.h>

#define DECLARE_TRIALS(name) extern const trivet_trial_entry trivet_##name##_trials[];
DECLARE_TRIALS(common)
FOR_EACH_FAMILY(DECLARE_TRIALS)

#define FAMILY(name) {#name, trivet_##name##_trials},
static const struct {
    const char *name;
    const trivet_trial_entry *trials;
} families[] = {FAMILY(common) FOR_EACH_FAMILY(FAMILY)};

bool trivet_builtin_at(size_t index, trivet_builtin *builtin)
{
    for (size_t f = 0; f < TRIVET_COUNT_OF(families); f++) {
        for (const trivet_trial_entry *entry = families[f].trials; entry->variants; entry++) {
            for (const trivet_variant *variant = entry->variants; variant->kernel; variant++) {
                if (index-- > 0)
                    continue;
                *builtin = (trivet_builtin){families[f].name, *variant, entry->steps, entry->suits};
                return true;
            }
        }
    }
    return false;
}

bool trivet_find_builtin(uint64_t program_id, uint32_t variant, trivet_builtin *builtin)
{
    for (size_t i = 0; trivet_builtin_at(i, builtin); i++) {
        const trivet_kernel *kernel = builtin->variant.kernel;
        if (kernel->program->id == program_id && kernel->variant == variant)
            return true;
    }
    return false;
}

void trivet_name_builtin(const trivet_builtin *builtin, char *name, size_t size)
{
    const trivet_variant *v = &builtin->variant;
    const char *file = v->kernel->program->file;
    snprintf(name, size, "%s/%.*s%s%s%s%s", builtin->family, (int)strcspn(file, "."), file,
             v->type ? " " : "", v->type ? trivet_type_name(v->type) : "", v->type2 ? " " : "",
             v->type2 ? trivet_type_name(v->type2) : "");
}
