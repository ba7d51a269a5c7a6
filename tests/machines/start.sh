#!/bin/sh
# When auto starts a device, and the times that marks and the profile give.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/machines/fakes.sh
. "$abs_top_srcdir/tests/machines/fakes.sh"
trivet-kernel "$machines/bump.trv" -o bump.c
for program in late-start clocks; do
    build $program -Wno-missing-field-initializers -rdynamic -I. -I"$abs_top_srcdir" "$machines/$program.c" bump.c -pthread
done

# prints TEXT VARIABLE=VALUE... COMMAND...: and succeeds.
prints() {
    text=$1
    shift
    env "$@" >said 2>&1
    status=$?
    cat said
    [ $status = 0 ] && grep -q -e "$text" said
}
on_cuda() {
    check_if "$cudart" "$no_cudart" "CUDA $2" prints '^started cuda:0' "$fake_cuda" ./late-start "$1"
}
on_both() {
    on_cuda "$@"
    with_pocl "OpenCL $2" prints '^started opencl:0' "$fake_opencl" FAKE='gpu nvidia' ./late-start "$1"
}
on_both name 'starts when its name is asked for, and keeps the float mode and the last error'
on_both threads 'starts once when several threads ask about it'
on_both array 'starts for an array'
on_both pinned 'starts for pinned memory'
on_both queue 'starts when its queue is asked for'
on_both savings 'starts once the calls so far would have repaid that'
on_cuda light 'never starts for calls that it would not speed up'
on_cuda large 'starts for one large call, and does it'
on_both kernel 'starts for a heavy kernel, and not for a light one'
on_cuda later 'starts for a kernel whose first items are light'
on_cuda few 'starts for a kernel with few heavy items'
with_pocl 'the rest of a kernel is done once, on the CPU or the GPU, after a sample of its rows or columns' \
    prints '^started opencl:0' "$fake_opencl" FAKE=gpu ./late-start planes
on_both variables 'starts with the variables that were set at the open'
on_both fork 'starts after a fork, in the child and in the parent'
on_cuda preferred 'starts at the open if it is preferred'
on_cuda kernels 'starts at the open if it must load kernels'
on_cuda named 'starts at the open if it is named before auto'
with_pocl 'an exit handler starts no OpenCL driver' prints '^at exit, on cpu' "$fake_opencl" FAKE=gpu ./late-start exit
check_if "$cudart" "$no_cudart" 'an exit handler starts CUDA only for an array' \
    prints '^at exit, on cuda' "$fake_cuda" ./late-start exit

examples_are_short() {
    build vector-add "$abs_top_srcdir/examples/vector-add/vector-add.c" &&
        prints '44 on cpu$' "$fake_cuda" TRIVET_LOG=1 ./vector-add && ! grep cuda said
}
check_if "$cudart" "$no_cudart" 'examples/vector-add starts no device' examples_are_short

is_quiet() {
    prints 'from mark' "$fake_cuda" TRIVET_PROFILE=' off ' ./clocks && ! grep total said
}
has_both_clocks() {
    prints '^bump  *2505 cuda  *2505.000  *0  *0$' "$fake_cuda" TRIVET_PROFILE=1 ./clocks &&
        grep '^trivet_iota  *3 cpu  *60.000 ' said && grep '^total  *2508 all  *2565.000 ' said
}
check_if "$cudart" "$no_cudart" "marks do not wait, and give the device's time and the CPU's" is_quiet
check_if "$cudart" "$no_cudart" "the profile does not wait, and gives the device's time and the CPU's" has_both_clocks
prints_the_profile() {
    build sum "$abs_top_srcdir/examples/vector-add/vector-add.c" && TRIVET_PROFILE=' True ' ./sum 2>said >/dev/null &&
        grep '^trivet: trivet_binary  *1 cpu ' said && fails_saying 'TRIVET_PROFILE "2" is not valid' env TRIVET_PROFILE=2 ./sum
}
check 'the profile goes to standard error' prints_the_profile
finish
