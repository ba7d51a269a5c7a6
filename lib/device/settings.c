#include "lib/device/settings.h"

#include "lib/backend/cpu/workers.h"
#include "lib/backend/helper_process.h"
#include "lib/base/error.h"
#include "lib/base/generated_abi.h"
#include "lib/base/sizes.h"
#include "lib/base/words.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_CHECK_SECONDS = 10,
    MAX_DEVICE_NUMBER = 9999,
    MAX_SELECTOR_ENTRIES = TRIVET_MAX_CANDIDATES / 4
};

/* The size of trivet_options in the first release. */
#define FIRST_OPTIONS_SIZE (offsetof(trivet_options, log_level) + sizeof(size_t))

static void add_candidate(trivet_settings *settings, trivet_candidate candidate)
{
    settings->candidates[settings->candidate_count++] = candidate;
}

static bool add_candidates(trivet_settings *settings, trivet_word entry)
{
    const bool is_auto = trivet_word_is(entry, "auto");
    if (is_auto || trivet_word_is(entry, "gpu")) {
        add_candidate(settings,
                      (trivet_candidate){TRIVET_BACKEND_CUDA, TRIVET_ANY_GPU, 0, is_auto});
        add_candidate(settings,
                      (trivet_candidate){TRIVET_BACKEND_OPENCL, TRIVET_ANY_GPU, 0, is_auto});
        if (is_auto)
            add_candidate(settings,
                          (trivet_candidate){TRIVET_BACKEND_CPU, TRIVET_ANY_OTHER, 0, true});
        return true;
    }
    const trivet_word name = trivet_next_word(&entry, ':');
    for (trivet_backend_id id = 0; id < TRIVET_BACKEND_COUNT; id++) {
        if (!trivet_word_is(name, trivet_backend_id_name(id)))
            continue;
        if (!entry.start) {
            add_candidate(settings, (trivet_candidate){id, TRIVET_ANY_GPU, 0, false, true});
            add_candidate(settings, (trivet_candidate){id, TRIVET_ANY_OTHER, 0, false});
            return true;
        }
        size_t number;
        const bool is_number = trivet_word_number(entry, MAX_DEVICE_NUMBER, &number);
        add_candidate(settings, (trivet_candidate){id, TRIVET_NUMBERED, number, false});
        return is_number;
    }
    return false;
}

/* The option if it is given, else the variable. Sets source to the name of the one used. */
static trivet_word option_or_variable(const char *option, const char *variable, const char **source)
{
    const trivet_word word = trivet_word_of(option);
    if (word.length > 0)
        return word;
    *source = variable;
    return trivet_word_of(getenv(variable));
}

static trivet_status read_selector(trivet_settings *settings, const char *option)
{
    const char *source = "selector";
    trivet_word rest = option_or_variable(option, "TRIVET_DEVICE", &source);
    if (rest.length == 0) {
        source = "selector";
        rest = trivet_word_of("auto");
    }
    snprintf(settings->selector, sizeof settings->selector, "%s \"%.*s\"", source,
             (int)trivet_min(rest.length, 120), rest.start);
    for (size_t entries = 0; rest.length > 0; entries++) {
        if (entries == MAX_SELECTOR_ENTRIES)
            return TRIVET_REFUSE("%s has more than %d entries", settings->selector,
                                 MAX_SELECTOR_ENTRIES);
        if (!add_candidates(settings, trivet_next_word(&rest, ',')))
            return TRIVET_REFUSE("%s is not valid; use auto, gpu, cuda, cuda:N, opencl, opencl:N, "
                                 "cpu, or a comma list of these",
                                 settings->selector);
    }
    return TRIVET_OK;
}

static trivet_status read_threads(trivet_cpu *cpu, size_t option)
{
    if (option > TRIVET_MAX_THREADS)
        return TRIVET_REFUSE("options.threads is %zu; the most is %d", option, TRIVET_MAX_THREADS);
    cpu->threads = option;
    const trivet_word word = trivet_word_of(option ? NULL : getenv("TRIVET_THREADS"));
    if (word.length > 0 && !trivet_word_number(word, TRIVET_MAX_THREADS, &cpu->threads))
        return TRIVET_REFUSE("TRIVET_THREADS \"%.*s\" is not valid; use 1 to %d, or 0 for every "
                             "usable CPU",
                             (int)word.length, word.start, TRIVET_MAX_THREADS);
    if (cpu->threads == 0)
        cpu->threads = trivet_default_threads();
    return TRIVET_OK;
}

static trivet_status read_isa(trivet_cpu *cpu, const char *option)
{
    const char *source = "options.cpu_isa";
    const trivet_word word = option_or_variable(option, "TRIVET_CPU_ISA", &source);
    cpu->isa = trivet_best_isa();
    if (word.length == 0)
        return TRIVET_OK;
    for (trivet_isa cap = 0; cap < TRIVET_ISA_COUNT; cap++) {
        if (trivet_word_is(word, trivet_isa_name(cap))) {
            cpu->isa = cap < cpu->isa ? cap : cpu->isa;
            return TRIVET_OK;
        }
    }
    return TRIVET_REFUSE("%s \"%.*s\" is not valid; use baseline, avx2 or avx512", source,
                         (int)word.length, word.start);
}

