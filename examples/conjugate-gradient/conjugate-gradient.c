/* Solves Poisson's equation on a square grid by conjugate gradients. Every scalar of an iteration
 * stays on the device, so the calls are only queued, and the host waits once in 50 iterations to
 * see the residual. The solution has the same bits on every device.
 *
 *     cc -O2 conjugate-gradient.c -o conjugate-gradient $(pkg-config --cflags --libs trivet) -lm
 *     ./conjugate-gradient [SIDE] */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <trivet.h>

enum {
    DEFAULT_SIDE = 256,
    MAX_SIDE = 20000, /* so that the row starts fit in 32 bits */
    ITERATIONS_PER_LOOK = 50
};

static const double tolerance = 1e-10;

static trivet_context *ctx;

static void fail(const char *reason)
{
    fprintf(stderr, "conjugate-gradient: %s\n", reason);
    exit(EXIT_FAILURE);
}

static void check(trivet_status status)
{
    if (status != TRIVET_OK)
        fail(trivet_error());
}

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        fail("the host is out of memory");
    return memory;
}

static trivet_array new_array(trivet_type type, size_t count)
{
    trivet_array array;
    check(trivet_alloc(ctx, &array, type, count));
    return array;
}

static trivet_array upload(trivet_array on_host)
{
    const trivet_array array = new_array(on_host.type, on_host.count);
    check(trivet_copy(ctx, array, on_host));
    return array;
}

static double download(trivet_array scalar)
{
    double value;
    check(trivet_copy(ctx, trivet_host(&value, 1), scalar));
    return value;
}

/* The arrays of a sparse matrix. A view of them owns nothing, so these are what is freed. */
typedef struct storage {
    trivet_array values;
    trivet_array indices;
    trivet_array row_starts;
} storage;

/* Four times each point, less its neighbours. */
static storage new_laplacian(int32_t side)
{
    const size_t n = (size_t)side * (size_t)side;
    double *values = allocate(5 * n, sizeof *values);
    int32_t *indices = allocate(5 * n, sizeof *indices);
    int32_t *starts = allocate(n + 1, sizeof *starts);
    size_t count = 0;
    for (int32_t point = 0; point < side * side; point++) {
        static const int32_t offsets[5][2] = {{0, -1}, {-1, 0}, {0, 0}, {1, 0}, {0, 1}};
        for (int k = 0; k < 5; k++) {
            const int32_t x = point % side + offsets[k][0];
            const int32_t y = point / side + offsets[k][1];
            if (x < 0 || x >= side || y < 0 || y >= side)
                continue;
            indices[count] = y * side + x;
            values[count] = indices[count] == point ? 4 : -1;
            count++;
        }
        starts[point + 1] = (int32_t)count;
    }
    const storage s = {upload(trivet_host(values, count)), upload(trivet_host(indices, count)),
                       upload(trivet_host(starts, n + 1))};
    free(values);
    free(indices);
    free(starts);
    return s;
}

/* The divisor is never negative. It is 0 once the solution is exact, and then so is the dividend.
 */
static void divide(trivet_array quotient, trivet_array dividend, trivet_array divisor)
{
    check(trivet_binary(ctx, quotient, TRIVET_MAX, divisor, trivet_scalar(TRIVET_F64, 1e-300), 0));
    check(trivet_binary(ctx, quotient, TRIVET_DIV, dividend, quotient, 0));
}

/* Solves a x = b, from x = 0. Returns the number of iterations. */
static size_t solve(trivet_array x, trivet_csr a, trivet_array b)
{
    const trivet_array one = trivet_scalar(TRIVET_F64, 1);
    const trivet_array minus_one = trivet_scalar(TRIVET_F64, -1);
    trivet_array residual = upload(b);
    trivet_array direction = upload(b);
    trivet_array product = new_array(TRIVET_F64, b.count);
    trivet_array scalars = new_array(TRIVET_F64, 4);
    const trivet_array squares[2] = {trivet_slice(scalars, 0, 1), trivet_slice(scalars, 1, 1)};
    const trivet_array curvature = trivet_slice(scalars, 2, 1);
    const trivet_array factor = trivet_slice(scalars, 3, 1);

    check(trivet_fill(ctx, x, trivet_scalar(TRIVET_F64, 0), 0));
    check(trivet_dot(ctx, squares[0], residual, residual, 0));
    const double goal = tolerance * tolerance * download(squares[0]);
    size_t done = 0;
    while (done % ITERATIONS_PER_LOOK != 0 || download(squares[done % 2]) > goal) {
        const trivet_array before = squares[done % 2];
        const trivet_array after = squares[++done % 2];
        check(trivet_spmv(ctx, product, 1, a, direction, 0, 0));
        check(trivet_dot(ctx, curvature, direction, product, 0));
        divide(factor, before, curvature);
        check(trivet_axpby(ctx, x, factor, direction, one, 0));
        check(trivet_binary(ctx, factor, TRIVET_MUL, factor, minus_one, 0));
        check(trivet_axpby(ctx, residual, factor, product, one, 0));
        check(trivet_dot(ctx, after, residual, residual, 0));
        divide(factor, after, before);
        check(trivet_axpby(ctx, direction, one, residual, factor, 0));
    }
    trivet_free(&residual);
    trivet_free(&direction);
    trivet_free(&product);
    trivet_free(&scalars);
    return done;
}

static double norm_of(trivet_array vector)
{
    double square;
    check(trivet_dot(ctx, trivet_host(&square, 1), vector, vector, 0));
    return sqrt(square);
}

int main(int argc, char **argv)
{
    char *end = NULL;
    const long side = argc > 1 ? strtol(argv[1], &end, 10) : DEFAULT_SIDE;
    if (argc > 2 || (end && *end) || side < 1 || side > MAX_SIDE)
        fail("give one side for the grid, from 1 to 20000");
    check(trivet_open(&ctx, NULL));

    /* A unit source on the unit square, whose edges are held at 0. */
    const size_t n = (size_t)side * (size_t)side;
    const double spacing = 1 / (double)(side + 1);
    storage s = new_laplacian((int32_t)side);
    const trivet_csr a = trivet_as_csr(s.values, s.indices, s.row_starts, n, n);
    trivet_array x = new_array(TRIVET_F64, n);
    trivet_array b = new_array(TRIVET_F64, n);
    check(trivet_fill(ctx, b, trivet_scalar(TRIVET_F64, spacing * spacing), 0));
    const size_t iterations = solve(x, a, b);

    const double source = norm_of(b);
    check(trivet_spmv(ctx, b, -1, a, x, 1, 0));
    double peak;
    check(trivet_reduce(ctx, trivet_host(&peak, 1), TRIVET_MAX, x, 0));
    printf("%zu unknowns on %s\n", n, trivet_backend_name(ctx));
    printf("%zu iterations, residual %.3g, peak %.17g\n", iterations, norm_of(b) / source, peak);

    trivet_free(&x);
    trivet_free(&b);
    trivet_free(&s.values);
    trivet_free(&s.indices);
    trivet_free(&s.row_starts);
    trivet_close(ctx);
    return EXIT_SUCCESS;
}
