/* One part of a factor times a complex number. A real factor leaves the other part out. */
HELPER T TYPED(part_times)(T real, T own, T imaginary, T other)
{
    return imaginary == 0 ? real * own : real * own + imaginary * other;
}

/* The last step of a product with a complex alpha or beta. A beta of 0 never reads c. */
HELPER void TYPED(scale_pair)(GLOBAL T *c, GLOBAL const T *sum, int has_sum, T alpha_re, T alpha_im,
                              T beta_re, T beta_im)
{
    T re = 0;
    T im = 0;
    if (has_sum) {
        re = TYPED(part_times)(alpha_re, sum[0], -alpha_im, sum[1]);
        im = TYPED(part_times)(alpha_re, sum[1], alpha_im, sum[0]);
    }
    if (beta_re != 0 || beta_im != 0) {
        const T old_re = TYPED(part_times)(beta_re, c[0], -beta_im, c[1]);
        const T old_im = TYPED(part_times)(beta_re, c[1], beta_im, c[0]);
        re = has_sum ? re + old_re : old_re;
        im = has_sum ? im + old_im : old_im;
    }
    c[0] = re;
    c[1] = im;
}
