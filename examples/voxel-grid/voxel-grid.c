/* Usage: voxel-grid OUT.xyz   Thins a random point cloud to the centroid of each occupied voxel.

   trivet-kernel voxels.trv -o voxels.c
   cc voxel-grid.c voxels.c -o voxel-grid $(pkg-config --cflags --libs trivet) -lm */
#include "voxels.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    POINTS = 200000,
    CELLS_PER_UNIT = 4,
    AXES = 3
};

static trivet_context *ctx;

static void must(trivet_status status)
{
    if (status != TRIVET_OK) {
        fprintf(stderr, "voxel-grid: %s\n", trivet_error());
        exit(EXIT_FAILURE);
    }
}

static trivet_array new_array(trivet_type type)
{
    trivet_array array;
    must(trivet_alloc(ctx, &array, type, POINTS));
    return array;
}

/* Returns the number of voxels. */
static size_t find_centroids(float centroids[AXES][POINTS], const trivet_array cloud[AXES])
{
    trivet_array keys = new_array(TRIVET_U64);
    trivet_array voxels = new_array(TRIVET_U64);
    trivet_array order = new_array(TRIVET_U32);
    trivet_array values = new_array(TRIVET_F32);
    trivet_array sizes = new_array(TRIVET_F32);
    uint32_t count = 0;
    must(
        voxel_keys(ctx, trivet_range1(POINTS), keys, cloud[0], cloud[1], cloud[2], CELLS_PER_UNIT));
    must(trivet_iota(ctx, order, 0, 1, 0));
    must(trivet_sort_pairs(ctx, keys, order, 0));
    must(trivet_fill(ctx, values, trivet_host(&(float){1}, 1), 0));
    must(trivet_reduce_by_key(ctx, voxels, sizes, trivet_host(&count, 1), TRIVET_ADD, keys, values,
                              0));
    for (int axis = 0; axis < AXES; axis++) {
        const trivet_array sums = trivet_host(centroids[axis], count);
        must(trivet_gather(ctx, values, cloud[axis], order, 0));
        must(trivet_reduce_by_key(ctx, trivet_slice(voxels, 0, count), sums, trivet_host(&count, 1),
                                  TRIVET_ADD, keys, values, 0));
        must(trivet_binary(ctx, sums, TRIVET_DIV, sums, trivet_slice(sizes, 0, count), 0));
    }
    trivet_free(&keys);
    trivet_free(&voxels);
    trivet_free(&order);
    trivet_free(&values);
    trivet_free(&sizes);
    return count;
}

int main(int argc, char **argv)
{
    static float centroids[AXES][POINTS];
    if (argc != 2) {
        fputs("Usage: voxel-grid OUT.xyz\n", stderr);
        return EXIT_FAILURE;
    }
    must(trivet_open(&ctx, NULL));
    trivet_array cloud[AXES];
    for (unsigned axis = 0; axis < AXES; axis++) {
        cloud[axis] = new_array(TRIVET_F32);
        must(trivet_random_normal(ctx, cloud[axis], 1, axis, 0, 0));
    }
    const size_t count = find_centroids(centroids, cloud);
    FILE *file = fopen(argv[1], "w");
    for (size_t i = 0; file && i < count; i++)
        fprintf(file, "%.9g %.9g %.9g\n", centroids[0][i], centroids[1][i], centroids[2][i]);
    if (!file || ferror(file) || fclose(file) != 0) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    printf("%d points became %zu on %s\n", POINTS, count, trivet_backend_name(ctx));
    for (int axis = 0; axis < AXES; axis++)
        trivet_free(&cloud[axis]);
    trivet_close(ctx);
    return EXIT_SUCCESS;
}
