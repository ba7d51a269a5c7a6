#!/bin/sh
# The installed tree after being moved, and the examples built against it.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/sdk.sh
. "$abs_top_srcdir/tests/sdk.sh"
examples=$abs_top_srcdir/examples
library=$TRIVET_TEST_LIBDIR/libtrivet.so.0

vector_add_runs() {
    build vector-add "$examples/vector-add/vector-add.c" &&
        TRIVET_DEVICE=cpu ./vector-add | grep -x '11 22 33 44 on cpu'
}

headers_serve_cxx() {
    build_with 'c++ -std=c++11' vector-add-cxx -x c++ "$examples/vector-add/vector-add.c" -x none &&
        ./vector-add-cxx | grep '^11 22 33 44 on '
}

host_views_know_cxx_types() {
    build_with 'c++ -std=c++11' host-types "$abs_top_srcdir/tests/host-types.cxx" && ./host-types
}

equalize_stretches_its_own_picture() {
    # shellcheck disable=SC2046 # the flags are separate words
    build equalize "$examples/equalize/equalize.c" $(pkg-config --cflags --libs libpng) &&
        build digest "$abs_top_srcdir/tests/png-digest.c" $(pkg-config --cflags --libs libpng) &&
        TRIVET_DEVICE=cpu ./equalize | grep 'equalised on cpu .* ms' &&
        ./digest equalized.png | grep -x '1024 x 768 x 1, 0 to 255' && mv equalized.png cpu.png
}

equalize_matches_the_cpu_on() {
    TRIVET_DEVICE=$1 ./equalize | grep "equalised on $1 " && cmp cpu.png equalized.png
}

equalize_keeps_its_output_when_the_input_is_bad() {
    head -c 2000 cpu.png >cut.png && cp cpu.png kept.png &&
        fails_saying 'equalize: cut.png:' ./equalize cut.png kept.png && cmp cpu.png kept.png
}

needs_only_the_c_library() {
    readelf -d "$library" | grep NEEDED >needed && grep 'libc\.' needed &&
        # Unoptimised builds call libm for roots, and say so.
        { ! grep -q '^Libs.private:.* -lm' "$TRIVET_TEST_LIBDIR/pkgconfig/trivet.pc" || sed -i '/libm\./d' needed; } &&
        ! grep -E -v 'lib(c|dl|pthread|asan|ubsan|tsan)\.|ld-' needed
}

exports_exactly_its_headers() {
    cat "$TRIVET_TEST_PREFIX"/include/trivet/*.h | grep '^TRIVET_API' |
        sed 's/(.*//; s/.*[ *]//' | sort >declared &&
        nm -D --defined-only "$library" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' |
        sort | diff declared -
}

check 'vector-add builds with pkg-config and runs' vector_add_runs
if command -v c++ >/dev/null && is_unsanitized; then
    check 'the headers serve C++' headers_serve_cxx
    check 'trivet_host takes std::complex' host_views_know_cxx_types
else
    skip 'the headers serve C++' 'no C++ compiler to match this build'
fi

if pkg-config --exists libpng; then
    check 'equalize stretches its own picture' equalize_stretches_its_own_picture
    check 'equalize refuses a cut file' equalize_keeps_its_output_when_the_input_is_bad
    for backend in opencl cuda; do
        if has_device $backend; then
            check "equalize gives the same file on $backend" equalize_matches_the_cpu_on $backend
        else
            skip "equalize on $backend" 'no such device'
        fi
    done
else
    skip 'equalize' 'libpng is not installed'
fi

if [ -e "$library" ]; then
    check 'libtrivet needs only the C library' needs_only_the_c_library
    check 'libtrivet exports exactly what its headers declare' exports_exactly_its_headers
else
    skip 'the shared library' 'this build is static'
fi
finish
