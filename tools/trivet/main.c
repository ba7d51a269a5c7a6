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
    "\n"
    "  --device=SELECTOR  auto, gpu, cuda, cuda:N, opencl, opencl:N, cpu, or a comma list\n"
    "                     (default: $TRIVET_DEVICE, else auto)\n"
    "  --json             print JSON\n"
    "  -h, --help         show this text\n"
    "  --version          show the version\n";

static int run(int argc, char **argv)
{
    static const struct option known[] = {{"device", required_argument, NULL, 'd'},
                                          {"json", no_argument, NULL, 'j'},
                                          {"help", no_argument, NULL, 'h'},
                                          {"version", no_argument, NULL, 'v'},
                                          {NULL, 0, NULL, 0}};
    request r = {.options.size = sizeof r.options};
    for (int option; (option = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        if (option == 'd') {
            r.options.selector = optarg;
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
    if (argc - optind == 1 && strcasecmp(argv[optind], "devices") == 0)
        return show_devices(&r);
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
