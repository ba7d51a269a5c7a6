/* Sharpens, equalises and resizes a picture, which stays on the device from first to last.
 *
 *     cc photo.c -o photo $(pkg-config --cflags --libs trivet libpng)
 *     ./photo INPUT.png OUTPUT.png [WIDTH]
 *
 * The output is grey or RGB, with 8 bits a channel; transparency is laid over black. */
#include <errno.h>
#include <png.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <trivet.h>

enum {
    LEVELS = 256,
    WIDEST = 16384
};

static const double sigma = 1.5; /* the size of the details that are strengthened, in pixels */
static const double amount = 0.8;

static _Noreturn void fail(const char *subject, const char *why)
{
    fprintf(stderr, "photo: %s: %s\n", subject, why);
    exit(EXIT_FAILURE);
}

static void check(trivet_status status)
{
    if (status != TRIVET_OK)
        fail(trivet_status_name(status), trivet_error());
}

static void *allocate(size_t bytes)
{
    void *memory = calloc(bytes, 1);
    if (!memory)
        fail("the picture", "it is too large for this machine's memory");
    return memory;
}

static trivet_array new_array(trivet_context *ctx, trivet_type type, size_t count)
{
    trivet_array array;
    check(trivet_alloc(ctx, &array, type, count));
    return array;
}

static size_t samples_in(const png_image *png)
{
    return (size_t)png->width * png->height * PNG_IMAGE_SAMPLE_CHANNELS(png->format);
}

static trivet_image image_of(trivet_array array, const png_image *png)
{
    const size_t channels = PNG_IMAGE_SAMPLE_CHANNELS(png->format);
    return trivet_as_image(array, png->width, png->height, channels,
                           png->width * channels * trivet_type_size(array.type));
}

/* An unsharp mask: image = (1 + amount) * image - amount * blur. */
static void sharpen(trivet_context *ctx, trivet_image image, const png_image *png)
{
    trivet_array sum = new_array(ctx, TRIVET_F32, samples_in(png));
    trivet_array blur = new_array(ctx, TRIVET_F32, samples_in(png));
    check(trivet_gaussian_blur(ctx, image_of(blur, png), image, sigma, 0, TRIVET_BORDER_MIRROR, 0,
                               0));
    check(trivet_convert_image(ctx, image_of(sum, png), image, 1 + amount, 0, 0));
    check(trivet_axpy(ctx, sum, -amount, blur, 0));
    check(trivet_convert_image(ctx, image, image_of(sum, png), 1, 0, 0));
    trivet_free(&sum);
    trivet_free(&blur);
}

/* A level becomes the share of all samples that are no brighter. Only the curve visits the host. */
static void equalize(trivet_context *ctx, trivet_array samples)
{
    uint64_t counts[LEVELS];
    uint8_t curve[LEVELS];
    uint64_t so_far = 0;
    check(trivet_histogram(ctx, trivet_host(counts, LEVELS), samples, 0));
    for (int level = 0; level < LEVELS; level++) {
        so_far += counts[level];
        curve[level] = (uint8_t)((so_far * (LEVELS - 1) + samples.count / 2) / samples.count);
    }
    check(trivet_gather(ctx, samples, trivet_host(curve, LEVELS), samples, 0));
}

/* The same proportions at the width that was asked for. */
static png_image resized(const png_image *in, const char *asked)
{
    png_image out = {.version = PNG_IMAGE_VERSION, .format = in->format};
    char *end = NULL;
    const uint64_t width = asked ? strtoull(asked, &end, 10) : in->width;
    if (asked && (*end || width < 1 || width > WIDEST))
        fail(asked, "the width must be a number from 1 to 16384");
    const uint64_t height = (width * in->height + in->width / 2) / in->width;
    if (asked && height > WIDEST)
        fail(asked, "at this width the picture would be more than 16384 pixels high");
    out.width = (uint32_t)width;
    out.height = height ? (uint32_t)height : 1;
    return out;
}

/* Through a new file, so that a failed write cannot damage an existing picture. */
static void save(png_image *png, const uint8_t *samples, const char *path)
{
    char *draft = allocate(strlen(path) + sizeof ".part");
    sprintf(draft, "%s.part", path);
    const bool is_written = png_image_write_to_file(png, draft, 0, samples, 0, NULL);
    if (!is_written || rename(draft, path) != 0) {
        const char *why = is_written ? strerror(errno) : png->message;
        remove(draft);
        fail(path, why);
    }
    free(draft);
}

int main(int argc, char **argv)
{
    if (argc < 3 || argc > 4)
        fail("usage", "photo INPUT.png OUTPUT.png [WIDTH]");
    png_image in = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&in, argv[1]))
        fail(argv[1], in.message);
    in.format &= PNG_FORMAT_FLAG_COLOR;
    in.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    png_image out = resized(&in, argv[3]);
    uint8_t *before = allocate(samples_in(&in));
    uint8_t *after = allocate(samples_in(&out));
    if (!png_image_finish_read(&in, NULL, before, 0, NULL))
        fail(argv[1], in.message);

    trivet_context *ctx;
    check(trivet_open(&ctx, NULL));
    trivet_array samples = new_array(ctx, TRIVET_U8, samples_in(&in));
    check(trivet_copy(ctx, samples, trivet_host(before, samples.count)));
    sharpen(ctx, image_of(samples, &in), &in);
    equalize(ctx, samples);
    check(trivet_resize(ctx, image_of(trivet_host(after, samples_in(&out)), &out),
                        image_of(samples, &in),
                        out.width < in.width ? TRIVET_SAMPLE_AREA : TRIVET_SAMPLE_BILINEAR, 0));
    save(&out, after, argv[2]);
    printf("%s: %u x %u pixels, made on %s\n", argv[2], out.width, out.height,
           trivet_backend_name(ctx));
    trivet_free(&samples);
    trivet_close(ctx);
    free(before);
    free(after);
    return EXIT_SUCCESS;
}
