#define LANES (REGISTER_BYTES / sizeof(T))
#define TILE_COLUMNS (TILE_REGISTERS * LANES)
#define PANEL_COLUMNS (PANEL_BYTES / sizeof(T) / DEPTH)
#define DOT_LANES (DOT_LANE_BYTES / sizeof(T))

typedef T TYPED(vector) __attribute__((vector_size(REGISTER_BYTES), aligned(sizeof(T)), may_alias));

/* NEON's own type for the sums: with any other, gcc copies or spills each on every term. */
#ifdef __aarch64__
typedef __typeof__(_Generic((T)0, float : vdupq_n_f32, double : vdupq_n_f64)(0)) TYPED(sums);
#else
typedef TYPED(vector) TYPED(sums);
#endif

HELPER TYPED(sums) TYPED(fma_lanes)(T a, TYPED(vector) b, TYPED(sums) sum)
{
#if defined(__AVX512F__)
    return _Generic(a, float
                    : _mm512_fmadd_ps, double
                    : _mm512_fmadd_pd)(a - (TYPED(vector)){0}, b, sum);
#elif defined(__AVX2__)
    return _Generic(a, float
                    : _mm256_fmadd_ps, double
                    : _mm256_fmadd_pd)(a - (TYPED(vector)){0}, b, sum);
#elif defined(__aarch64__)
    return _Generic(a, float : vfmaq_f32, double : vfmaq_f64)(sum, b, a - (TYPED(vector)){0});
#else
    for (size_t i = 0; i < LANES; i++)
        sum[i] = TYPED(trivet_fma)(a, b[i], sum[i]);
    return sum;
#endif
}

/* Carries a whole tile's chains on through the packed terms, from +0 unless they have begun. */
static void TYPED(extend_tile)(T *sums, size_t stride, const T *a, const T *b, size_t terms,
                               bool has_begun)
{
    TYPED(sums) held[TILE_ROWS][TILE_REGISTERS];
#pragma GCC unroll 16
    for (size_t r = 0; r < TILE_ROWS; r++) {
        TYPED(vector) *row = (TYPED(vector) *)(sums + r * stride);
#pragma GCC unroll 16
        for (size_t v = 0; v < TILE_REGISTERS; v++)
            held[r][v] = has_begun ? (TYPED(sums))row[v] : (TYPED(sums)){0};
        /* The next tile's sums. */
        trivet_prefetch(row, sizeof held[r], sizeof held[r] + 1);
    }
    /* Not unrolled: gcc then hoists loads, and spills the sums. */
    for (size_t t = 0; t < terms; t++) {
        const TYPED(vector) *term = (const TYPED(vector) *)(b + t * TILE_COLUMNS);
#pragma GCC unroll 16
        for (size_t r = 0; r < TILE_ROWS; r++) {
#pragma GCC unroll 16
            for (size_t v = 0; v < TILE_REGISTERS; v++)
                held[r][v] = TYPED(fma_lanes)(a[r * DEPTH + t], term[v], held[r][v]);
        }
    }
#pragma GCC unroll 16
    for (size_t r = 0; r < TILE_ROWS; r++) {
#pragma GCC unroll 16
        for (size_t v = 0; v < TILE_REGISTERS; v++)
            ((TYPED(vector) *)(sums + r * stride))[v] = held[r][v];
    }
}

static void TYPED(extend_edge)(T *sums, size_t stride, size_t rows, size_t columns, const T *a,
                               const T *b, size_t terms, bool has_begun)
{
    T tile[TILE_ROWS * TILE_COLUMNS] = {0};
    for (size_t r = 0; r < rows && has_begun; r++)
        memcpy(tile + r * TILE_COLUMNS, sums + r * stride, columns * sizeof(T));
    TYPED(extend_tile)(tile, TILE_COLUMNS, a, b, terms, has_begun);
    for (size_t r = 0; r < rows; r++)
        memcpy(sums + r * stride, tile + r * TILE_COLUMNS, columns * sizeof(T));
}

/* One tile's rows, DEPTH apart, with zeros for those that are missing. */
static void TYPED(pack_rows)(T *packed, const T *a, trivet_lines lines, size_t rows, size_t terms)
{
    if (lines.term_step == 1) {
        for (size_t r = 0; r < rows; r++)
            memcpy(packed + r * DEPTH, a + r * lines.line_step, terms * sizeof(T));
    } else {
        for (size_t t = 0; t < terms; t++) {
            for (size_t r = 0; r < rows; r++)
                packed[r * DEPTH + t] = a[t * lines.term_step + r * lines.line_step];
        }
    }
    for (size_t r = rows; r < TILE_ROWS; r++)
        memset(packed + r * DEPTH, 0, terms * sizeof(T));
}

/* Tile after tile, each term's columns together, with zeros for those that are missing. */
static void TYPED(pack_columns)(T *packed, const T *b, trivet_lines lines, size_t columns,
                                size_t terms)
{
    enum {
        TERMS_AT_ONCE = 16 /* whole cache lines, whichever way b lies */
    };
    if (columns % TILE_COLUMNS != 0)
        memset(packed + (columns - columns % TILE_COLUMNS) * terms, 0,
               TILE_COLUMNS * terms * sizeof(T));
    const size_t step = lines.line_step == 1 ? TERMS_AT_ONCE : terms;
    for (size_t first = 0; first < terms; first += step) {
        for (size_t left = 0; left < columns; left += TILE_COLUMNS) {
            const size_t width = trivet_min(columns - left, TILE_COLUMNS);
            for (size_t t = first; t < trivet_min(first + step, terms); t++) {
                T *to = packed + left * terms + t * TILE_COLUMNS;
                const T *from = b + t * lines.term_step + left * lines.line_step;
                if (lines.line_step == 1 && width == TILE_COLUMNS) {
                    memcpy(to, from, TILE_COLUMNS * sizeof(T));
                    continue;
                }
                for (size_t c = 0; c < width; c++)
                    to[c] = from[c * lines.line_step];
            }
        }
    }
}

