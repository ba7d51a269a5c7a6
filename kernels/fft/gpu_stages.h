/* One stage of a tile. A stage that reaches global memory has packed numbers there. The includer
   defines IS_FOR_POWERS and IS_FOR_PADDED. */

#ifdef TRIVET_PLAIN
#define EACH_UP_TO EACH_POINT
#else
/* The bound is a constant, so that the points stay in registers. */
#define EACH_UP_TO(i, count)                                                                       \
    EACH_POINT (i, FFT_MAX_RADIX)                                                                  \
        if (i < (count))
#endif

/* Bluestein's method pads to lengths that these never divide. */
HELPER bool can_be_padded(int radix)
{
    return IS_FOR_PADDED && (radix < 9 || radix % 2 == 0);
}

/* Takes an entry of a table, and goes on to the next. */
HELPER COMPLEX next_entry(GLOBAL const COMPLEX **place, uint32_t step)
{
    GLOBAL const COMPLEX *entry = *place;
#if TRIVET_CUDA
    /* Left alone, nvcc works out each place afresh, in twice the instructions. */
    asm("add.s64 %0, %0, %1;" : "+l"(*place) : "l"((uint64_t)step * sizeof(COMPLEX)));
    return __ldg(entry);
#else
    *place += step;
    return *entry;
#endif
}

/* The first stage's butterflies are in order, so its loads need not wait for their entries. */
HELPER void load_points(COMPLEX *v, const tile *own, const fft_instruction *now, const unit *at,
                        int radix)
{
    GLOBAL const uint8_t *from = in_line(own, at->line) + at->number * own->from.stride;
    const trivet_index step = now->units * own->from.stride;
    if (can_be_padded(radix) && now->flags & FFT_OPENS) {
        GLOBAL const COMPLEX *chirp = own->table + (own->chirp + at->number);
        const int left = own->core_length - (int)at->number;
        /* At least half the points are zeros. */
        EACH_UP_TO (j, (radix + 1) / 2) {
            if (j * now->units < left)
                v[j] = LOAD_PAST_L1((GLOBAL const COMPLEX *)from);
            from += step;
        }
        EACH_UP_TO (j, (radix + 1) / 2) {
            if (j * now->units < left)
                v[j] =
                    TYPED(times)(as_read(v[j], now->flags, false), next_entry(&chirp, now->units));
        }
        return;
    }
    EACH_UP_TO (j, radix) {
        v[j] = LOAD_PAST_L1((GLOBAL const COMPLEX *)from);
        from += step;
    }
}

/* Keeps the twiddles for later if there are the registers, and else multiplies the points by them.
 */
HELPER void take_twiddles(COMPLEX *v, COMPLEX *kept, const tile *own, const fft_instruction *now,
                          uint32_t column, int radix)
{
    if (IS_FOR_PADDED || now->low_bits == 0) {
        GLOBAL const COMPLEX *twiddle = own->table + (now->factors + column);
        EACH_UP_TO (k, radix - 1) {
            kept[k] = next_entry(&twiddle, now->to);
            v[k + 1] = IS_FOR_POWERS ? v[k + 1] : TYPED(times)(v[k + 1], kept[k]);
        }
        return;
    }
    const uint32_t lows = 1u << now->low_bits;
    GLOBAL const COMPLEX *low = own->table + (now->factors + (column & (lows - 1)));
    GLOBAL const COMPLEX *high =
        own->table + (now->factors + lows + FFT_OVERHANG + (column >> now->low_bits));
    EACH_UP_TO (k, radix - 1) {
        kept[k] = TYPED(times)(next_entry(&low, now->to), next_entry(&high, now->to));
        v[k + 1] = IS_FOR_POWERS ? v[k + 1] : TYPED(times)(v[k + 1], kept[k]);
    }
}

HELPER void store_points(COMPLEX *v, const tile *own, const fft_instruction *now, uint32_t line,
                         uint32_t index, int radix)
{
    GLOBAL uint8_t *to = out_line(own, line) + index * own->to.stride;
    const trivet_index step = now->units * own->to.stride;
    if (can_be_padded(radix) && now->flags & FFT_CLOSES) {
        GLOBAL const COMPLEX *chirp = own->table + (own->chirp + index);
        EACH_UP_TO (k, (radix + 1) / 2) {
            if (k * now->units < own->core_length - (int)index)
                *(GLOBAL COMPLEX *)to =
                    as_written(TYPED(times)(as_read(v[k], FFT_CONJUGATES_FIRST, false),
                                            next_entry(&chirp, now->units)),
                               now->flags, scale_of(own, now));
            to += step;
        }
        return;
    }
    if (now->flags & (FFT_IS_SCALED | FFT_CONJUGATES_LAST)) {
        EACH_UP_TO (k, radix)
            v[k] = as_written(v[k], now->flags, scale_of(own, now));
    }
    EACH_UP_TO (k, radix) {
        *(GLOBAL COMPLEX *)to = v[k];
        to += step;
    }
}

HELPER void take_butterflies(const tile *own, const fft_instruction *now, int radix)
{
    EACH_BATCH (u, 1) {
        unit at;
        find_unit(&at, u, own, now);
        if (!at.is_there)
            continue;
        const uint32_t entry = own->entries[now->entries + at.number];
        const uint32_t index = entry >> FFT_PLACE_BITS;
        IN_LOCAL COMPLEX *place =
            own->points + at.line * own->shape.pitch + (entry & ((1u << FFT_PLACE_BITS) - 1));
        COMPLEX v[FFT_MAX_RADIX];
        EACH_POINT (j, FFT_MAX_RADIX)
            v[j].re = v[j].im = 0;
        if (now->flags & FFT_READS_IN) {
            load_points(v, own, now, &at, radix);
        } else {
            EACH_UP_TO (j, radix)
                v[j] = place[j * now->from];
        }
        /* The first stage's butterflies are in order, so its twiddles need not wait for the entry.
         */
        const uint32_t first_point = now->flags & FFT_IS_LAST                     ? 0
                                     : IS_FOR_POWERS && now->flags & FFT_READS_IN ? at.number
                                                                                  : index;
        const uint32_t column = column_of(own, at.line) + first_point * own->columns;
        COMPLEX twiddles[FFT_MAX_RADIX - 1];
        if (IS_FOR_POWERS && now->flags & FFT_HAS_TWIDDLES)
            take_twiddles(v, twiddles, own, now, column, radix);
        if ((now->flags & (FFT_CONJUGATES_FIRST | FFT_OPENS)) == FFT_CONJUGATES_FIRST) {
            EACH_UP_TO (j, radix)
                v[j].im = -v[j].im;
        }
        TYPED(butterfly)(v, radix);
        if (IS_FOR_POWERS && now->flags & FFT_HAS_TWIDDLES) {
            EACH_UP_TO (k, radix - 1)
                v[k + 1] = TYPED(times)(v[k + 1], twiddles[k]);
        } else if (now->flags & FFT_HAS_TWIDDLES) {
            take_twiddles(v, twiddles, own, now, column, radix);
        } else if (can_be_padded(radix) && now->flags & FFT_FILTERS) {
            GLOBAL const COMPLEX *filter = own->table + (own->chirp + own->core_length + index);
            EACH_UP_TO (k, radix)
                v[k] = as_read(TYPED(times)(v[k], next_entry(&filter, now->units)),
                               FFT_CONJUGATES_FIRST, false);
        }
        if (now->flags & FFT_WRITES_OUT) {
            store_points(v, own, now, at.line, index, radix);
        } else {
            EACH_UP_TO (k, radix)
                place[k * now->from] = v[k];
        }
    }
}
