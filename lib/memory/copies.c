#include "lib/memory/copies.h"

#include "lib/memory/buffer.h"
#include "lib/memory/transfer.h"

trivet_status trivet_copy_array(trivet_context *ctx, trivet_array out, trivet_array in)
{
    if (in.count == 0)
        return TRIVET_OK;
    if (ctx->is_auto)
        trivet_note_write(&out);
    if (!trivet_is_cpu(ctx))
        return ctx->backend->copy(ctx->queue, trivet_place_of(out), trivet_place_of(in),
                                  trivet_bytes_of(in), trivet_why());
    trivet_cpu_copy(&ctx->cpu, out.data, in.data, trivet_bytes_of(in));
    return TRIVET_OK;
}

trivet_status trivet_upload(trivet_context *ctx, trivet_array out, trivet_array in)
{
    if (trivet_is_cpu(ctx))
        return trivet_copy_array(ctx, out, in);
    return trivet_write(ctx, trivet_place_of(out), in.data, trivet_one_row(trivet_bytes_of(in)));
}

trivet_status trivet_download(trivet_context *ctx, trivet_array out, trivet_array in)
{
    return trivet_read(ctx, out.data, trivet_place_of(in), trivet_one_row(trivet_bytes_of(in)));
}
