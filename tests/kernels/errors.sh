#!/bin/sh
# Mistakes show at compile time, with the user's own file and line.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/kernels/common.sh
. "$abs_top_srcdir/tests/kernels/common.sh"
extract_tutorial
without_cuda wave.trv -o wave.c 2>/dev/null

# fails_as LANGUAGE STATEMENT [TOOL]: the statement stands on line 4 of an included file.
fails_as() {
    printf '\n\nKERNEL k(OUT(float) y, IN(float) x) {\n%s\n}\n' "$2" >inner.h
    echo '#include "inner.h"' >outer.trv
    fails_saying "does not compile as $1" "${3:-without_cuda}" outer.trv -o outer.c >said &&
        grep -E 'inner\.h(:4:|\(4\))' said && [ ! -e outer.c ]
}

# call_fails ARGUMENTS
call_fails() {
    printf '#include "wave.h"\nint f(trivet_context *c, trivet_array a) { return (int)wave(%s); }\n' \
        "$1" >call.c
    # shellcheck disable=SC2046 # the flags are separate words
    $CC -c call.c $(pkg-config --cflags trivet)
}

wrong_calls_fail_in_the_c_compiler() {
    call_fails 'c, trivet_range1(1), a, 1, 2' &&
        fails_saying 'too few' call_fails 'c, trivet_range1(1), a, 1' &&
        fails_saying 'incompatible' call_fails 'c, trivet_range1(1), a, a, 2'
}

a_missing_compiler_is_said_once() {
    mkdir bare && cp "$TRIVET_TEST_PREFIX/bin/trivet-kernel" bare/ &&
        PATH=$work/bare CLANG='' trivet-kernel --cc=no wave.trv -o bare.c 2>said && cat said &&
        [ "$(grep -c 'no clang' said) $(grep -c 'no usable nvcc' said) $(wc -l <said)" = '1 1 2' ] &&
        fails_saying 'cuda is required' env PATH="$work/bare" trivet-kernel --cc=no \
            --require=' CUDA' wave.trv -o bare.c
}

a_packed_struct_fails() {
    printf '%s\n' '#pragma pack(1)' 'struct s { int8_t a; float b; };' \
        'KERNEL k(struct s v, OUT(float) y) { EACH(i) y[i] = v.b; }' >packed.trv
    fails_saying 'must_have_natural_layout' without_cuda packed.trv -o packed.c
}

check 'an undeclared name' fails_as C 'EACH(i) y[i] = z;'
check 'writing to an IN array' fails_as C 'EACH(i) x[i] = y[i];'
check 'an unknown function' fails_as C 'EACH(i) y[i] = rand();'
check 'EACH_2D in a KERNEL' fails_as C 'EACH_2D(i, j) y[i] = x[j];'
check 'PHASE in a KERNEL' fails_as C 'PHASE(i) y[i] = x[i];'
if command -v clang >/dev/null; then
    check 'C that is not OpenCL C' fails_as 'OpenCL C' 'struct s { int bit : 1; };'
    check 'a variadic macro' fails_as 'OpenCL C' '#define ALL(...) __VA_ARGS__'
else
    skip 'errors in OpenCL C' 'clang is not installed'
fi
if [ -n "$one_arch" ]; then
    check 'C that is not CUDA' fails_as CUDA 'EACH(i) { GLOBAL void *p = y; GLOBAL float *q = p; q[i] = 1; }' with_cuda
else
    skip 'errors in CUDA' 'this build has no CUDA'
fi
check 'a wrong call' wrong_calls_fail_in_the_c_compiler
check 'a missing compiler' a_missing_compiler_is_said_once
check 'an unknown language' fails_saying 'not "metal"' trivet-kernel --require=metal wave.trv -o x.c
check 'a packed struct' a_packed_struct_fails
check '-ffast-math' fails_saying 'would change' build fast -ffast-math main.c wave.c
finish
