/* The part of the fake libOpenCL.so.1 that spoils chosen programs. Each variable lists words, and
   names the programs that have one of them in their source, or for CRASH_ON_LAUNCH the kernels.
   Each compilation adds the process's name to the file that BUILD_LOG names. A program that sets
   FAIL_NEXT_WAIT is told once that its queued work ran out of memory. With ONE_CONTEXT, only
   the trivet command's process that holds the lock on that file gets a context. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(name) (__extension__(__typeof__(name) *) dlsym(RTLD_NEXT, #name))

/* Odd items do the work of even ones, and their own is left undone. */
#define MISTAKE "#define get_local_id(d) (get_local_id(d) & ~(size_t)1)\n"

static bool is_chosen(const char *variable, const char *text, size_t size)
{
    for (const char *word = getenv(variable); word && *word; word += strspn(word, " ")) {
        const size_t length = strcspn(word, " ");
        if (memmem(text, size, word, length))
            return true;
        word += length;
    }
    return false;
}

/* Puts the estimates that language/division.h refines as far out as OpenCL allows. */
static const char *roughen(const char *source, size_t size)
{
    static const char *const edits[][2] = {{"= 1.0f / b;", "= INVERSE ;"},
                                           {"= sqrt(m);", "= ROOT   ;"}};
    char *copy = strndup(source, size);
    for (size_t i = 0; i < 2; i++) {
        char *place = copy ? strstr(copy, edits[i][0]) : NULL;
        if (!place)
            abort();
        memcpy(place, edits[i][1], strlen(edits[i][1]));
    }
    return copy;
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint num_devices,
                           const cl_device_id *devices,
                           void(CL_CALLBACK *pfn_notify)(const char *, const void *, size_t,
                                                         void *),
                           void *user_data, cl_int *errcode_ret)
{
    const char *lock = getenv("ONE_CONTEXT");
    if (lock && strcmp(program_invocation_short_name, "trivet") == 0 &&
        lockf(open(lock, O_CREAT | O_WRONLY, 0600), F_TLOCK, 0) != 0) {
        *errcode_ret = CL_OUT_OF_HOST_MEMORY;
        return NULL;
    }
    return REAL(clCreateContext)(properties, num_devices, devices, pfn_notify, user_data,
                                 errcode_ret);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret)
{
    const char *source = strings[0];
    const size_t size = lengths[0];
    const char *log_path = getenv("BUILD_LOG");
    FILE *log = log_path ? fopen(log_path, "a") : NULL;
    if (log) {
        fprintf(log, "%s\n", program_invocation_short_name);
        fclose(log);
    }
    if (count != 1 || is_chosen("CRASH_ON_BUILD", source, size))
        abort();
    if (is_chosen("KILL_ON_BUILD", source, size))
        raise(SIGKILL);
    while (is_chosen("HANG_ON_BUILD", source, size))
        pause();
    const char *parts[] = {"", source};
    if (getenv("ROUGHEN")) {
        parts[0] = "#define INVERSE as_float(as_uint(1.0f / b) + (x & 1 ? 2 : -2))\n"
                   "#define ROOT as_float(as_uint(sqrt(m)) + (bits & 1 ? 3 : -3))\n";
        parts[1] = roughen(source, size);
    }
    if (is_chosen("REJECT", source, size))
        parts[0] = "#error the saboteur objects\n";
    if (is_chosen("MISCOMPILE", source, size))
        parts[0] = MISTAKE;
    if (is_chosen("MISCOMPILE_HINTS", source, size)) {
        parts[0] = "#ifndef TRIVET_PLAIN\n#define TRIVET_PLAIN\n" MISTAKE "#endif\n";
        setenv("KEEP_HINTS", "1", 1);
    }
    return REAL(clCreateProgramWithSource)(context, 2, parts, (const size_t[]){0, size},
                                           errcode_ret);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event)
{
    char name[256] = "";
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    if (is_chosen("CRASH_ON_LAUNCH", name, strlen(name)))
        abort();
    return REAL(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                        global_work_size, local_work_size, num_events_in_wait_list,
                                        event_wait_list, event);
}

cl_int clFinish(cl_command_queue command_queue)
{
    const cl_int result = REAL(clFinish)(command_queue);
    if (!getenv("FAIL_NEXT_WAIT"))
        return result;
    unsetenv("FAIL_NEXT_WAIT");
    return CL_MEM_OBJECT_ALLOCATION_FAILURE;
}
