/* The instructions of a tile that work on one element or one pair at a time. Each item loads a few
   before it stores any. */

#define MOVED_AT_ONCE 4
#define MIXED_AT_ONCE 2

HELPER IN_LOCAL COMPLEX *place_of(const tile *own, const fft_instruction *now, uint32_t line,
                                  uint32_t element)
{
    return own->points + line * own->shape.pitch + own->entries[now->entries + element];
}

HELPER COMPLEX read_element(const tile *own, const fft_instruction *now, bool reads_in,
                            uint32_t line, uint32_t element)
{
    return reads_in ? load_point(in_line(own, line) + element * own->from.stride, &own->from)
                    : *place_of(own, now, line, element);
}

HELPER void write_element(const tile *own, const fft_instruction *now, bool writes_out,
                          uint32_t line, uint32_t element, COMPLEX z)
{
    if (writes_out)
        store_point(out_line(own, line) + element * own->to.stride, &own->to, z);
    else
        *place_of(own, now, line, element) = z;
}

HELPER void move_elements(const tile *own, const fft_instruction *now, bool reads_in,
                          bool writes_out)
{
    const int flags = now->flags;
    EACH_BATCH (u, MOVED_AT_ONCE) {
        unit at[MOVED_AT_ONCE];
        COMPLEX held[MOVED_AT_ONCE];
        EACH_POINT (i, MOVED_AT_ONCE) {
            find_unit(&at[i], u + i * own->shape.items, own, now);
            held[i] = TYPED(complex_of)(0, 0);
            if (at[i].is_there && (reads_in || now->kind == FFT_MOVE))
                held[i] = read_element(own, now, reads_in, at[i].line, now->from + at[i].number);
        }
        if (flags & (FFT_CONJUGATES_FIRST | FFT_READS_REAL | FFT_HAS_FACTORS | FFT_CONJUGATES_LAST |
                     FFT_IS_SCALED)) {
            EACH_POINT (i, MOVED_AT_ONCE) {
                held[i] = as_read(held[i], flags, flags & FFT_READS_REAL);
                if (flags & FFT_HAS_FACTORS)
                    held[i] = TYPED(times)(
                        held[i], own->table[now->factors + (at[i].is_there ? at[i].number : 0)]);
                held[i] = as_written(held[i], flags, scale_of(own, now));
            }
        }
        EACH_POINT (i, MOVED_AT_ONCE) {
            if (at[i].is_there)
                write_element(own, now, writes_out, at[i].line,
                              now->to + (flags & FFT_GOES_BACKWARDS ? -1 : 1) * at[i].number,
                              held[i]);
        }
    }
}

/* Pairs go from in to the tile, and then the first is real, or else from the tile to out. */
HELPER void mix_pairs(const tile *own, const fft_instruction *now, bool reads_in)
{
    const int flags = reads_in ? FFT_CONJUGATES_FIRST : 0;
    EACH_BATCH (u, MIXED_AT_ONCE) {
        unit at[MIXED_AT_ONCE];
        COMPLEX low[MIXED_AT_ONCE];
        COMPLEX high[MIXED_AT_ONCE];
        COMPLEX twiddles[MIXED_AT_ONCE];
        EACH_POINT (i, MIXED_AT_ONCE) {
            find_unit(&at[i], u + i * own->shape.items, own, now);
            const uint32_t k = at[i].is_there ? at[i].number : 0;
            low[i] = high[i] = TYPED(complex_of)(0, 0);
            /* A tile is too short for twiddles that are products. */
            twiddles[i] = own->pair_table[k];
            if (at[i].is_there) {
                low[i] = read_element(own, now, reads_in, at[i].line, k);
                high[i] = read_element(own, now, reads_in, at[i].line,
                                       k > 0 || reads_in ? now->count - k : 0);
            }
        }
        EACH_POINT (i, MIXED_AT_ONCE) {
            const uint32_t k = at[i].number;
            mix(&low[i], &high[i], twiddles[i], flags, k == 0 && reads_in,
                reads_in ? 1 : scale_of(own, now));
            if (at[i].is_there && 2 * k < now->count && (k > 0 || !reads_in))
                write_element(own, now, !reads_in, at[i].line, now->count - k, high[i]);
            if (at[i].is_there)
                write_element(own, now, !reads_in, at[i].line, k, low[i]);
        }
    }
}

HELPER void take_move(const tile *own, const fft_instruction *now)
{
    const bool reads_in = now->flags & FFT_READS_IN;
    const bool writes_out = now->flags & FFT_WRITES_OUT;
    if (now->kind == FFT_PAIRS && reads_in)
        mix_pairs(own, now, true);
    else if (now->kind == FFT_PAIRS)
        mix_pairs(own, now, false);
    else if (TRIVET_REGISTERS >= FFT_MANY_REGISTERS && reads_in && !writes_out)
        move_elements(own, now, true, false);
    else if (TRIVET_REGISTERS >= FFT_MANY_REGISTERS && !reads_in && writes_out)
        move_elements(own, now, false, true);
    else
        move_elements(own, now, reads_in, writes_out);
}
