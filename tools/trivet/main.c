/* trivet: what Trivet can do on this machine. */
#include "config.h"

#include "tools/trivet/commands.h"

#include <getopt.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

static const char usage[] =
    "Usage: trivet COMMAND [OPTION]...\n"
    "\n"
    "  devices            every device, the one chosen, and why the rest were not\n"
    "  selftest           check known answers, and every built-in program, on each device\n"
    "  bench              measure each device's speeds\n"
    "\n"
    "  --device=SELECTOR  auto, gpu, cuda, cuda:N, opencl, opencl:N, cpu, or a comma list\n"
    "                     (default: $TRIVET_DEVICE, else auto; selftest and bench take\n"
    "                     every device unless this option picks one)\n"
    "  --only=NAME        make only the checks whose names start so, such as sort\n"
    "  --json             print JSON\n"
    "  -h, --help         show this text\n"
    "  --version          show the version\n";

static const struct {
    const char *name;
    int (*run)(const request *r);
} commands[] = {{"devices", show_devices}, {"selftest", run_selftest}, {"bench", run_bench}};

static int run(int argc, char **argv)
{
    static const struct option known[] = {
        {"device", required_argument, NULL, 'd'}, {"only", required_argument, NULL, 'o'},
        {"json", no_argument, NULL, 'j'},         {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},      {NULL, 0, NULL, 0}};
    request r = {.options.size = sizeof r.options, .only = ""};
    for (int option; (option = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        if (option == 'd') {
            r.options.selector = optarg;
        } else if (option == 'o') {
            r.only = optarg;
        } else if (option == 'j') {
            r.wants_json = true;
        } else if (option == 'v') {
            printf("trivet %s\n", trivet_version());
            return EXIT_SUCCESS;
        } else {
            fputs(usage, option == 'h' ? stdout : stderr);
            return option == 'h' ? EXIT_SUCCESS : EXIT_BAD_USAGE;
        }
    }
    for (size_t i = 0; i < COUNT_OF(commands) && argc - optind == 1; i++) {
        if (strcasecmp(argv[optind], commands[i].name) == 0)
            return commands[i].run(&r);
    }
    if (optind < argc)
        fprintf(stderr, "trivet: \"%s\" is not a command\n", argv[argc - 1]);
    fputs(usage, stderr);
    return EXIT_BAD_USAGE;
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    const int status = run(argc, argv);
    if (fflush(stdout) != 0) {
        perror("trivet: cannot write");
        return EXIT_FAILURE;
    }
    return status;
}
