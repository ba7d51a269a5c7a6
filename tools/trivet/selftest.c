/* This process loads no driver. Its children do, and it reports what becomes of them. */
#include "tools/trivet/apart.h"
#include "tools/trivet/checks.h"
#include "tools/trivet/json.h"
#include "tools/trivet/survey.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_DEVICES = 64,
    MAX_CHECKS = 1024,
    MAX_WORKERS = 8
};

typedef struct device {
    char selector[32];
    char name[128];
    size_t workers;
} device;

typedef struct worker {
    child process;
    check *current; /* NULL between checks */
} worker;

/* In shared memory. */
static struct {
    const request *request;
    int status; /* of the listing */
    size_t device_count;
    device devices[MAX_DEVICES];
    const device *device;
    char error[1024]; /* why it did not open */
    size_t worker_count;
    atomic_bool is_crowded; /* the device has no room for so many workers */
    size_t check_count;
    atomic_size_t next_check;
    check checks[MAX_CHECKS];
    worker workers[MAX_WORKERS];
} * test;

static void find_devices(void *unused)
{
    (void)unused;
    trivet_device_list *list;
    const int status = list_devices(&list, test->request);
    if (status != 0) {
        test->status = status;
        return;
    }
    /* The CPU comes last, and OpenCL's compilers are worth a worker for each of its threads. */
    const size_t count = trivet_device_count(list);
    const size_t threads = trivet_device_at(list, count - 1)->units;
    for (size_t i = 0; i < count && test->device_count < MAX_DEVICES; i++) {
        const trivet_device *found = trivet_device_at(list, i);
        if (!is_asked_for(found, test->request))
            continue;
        device *d = &test->devices[test->device_count++];
        snprintf(d->selector, sizeof d->selector, "%s", found->selector);
        snprintf(d->name, sizeof d->name, "%s", found->name);
        d->workers = strcmp(found->backend, "opencl") != 0 ? 1
                     : threads < MAX_WORKERS               ? threads
                                                           : MAX_WORKERS;
    }
    trivet_free_devices(list);
    test->status = 0;
}

/* By its own name, so that no call is left to the CPU. A driver starts only when it is needed. */
static bool open_device(trivet_context **ctx)
{
    trivet_options options = test->request->options;
    trivet_array array;
    options.selector = test->device->selector;
    if (trivet_open_with(ctx, &options) != TRIVET_OK ||
        trivet_alloc(*ctx, &array, TRIVET_U8, 1) != TRIVET_OK)
        return false;
    trivet_free(&array);
    return true;
}

static void work(void *data)
{
    worker *w = data;
    const bool is_shared = test->worker_count > 1;
    trivet_context *ctx = NULL;
    const bool is_open = open_device(&ctx);
    if (!is_open && is_shared)
        test->is_crowded = true;
    else if (!is_open)
        snprintf(test->error, sizeof test->error, "%s", trivet_error());
    for (size_t i; is_open && !test->is_crowded && !trivet_context_counters(ctx)->is_device_lost &&
                   (i = test->next_check++) < test->check_count;) {
        if (test->checks[i].result != PENDING)
            continue;
        w->current = &test->checks[i];
        make_check(w->current, ctx, is_shared);
        if (w->current->result == PENDING) {
            test->is_crowded = true;
            w->current = NULL;
        }
    }
    trivet_close(ctx);
}

static void describe_end(char *text, size_t size, child ended)
{
    if (ended.signal_number)
        snprintf(text, size,
                 "the process crashed with signal %d; update the driver, or use another device",
                 ended.signal_number);
    else
        snprintf(text, size, "the driver ended the process; update it, or use another device");
}

/* Replaces a worker that has ended while there is work. Returns whether one is at work. */
static bool tend(worker *w)
{
    const bool was_working = w->process.process != 0;
    if (!has_ended(&w->process))
        return true;
    if (w->current && w->current->result == PENDING) {
        describe_end(w->current->reason, sizeof w->current->reason, w->process);
        w->current->result = FAILED;
    }
    const bool has_work = !test->is_crowded && test->next_check < test->check_count;
    if (was_working && has_work && !w->current && !test->error[0])
        describe_end(test->error, sizeof test->error, w->process);
    w->current = NULL;
    if (!has_work || test->error[0])
        return false;
    w->process = start_child(work, w);
    return true;
}

