/* What lies beyond an edge, for CPU and GPU code alike. The values are trivet_border's. */
#define BORDER_CLAMP 1
#define BORDER_MIRROR 2
#define BORDER_CONSTANT 3

/* The pixel that stands in for pixel i of count, or -1 for the fill. */
HELPER int pixel_for(int i, int count, int border)
{
    if (i >= 0 && i < count)
        return i;
    if (border == BORDER_CONSTANT)
        return -1;
    if (border == BORDER_CLAMP || count == 1)
        return i < 0 ? 0 : count - 1;
    const int period = 2 * (count - 1);
    const int phase = (i < 0 ? -i : i) % period;
    return phase < count ? phase : period - phase;
}

/* The same for sample i of a row. */
HELPER int sample_for(int i, int width, int channels, int border)
{
    const int pixel = (i < 0 ? i - channels + 1 : i) / channels;
    const int source = pixel_for(pixel, width, border);
    return source < 0 ? -1 : i + (source - pixel) * channels;
}
