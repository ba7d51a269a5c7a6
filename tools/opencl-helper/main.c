/* opencl-scout: runs one errand for libtrivet. See lib/backend/helper_process.h. */
#include "config.h"

#include "lib/backend/backend.h"
#include "lib/backend/helper_process.h"
#include "lib/os/os.h"
#include "tools/opencl-helper/listing.h"

#include <stdlib.h>
#include <trivet/tools.h>

/* The library is opened by its path, so that it is the very one that asks. */
static bool build_program(const trivet_request *request)
{
    trivet_reason ignored;
    const trivet_channel channel = {trivet_os_receive, trivet_os_send, trivet_os_limit_helper,
                                    request->seconds};
    void *library = trivet_os_open_file(request->path, &ignored);
    trivet_os_function *serve =
        library ? trivet_os_find_function(library, "trivet_serve_build") : NULL;
    const bool can_serve = serve != NULL;
    if (trivet_os_send(&can_serve, sizeof can_serve) && can_serve)
        ((__typeof__(trivet_serve_build) *)serve)(&channel);
    return can_serve;
}

int main(void)
{
    static trivet_request request;
    if (!trivet_os_begin_helper() || !trivet_os_receive(&request, sizeof request) ||
        request.abi != TRIVET_BACKEND_ABI)
        return EXIT_FAILURE;
    trivet_os_limit_helper(request.seconds);
    const bool is_done = request.errand == TRIVET_BUILD_PROGRAM ? build_program(&request)
                                                                : send_listing(request.path);
    trivet_os_end_helper(is_done ? EXIT_SUCCESS : EXIT_FAILURE);
}
