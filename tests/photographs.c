/* Usage: photographs FILE.png...   Holds the image calls, on $TRIVET_DEVICE, to the textbook
   formulas in double precision. Prints the worst error of each, in levels of 255. */
#include <math.h>
#include <png.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <trivet.h>

typedef enum kind {
    GAUSSIAN,
    BOX,
    BILINEAR,
    AREA,
    KINDS
} kind;

enum {
    RADIUS = 4
};
static const double sigma = 1.3;

static void must(bool is_fine, const char *why)
{
    if (!is_fine) {
        fprintf(stderr, "photographs: %s\n", why);
        exit(EXIT_FAILURE);
    }
}

/* Of input pixel j in output pixel i, before the weights are made to sum to 1. */
static double weight_of(kind k, int i, int j, double ratio)
{
    if (k == BILINEAR)
        return fmax(1 - fabs((i + 0.5) * ratio - (j + 0.5)), 0);
    if (k == AREA)
        return fmax(fmin((i + 1) * ratio, j + 1) - fmax(i * ratio, j), 0);
    return abs(i - j) > RADIUS ? 0 : k == BOX ? 1 : exp(-(i - j) * (i - j) / (2 * sigma * sigma));
}

static size_t clamped(int i, size_t count)
{
    return i < 0 ? 0 : (size_t)i < count ? (size_t)i : count - 1;
}

static double exact(kind k, const trivet_image *out, const trivet_image *in, size_t sample)
{
    const int x = (int)(sample / in->channels % out->width);
    const int y = (int)(sample / in->channels / out->width);
    const double across = (double)in->width / (double)out->width;
    const double down = (double)in->height / (double)out->height;
    double sum = 0;
    double total = 0;
    for (int v = (int)(y * down) - RADIUS; v <= (int)(y * down) + RADIUS; v++) {
        const double of_row = weight_of(k, y, v, down);
        for (int u = (int)(x * across) - RADIUS; u <= (int)(x * across) + RADIUS; u++) {
            const double weight = of_row * weight_of(k, x, u, across);
            const size_t pixel = clamped(v, in->height) * in->width + clamped(u, in->width);
            sum +=
                weight * ((uint8_t *)in->array.data)[pixel * in->channels + sample % in->channels];
            total += weight;
        }
    }
    return sum / total;
}

static trivet_image new_image(trivet_type type, size_t width, size_t height, size_t channels)
{
    const size_t row_bytes = width * channels * trivet_type_size(type);
    return trivet_as_image(trivet_view(malloc(height * row_bytes), type, width * height * channels),
                           width, height, channels, row_bytes);
}

static trivet_status apply(trivet_context *ctx, kind k, trivet_image out, trivet_image in)
{
    const trivet_border clamp = TRIVET_BORDER_CLAMP;
    if (k == GAUSSIAN)
        return trivet_gaussian_blur(ctx, out, in, sigma, 0, clamp, 0, 0);
    if (k == BOX)
        return trivet_box_blur(ctx, out, in, 2 * RADIUS + 1, 2 * RADIUS + 1, clamp, 0, 0);
    return trivet_resize(ctx, out, in, k == AREA ? TRIVET_SAMPLE_AREA : TRIVET_SAMPLE_BILINEAR, 0);
}

static double worst_error(trivet_context *ctx, kind k, trivet_type type, trivet_image photo)
{
    const size_t percent = k == BILINEAR ? 137 : k == AREA ? 41 : 100;
    const trivet_image in = new_image(type, photo.width, photo.height, photo.channels);
    const trivet_image out =
        new_image(type, photo.width * percent / 100, photo.height * percent / 100, photo.channels);
    const trivet_image floats = new_image(TRIVET_F32, out.width, out.height, out.channels);
    const double scale = type == TRIVET_U16 ? 257 : 1;
    must(!trivet_convert_image(ctx, in, photo, scale, 0, 0) && !apply(ctx, k, out, in) &&
             !trivet_convert_image(ctx, floats, out, 1, 0, 0),
         trivet_error());
    double worst = 0;
    for (size_t i = 0; i < floats.array.count; i++) {
        const double error = ((float *)floats.array.data)[i] / scale - exact(k, &out, &photo, i);
        worst = isnan(error) ? INFINITY : fmax(worst, fabs(error));
    }
    free(in.array.data);
    free(out.array.data);
    free(floats.array.data);
    return worst;
}

int main(int argc, char **argv)
{
    static const char *const names[KINDS] = {"Gaussian", "box", "bilinear", "area"};
    static const trivet_type types[] = {TRIVET_U8, TRIVET_U16, TRIVET_F32};
    static const double rounding[] = {0.5, 0.5 / 257, 0};
    trivet_context *ctx;
    must(argc > 1, "name a PNG file");
    must(!trivet_open(&ctx, NULL), trivet_error());
    for (int file = 1; file < argc; file++) {
        png_image png = {.version = PNG_IMAGE_VERSION};
        must(png_image_begin_read_from_file(&png, argv[file]), png.message);
        png.format &= PNG_FORMAT_FLAG_COLOR;
        const trivet_image photo =
            new_image(TRIVET_U8, png.width, png.height, PNG_IMAGE_SAMPLE_CHANNELS(png.format));
        must(png_image_finish_read(&png, NULL, photo.array.data, 0, NULL), png.message);
        for (int i = 0; i < 3 * KINDS; i++) {
            const double worst = worst_error(ctx, (kind)(i / 3), types[i % 3], photo);
            printf("%s %s: %.6f\n", names[i / 3], trivet_type_name(types[i % 3]), worst);
            must(worst <= rounding[i % 3] + 2e-4, "that is more than rounding explains");
        }
        free(photo.array.data);
    }
    trivet_close(ctx);
    return EXIT_SUCCESS;
}