/* One tile's rows against a whole panel. It fetches the next rows while it works. */
static void TYPED(extend_strip)(T *sums, size_t stride, size_t rows, size_t columns, const T *a,
                                const T *panel, size_t terms, bool has_begun)
{
    const size_t strip_bytes = sizeof(T) * TILE_ROWS * DEPTH;
    const size_t share = strip_bytes / (PANEL_COLUMNS / TILE_COLUMNS);
    for (size_t c = 0; c < columns; c += TILE_COLUMNS) {
        trivet_prefetch(a, strip_bytes + c / TILE_COLUMNS * share, share);
        if (rows == TILE_ROWS && columns - c >= TILE_COLUMNS)
            TYPED(extend_tile)(sums + c, stride, a, panel + c * terms, terms, has_begun);
        else
            TYPED(extend_edge)
        (sums + c, stride, rows, trivet_min(columns - c, TILE_COLUMNS), a, panel + c * terms, terms,
         has_begun);
    }
}

static void TYPED(multiply)(void *sums, size_t stride, trivet_lines a, trivet_lines b, size_t terms,
                            void *room)
{
    T *panel = room;
    T *packed_a = panel + DEPTH * PANEL_COLUMNS;
    const size_t step = trivet_divide_up(terms, trivet_divide_up(terms, DEPTH));
    for (size_t done = 0; done < terms; done += step) {
        const size_t depth = trivet_min(terms - done, step);
        for (size_t left = 0; left < b.count; left += PANEL_COLUMNS) {
            const size_t columns = trivet_min(b.count - left, PANEL_COLUMNS);
            const T *of_b = (const T *)b.first + done * b.term_step + left * b.line_step;
            TYPED(pack_columns)(panel, of_b, b, columns, depth);
            for (size_t top = 0; top < a.count; top += TILE_ROWS) {
                const size_t rows = trivet_min(a.count - top, TILE_ROWS);
                const T *of_a = (const T *)a.first + done * a.term_step + top * a.line_step;
                T *strip = packed_a + (b.count > PANEL_COLUMNS ? top * DEPTH : 0);
                if (left == 0)
                    TYPED(pack_rows)(strip, of_a, a, rows, depth);
                TYPED(extend_strip)
                ((T *)sums + top * stride + left, stride, rows, columns, strip, panel, depth,
                 done > 0);
            }
        }
    }
}

static void TYPED(dot_rows)(void *sums, trivet_lines rows, const void *vector, size_t terms)
{
    const T *x = vector;
    for (size_t r = 0; r < rows.count; r++) {
        const T *row = (const T *)rows.first + r * rows.line_step;
        T lanes[DOT_LANES] = {0};
        size_t t = 0;
        for (; terms - t >= DOT_LANES; t += DOT_LANES) {
            for (size_t i = 0; i < DOT_LANES; i++)
                lanes[i] = TYPED(trivet_fma)(row[t + i], x[t + i], lanes[i]);
        }
        for (size_t i = 0; i < terms - t; i++)
            lanes[i] = TYPED(trivet_fma)(row[t + i], x[t + i], lanes[i]);
#pragma GCC unroll 16
        for (size_t half = DOT_LANES / 2; half > 0; half /= 2) {
            for (size_t i = 0; i < half; i++)
                lanes[i] += lanes[i + half];
        }
        ((T *)sums)[r] = lanes[0];
    }
}

static void TYPED(dot_columns)(void *results, trivet_lines columns, const void *x, size_t terms)
{
    T *restrict sums = memset(results, 0, columns.count * sizeof(T));
    for (size_t t = 0; t < terms; t++) {
        const T *row = (const T *)columns.first + t * columns.term_step;
        const T factor = ((const T *)x)[t];
        for (size_t c = 0; c < columns.count; c++)
            sums[c] = TYPED(trivet_fma)(row[c], factor, sums[c]);
    }
}

static void TYPED(finish)(void *results, const void *slice_sums, size_t count, size_t slices,
                          size_t slice_step, double alpha, double beta)
{
    enum {
        BLOCK = 256
    };
    T *c = results;
    for (size_t i = 0; i < count && slices == 0; i++)
        c[i] = beta == 0 ? 0 : (T)beta * c[i];
    for (size_t first = 0; first < count && slices > 0; first += BLOCK) {
        const size_t length = trivet_min(count - first, BLOCK);
        const T *sums = (const T *)slice_sums + first;
        T total[BLOCK];
        memcpy(total, sums, length * sizeof(T));
        for (size_t slice = 1; slice < slices; slice++) {
            for (size_t i = 0; i < length; i++)
                total[i] += sums[slice * slice_step + i];
        }
        if (beta == 0) {
            for (size_t i = 0; i < length; i++)
                c[first + i] = (T)alpha * total[i];
        } else {
            for (size_t i = 0; i < length; i++)
                c[first + i] = (T)alpha * total[i] + (T)beta * c[first + i];
        }
    }
}

static const trivet_matrix_steps TYPED(steps) = {
    TILE_ROWS,       TILE_COLUMNS,       DEPTH,        PANEL_COLUMNS, TYPED(multiply),
    TYPED(dot_rows), TYPED(dot_columns), TYPED(finish)};
