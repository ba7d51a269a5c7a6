#!/bin/sh
# examples/voxel-grid, built against the moved SDK.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/sdk.sh
. "$abs_top_srcdir/tests/sdk.sh"
example=$abs_top_srcdir/examples/voxel-grid

gives_one_point_for_each_voxel() {
    trivet-kernel "$example/voxels.trv" -o voxels.c &&
        build voxel-grid -I. "$example/voxel-grid.c" voxels.c &&
        TRIVET_DEVICE=cpu ./voxel-grid cpu.xyz >said &&
        awk '{ print int($1 * 4 + 99), int($2 * 4 + 99), int($3 * 4 + 99) }' cpu.xyz |
        sort -u >cells && voxels=$(grep -c . cells) && [ "$voxels" -gt 5000 ] &&
        grep -x "200000 points became $voxels on cpu" said
}

matches_the_cpu_on() {
    TRIVET_DEVICE=$1 ./voxel-grid "$1.xyz" | grep " on $1\$" && cmp cpu.xyz "$1.xyz"
}

check 'voxel-grid gives one point for each voxel' gives_one_point_for_each_voxel
for backend in opencl cuda; do
    if has_device $backend; then
        check "voxel-grid gives the same file on $backend" matches_the_cpu_on $backend
    else
        skip "voxel-grid on $backend" 'no such device'
    fi
done
finish
