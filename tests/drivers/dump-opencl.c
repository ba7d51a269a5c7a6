/* A layer over fake-opencl.c that builds nothing. It leaves the tuned form of each program in the
   working directory, with its options as the first line. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options, void (*pfn_notify)(cl_program, void *), void *user_data)
{
    static char source[1 << 20];
    char path[32];
    (void)num_devices;
    (void)device_list;
    (void)pfn_notify;
    (void)user_data;
    snprintf(path, sizeof path, "%ld.cl", (long)getpid());
    FILE *file = strstr(options, "-DTRIVET_PLAIN") ? NULL : fopen(path, "w");
    if (file) {
        clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof source, source, NULL);
        fprintf(file, "// %s\n%s", options, source);
        fclose(file);
    }
    return CL_BUILD_PROGRAM_FAILURE;
}