/* The variants of a program that pass share a line. */
static void print_check(const check *c)
{
    static const char *const words[] = {
        [PASSED] = "passed", [SKIPPED] = "skipped", [FAILED] = "failed"};
    static size_t passed;
    const size_t length = strchr(c->name, '/') ? strcspn(c->name, " ") : strlen(c->name);
    const bool is_last =
        c + 1 == test->checks + test->check_count || strncmp(c->name, c[1].name, length + 1) != 0;
    if (test->request->wants_json) {
        printf("%s\n      {\"name\": \"%s\", \"result\": \"%s\", ", c == test->checks ? "" : ",",
               c->name, words[c->result]);
        print_json_field("reason", c->reason);
        putchar('}');
        return;
    }
    if (c->result != PASSED)
        printf("  %-22s %s: %s\n", c->name, words[c->result], c->reason);
    passed += c->result == PASSED;
    if (is_last && passed > 0 && c->name[length])
        printf("  %-22.*s passed for %zu type%s\n", (int)length, c->name, passed,
               passed == 1 ? "" : "s");
    else if (is_last && passed > 0)
        printf("  %-22s passed\n", c->name);
    passed = is_last ? 0 : passed;
    fflush(stdout);
}

static bool make_checks(const device *d)
{
    size_t printed = 0;
    bool is_well = true;
    test->device = d;
    test->error[0] = '\0';
    test->next_check = 0;
    test->worker_count = d->workers;
    for (size_t i = 0; i < test->check_count; i++) {
        test->checks[i].result = PENDING;
        test->checks[i].reason[0] = '\0';
    }
    for (bool is_busy = true; is_busy;) {
        is_busy = false;
        for (size_t i = 0; i < test->worker_count; i++)
            is_busy |= tend(&test->workers[i]);
        if (!is_busy && test->is_crowded) {
            test->is_crowded = false;
            test->worker_count /= 2;
            test->next_check = printed;
            is_busy = true;
        }
        for (; printed < test->check_count && test->checks[printed].result != PENDING; printed++) {
            print_check(&test->checks[printed]);
            is_well &= test->checks[printed].result != FAILED;
        }
    }
    return is_well && printed == test->check_count;
}

static bool check_device(const device *d)
{
    if (!test->request->wants_json) {
        printf("%s: %s\n", d->selector, d->name);
        const bool is_well = make_checks(d);
        if (test->error[0])
            printf("  did not open: %s\n", test->error);
        return is_well;
    }
    printf("%s\n    {", d == test->devices ? "" : ",");
    print_json_field("selector", d->selector);
    printf(", ");
    print_json_field("name", d->name);
    printf(", \"checks\": [");
    const bool is_well = make_checks(d);
    printf("], ");
    if (test->error[0]) {
        print_json_field("error", test->error);
        printf(", ");
    }
    printf("\"passed\": %s}", json_bool(is_well));
    return is_well;
}

static int check_devices(const request *r)
{
    test->status = -1;
    child lister = start_child(find_devices, NULL);
    while (!has_ended(&lister))
        continue;
    if (test->status < 0) {
        describe_end(test->error, sizeof test->error, lister);
        fprintf(stderr, "trivet: while the devices were opened, %s\n", test->error);
        return EXIT_FAILURE;
    }
    if (test->status != 0)
        return test->status;
    bool is_well = test->device_count > 0;
    if (r->wants_json)
        printf("{\n  \"version\": \"%s\",\n  \"devices\": [", trivet_version());
    for (size_t i = 0; i < test->device_count; i++)
        is_well &= check_device(&test->devices[i]);
    if (r->wants_json)
        puts("\n  ]\n}");
    if (test->device_count == 0)
        fputs(NO_DEVICE_MATCHES, stderr);
    return is_well ? EXIT_SUCCESS : EXIT_FAILURE;
}

int run_selftest(const request *r)
{
    test = shared_memory(sizeof *test);
    test->request = r;
    for (size_t i = 0; i < MAX_CHECKS && name_check(&test->checks[test->check_count], i); i++)
        test->check_count +=
            strncasecmp(test->checks[test->check_count].name, r->only, strlen(r->only)) == 0;
    if (test->check_count == 0) {
        fprintf(stderr,
                "trivet: no check's name starts with \"%s\"; trivet selftest --device=cpu shows "
                "the names\n",
                r->only);
        return EXIT_BAD_USAGE;
    }
    const int status = check_devices(r);
    if (!r->wants_json && status != EXIT_BAD_USAGE)
        puts(status == 0 ? "The self-test passed." : "The self-test FAILED.");
    return status;
}
