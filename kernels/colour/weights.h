/* What the host works out for CPU and GPU code alike. */
#ifndef TRIVET_KERNELS_COLOUR_WEIGHTS_H
#define TRIVET_KERNELS_COLOUR_WEIGHTS_H

/* A GPU's tile of pixels that are mixed without staging. */
#define MIXING_GROUP 128
#define MIXED_ROWS 4

/* Channel c of out starts as starts[c], and takes in weights[4 * c + i] times channel i of in, in
   order. A weight of 0 is left out. */
typedef struct channel_mix {
    float starts[4];
    float weights[16];
} channel_mix;

/* To RGB, channel c is luma[0] (y - black) + (u[c] (u - grey) + v[c] (v - grey)). From RGB, each of
   the three weighs the channels by WEIGH_RGB, and black or grey is added. The chroma's take a
   block's sums. */
typedef struct yuv_weights {
    float luma[3];
    float u[3];
    float v[3];
    float black;
    float grey;
} yuv_weights;

/* Green comes last, so that RGB and BGR give the same bits. */
#define WEIGH_RGB(weights, first, green, third)                                                    \
    (((weights)[0] * (first) + (weights)[2] * (third)) + (weights)[1] * (green))

/* A sample x becomes (x & kept[i]) | given[i], in bits, where i is 1 if x is above the level. */
typedef struct threshold_rule {
    float level;
    unsigned int kept[2];
    unsigned int given[2];
} threshold_rule;

#endif
