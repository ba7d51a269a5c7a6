#!/bin/sh
# examples/conjugate-gradient, built against the moved SDK.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/sdk.sh
. "$abs_top_srcdir/tests/sdk.sh"

# The series for the continuous problem gives 0.0736714 at the centre.
finds_the_known_peak() {
    build solver "$abs_top_srcdir/examples/conjugate-gradient/conjugate-gradient.c" &&
        TRIVET_DEVICE=cpu ./solver 99 >said && cat said && sed 1d said >cpu.txt &&
        awk '{ exit !($4 + 0 < 1e-9 && $6 > 0.07366 && $6 < 0.07368) }' cpu.txt
}

# One unknown is exact after one iteration, and the next would divide 0 by 0.
outlasts_an_exact_solution() {
    TRIVET_DEVICE=cpu ./solver 1 | grep 'residual 0, peak 0.0625$'
}

refuses_a_bad_side() {
    for side in 0 -3 12x '' 99999999999; do
        ! ./solver "$side" 2>said && grep 'from 1 to' said || return
    done
}

matches_the_cpu_on() {
    TRIVET_DEVICE=$1 ./solver 99 >said && grep " on $1\$" said && sed 1d said | cmp cpu.txt -
}

check 'conjugate-gradient finds the known peak' finds_the_known_peak
check 'conjugate-gradient outlasts an exact solution' outlasts_an_exact_solution
check 'conjugate-gradient refuses a bad side' refuses_a_bad_side
for backend in opencl cuda; do
    if has_device $backend; then
        check "conjugate-gradient gives the same bits on $backend" matches_the_cpu_on $backend
    else
        skip "conjugate-gradient on $backend" 'no such device'
    fi
done
finish
