/* Gaussian weights from f32 sums, products and quotients alone, so that every device can make the
   same ones for itself. Falloff is log2(e) / (2 sigma^2). */

#define MOST_TAPS 1023

/* 2^-x, for x >= 0: Taylor's series about the nearest whole number. */
HELPER float power_of_half(float x)
{
    if (x > 100.0F)
        return 0;
    int whole = (int)(x + 0.5F);
    const float rest = ((float)whole - x) * 0.693147181F;
    float power = 1;
    for (int term = 7; term > 0; term--)
        power = 1 + power * rest / (float)term;
    for (; whole >= 16; whole -= 16)
        power /= 65536.0F;
    return power / (float)(1 << whole);
}

HELPER float bell(int tap, int taps, float falloff)
{
    const int distance = tap - taps / 2;
    return power_of_half((float)(distance * distance) * falloff);
}
