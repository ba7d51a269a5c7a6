/* What marks and the profile add to a small call. */
#include "bench/host/host.h"

enum {
    COUNT = 1024,
    CALLS_PER_WAIT = 100
};

typedef struct subject {
    trivet_context *ctx;
    trivet_array array;
} subject;

static void call_plainly(void *data)
{
    const subject *s = data;
    must(trivet_axpy(s->ctx, s->array, 0, s->array, 0));
}

static void call_and_mark(void *data)
{
    const subject *s = data;
    trivet_mark *mark;
    call_plainly(data);
    must(trivet_make_mark(s->ctx, &mark));
    trivet_free_mark(mark);
}

static void call_and_time(void *data)
{
    const subject *s = data;
    trivet_mark *before;
    trivet_mark *after;
    double seconds;
    must(trivet_make_mark(s->ctx, &before));
    call_plainly(data);
    must(trivet_make_mark(s->ctx, &after));
    must(trivet_time_between(s->ctx, &seconds, before, after));
    trivet_free_mark(before);
    trivet_free_mark(after);
}

static void ignore_line(void *data, trivet_log_level level, const char *line)
{
    (void)data;
    (void)level;
    (void)line;
}

static subject open_subject(const trivet_context *like, bool is_profiled)
{
    subject s;
    must(trivet_open_with(&s.ctx, &(trivet_options){sizeof(trivet_options),
                                                    trivet_context_device(like)->selector,
                                                    .log = ignore_line, .profile = is_profiled}));
    must(trivet_alloc(s.ctx, &s.array, TRIVET_F32, COUNT));
    must(trivet_iota(s.ctx, s.array, 0, 1, 0));
    return s;
}

/* The peer has a context of its own, since a mark turns on an OpenCL queue's profiling. */
static void compare_with_plain(const trivet_context *like, row r, void (*call)(void *data),
                               bool is_profiled)
{
    subject ours = open_subject(like, is_profiled);
    subject plain = open_subject(like, false);
    compare(r, (contender){"Trivet", call, wait_for_context, &ours},
            (contender){"the call alone", call_plainly, wait_for_context, &plain});
    trivet_free(&ours.array);
    trivet_free(&plain.array);
    trivet_close(ours.ctx);
    trivet_close(plain.ctx);
}

void bench_marks(const devices *d)
{
    const trivet_context *const contexts[] = {d->cuda, d->opencl, d->cpu};
    for (size_t i = 0; i < COUNT_OF(contexts); i++) {
        const trivet_context *ctx = contexts[i];
        if (!ctx)
            continue;
        print_heading("Marks and the profile", ctx);
        compare_with_plain(ctx, (row){"a small call and a mark", NULL, CALLS_PER_WAIT},
                           call_and_mark, false);
        compare_with_plain(ctx, (row){"a small call, timed and awaited", NULL, 1}, call_and_time,
                           false);
        compare_with_plain(ctx, (row){"a small call, with the profile", NULL, CALLS_PER_WAIT},
                           call_plainly, true);
    }
}