static trivet_status read_switch(bool *is_on, size_t option, const char *variable)
{
    const trivet_word word = trivet_word_of(option ? NULL : getenv(variable));
    *is_on = option != 0;
    if (word.length == 0 || trivet_word_switch(word, is_on))
        return TRIVET_OK;
    return TRIVET_REFUSE("%s \"%.*s\" is not valid; use 1 or 0", variable, (int)word.length,
                         word.start);
}

static trivet_status read_memory_limit(size_t *limit, size_t option)
{
    const trivet_word word = trivet_word_of(option ? NULL : getenv("TRIVET_MEMORY_LIMIT"));
    *limit = option;
    if (word.length == 0 || trivet_word_bytes(word, limit))
        return TRIVET_OK;
    return TRIVET_REFUSE(
        "TRIVET_MEMORY_LIMIT \"%.*s\" is not valid; use a whole number of bytes, or "
        "one with K, M, G or T, such as 512M; or 0 for no limit",
        (int)word.length, word.start);
}

static trivet_status read_log(trivet_log *log, const trivet_options *options)
{
    const trivet_word word = trivet_word_of(options->log_level ? NULL : getenv("TRIVET_LOG"));
    bool is_on = false;
    *log = (trivet_log){options->log, options->log_data, options->log_level};
    if (log->level)
        return TRIVET_OK;
    if (trivet_word_is(word, "calls") || trivet_word_is(word, "2"))
        log->level = TRIVET_LOG_CALLS;
    else if (trivet_word_is(word, "events"))
        log->level = TRIVET_LOG_EVENTS;
    else if (word.length == 0 || trivet_word_switch(word, &is_on))
        log->level = is_on || log->function ? TRIVET_LOG_EVENTS : 0;
    else
        return TRIVET_REFUSE(
            "TRIVET_LOG \"%.*s\" is not valid; use 0 or off, 1 or events, or 2 or calls",
            (int)word.length, word.start);
    return TRIVET_OK;
}

/* Slurm's comes last: under mpirun it counts the launcher's daemons, not the ranks. */
static size_t local_rank(void)
{
    static const char *const variables[] = {"OMPI_COMM_WORLD_LOCAL_RANK",
                                            "MV2_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID",
                                            "PALS_LOCAL_RANKID", "SLURM_LOCALID"};
    size_t rank;
    for (size_t i = 0; i < TRIVET_COUNT_OF(variables); i++) {
        if (trivet_word_number(trivet_word_of(getenv(variables[i])), SIZE_MAX, &rank))
            return rank;
    }
    return 0;
}

/* Programs built against other releases pass a shorter or a longer struct. */
static trivet_status adopt_options(trivet_options *known, const trivet_options *given)
{
    enum {
        MAX_OPTIONS_SIZE = 4096
    };
    if (given->size < FIRST_OPTIONS_SIZE || given->size > MAX_OPTIONS_SIZE)
        return TRIVET_REFUSE("options.size is %zu; set it to sizeof(trivet_options)", given->size);
    for (size_t i = sizeof *known; i < given->size; i++) {
        if (((const char *)given)[i] != 0)
            return TRIVET_REFUSE("options sets a field that Trivet %s lacks; upgrade libtrivet",
                                 trivet_version());
    }
    memcpy(known, given, trivet_min(given->size, sizeof *known));
    return TRIVET_OK;
}

trivet_status trivet_read_settings(trivet_settings *settings, const trivet_options *options,
                                   const char *selector)
{
    trivet_options known = {0};
    if (options)
        TRIVET_TRY(adopt_options(&known, options));
    *settings = (trivet_settings){.kernels = known.kernels, .rank = local_rank()};
    for (size_t i = 0; known.kernels && known.kernels[i]; i++)
        TRIVET_TRY(trivet_check_abi(known.kernels[i]));
    TRIVET_TRY(read_selector(settings, selector ? selector : known.selector));
    TRIVET_TRY(read_switch(&settings->checks_kernels, known.check_kernels, "TRIVET_CHECK"));
    TRIVET_TRY(read_switch(&settings->prefers_device, known.prefer_device, "TRIVET_PREFER_DEVICE"));
    TRIVET_TRY(read_switch(&settings->requires_exact, known.require_exact, "TRIVET_REQUIRE_EXACT"));
    TRIVET_TRY(read_switch(&settings->is_profiled, known.profile, "TRIVET_PROFILE"));
    settings->check_seconds = DEFAULT_CHECK_SECONDS;
    TRIVET_TRY(trivet_read_seconds("TRIVET_CHECK_TIMEOUT", &settings->check_seconds, trivet_why()));
    uint32_t seconds;
    TRIVET_TRY(trivet_read_timeout(TRIVET_LIST_DEVICES, &seconds, trivet_why()));
    TRIVET_TRY(trivet_read_timeout(TRIVET_BUILD_PROGRAM, &seconds, trivet_why()));
    TRIVET_TRY(read_memory_limit(&settings->memory_limit, known.memory_limit));
    TRIVET_TRY(read_log(&settings->log, &known));
    TRIVET_TRY(read_threads(&settings->cpu, known.threads));
    return read_isa(&settings->cpu, known.cpu_isa);
}
