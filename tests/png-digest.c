/* Prints a PNG's size, channels, and its minimum and maximum sample. */
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (argc != 2 || !png_image_begin_read_from_file(&png, argv[1]))
        return EXIT_FAILURE;
    const size_t size = (size_t)png.width * png.height * PNG_IMAGE_PIXEL_CHANNELS(png.format);
    unsigned char *samples = malloc(size);
    const int is_read = samples && png_image_finish_read(&png, NULL, samples, 0, NULL);
    int min = 255;
    int max = 0;
    for (size_t i = 0; is_read && i < size; i++) {
        min = samples[i] < min ? samples[i] : min;
        max = samples[i] > max ? samples[i] : max;
    }
    free(samples);
    printf("%u x %u x %u, %d to %d\n", png.width, png.height, PNG_IMAGE_PIXEL_CHANNELS(png.format),
           min, max);
    return is_read ? EXIT_SUCCESS : EXIT_FAILURE;
}
