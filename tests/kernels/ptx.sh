#!/bin/sh
# CUDA code that clang makes where there is no toolkit. Set CLANG to try another version.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/kernels/common.sh
. "$abs_top_srcdir/tests/kernels/common.sh"
unset MAKEFLAGS MFLAGS MAKELEVEL NVCC
extract_tutorial
export CLANG="${CLANG:-clang}"
language=$abs_top_srcdir/tests/suite/language
ptxas=${TRIVET_TEST_NVCC%nvcc}ptxas

no_clang=
"$CLANG" --print-targets 2>/dev/null | grep -q nvptx64 || no_clang='there is no clang that makes PTX'
no_ptxas=$no_clang
[ -x "$ptxas" ] || no_ptxas='this build has no CUDA'
toolkit=${TRIVET_TEST_NVCC:+$(realpath "$TRIVET_TEST_NVCC")}
toolkit=${toolkit%/bin/nvcc}

hidden() {
    if [ -n "$toolkit" ]; then bwrap --dev-bind / / --tmpfs "$toolkit" "$@"; else "$@"; fi
}
no_hiding=$no_clang
hidden sh -c '! trivet-probe cuda' >/dev/null 2>&1 || no_hiding='the toolkit cannot be hidden here'

by_clang() {
    trivet-kernel --cc=no --no-toolkit -I "$abs_top_srcdir" "$@"
}

# ptx_of FILE.c
ptx_of() {
    awk -F, '/trivet_cuda_image\[\]/ { is_inside = 1; next }
        is_inside { for (i = 1; i < NF; i++) printf "%c", $i + 0 }
        is_inside && /}/ { exit }' "$1"
}

has_ptx() {
    ptx_of "$1" | grep '^\.visible \.entry trivet_gpu_'
}

has_no_cuda_code() {
    grep 'trivet_cuda_image, 0,' "$1"
}

# The driver may fuse an operation that names no rounding.
is_exact_and_valid() {
    for source in "$abs_top_srcdir/bench/language/kernels.trv" "$language/atomics.trv" \
        "$language/dialects.trv" library.trv; do
        by_clang --require=cuda "$source" -o exact.c && ptx_of exact.c >exact.ptx &&
            grep -x '\.version 6\.0' exact.ptx && grep -x '\.target sm_50' exact.ptx &&
            ! grep -E '\.(approx|full|ftz|extern)|(add|sub|mul)\.f(32|64)' exact.ptx &&
            "$ptxas" -O0 -arch="sm_$one_arch" exact.ptx -o exact.cubin || return
    done
}
cat >library.trv <<'END'
CONSTANT float taps[2] = {INFINITY, FLT_MAX};
KERNEL library(OUT(double) y, IN(float) x, int n) {
    EACH(i) {
        const float v = x[i] / taps[n];
        const double w = y[i] / v;
        y[i] = sqrt(w) + fma(w, w, w) + fabs(w) + floor(w) + ceil(w) + trunc(w) + rint(w) +
               copysign(w, v) + fmin(w, 1) + fmax(w, v) + sqrtf(v) + fmaf(v, v, v) + fabsf(v) +
               floorf(v) + ceilf(v) + truncf(v) + rintf(v) + copysignf(v, x[0]) + abs(n) +
               isnan(v) + isinf(w) + isfinite(v) + isnormal(w) + signbit(v) + isless(v, NAN);
    }
}
END

is_never_fused() {
    echo 'KERNEL k(INOUT(float) y, INOUT(double) z) { EACH(i) { y[i] += y[0] * y[1]; z[i] -= z[0] * z[1]; } }' >fused.trv
    by_clang fused.trv -o fused.c && ptx_of fused.c >fused.ptx && grep 'mul\.rn\.f32' fused.ptx &&
        grep 'mul\.rn\.f64' fused.ptx && ! grep -E 'fma\.|mad\..*f(32|64)' fused.ptx
}

stands_in_quietly() {
    hidden trivet-kernel --require=cuda --cuda-archs=present,80 wave.trv -o wave.c 2>said && ! grep . said &&
        has_ptx wave.c && cp wave.c hidden.c && trivet-kernel --no-toolkit wave.trv -o wave.c &&
        cmp wave.c hidden.c && build wave -O0 main.c wave.c && same_everywhere ./wave
}

can_be_declined() {
    by_clang --nvcc=no wave.trv -o wave.c && has_no_cuda_code wave.c &&
        by_clang --nvcc= wave.trv -o wave.c && has_no_cuda_code wave.c &&
        by_clang --clang=no wave.trv -o wave.c && has_no_cuda_code wave.c &&
        fails_saying 'cuda is required' by_clang --nvcc=no --require=cuda wave.trv -o wave.c &&
        fails_saying 'not a usable compiler' by_clang --nvcc=/absent/nvcc wave.trv -o wave.c &&
        by_clang --nvcc= --require=cuda wave.trv -o wave.c && has_ptx wave.c
}

# lacks NAME LINE4 LINE5 LINE6: the name on line 5 of an included file needs the toolkit.
lacks() {
    printf '\n\nKERNEL k(OUT(float) y, IN(float) x) {\n%s\n%s\n%s\n}\n' "$2" "$3" "$4" >inner.h
    echo '#include "inner.h"' >outer.trv
    rm -f outer.c
    fails_saying 'does not compile as CUDA' trivet-kernel --no-toolkit --clang="$CLANG" --require=cuda outer.trv -o outer.c >said
    cat said && grep "inner\\.h:5:.* error: .*$1" said && [ ! -e outer.c ] &&
        by_clang outer.trv -o outer.c 2>said && cat said && [ "$(wc -l <said)" = 1 ] &&
        grep "inner\\.h:5:.* warning: .*$1.*no CUDA code" said && has_no_cuda_code outer.c
}

notes_a_clang_without_the_target() {
    printf '#!/bin/sh\necho "  arm64 - ARM64"\n' >apple-clang && chmod +x apple-clang &&
        by_clang --clang=./apple-clang wave.trv -o wave.c 2>said && has_no_cuda_code wave.c &&
        grep 'note: .*nor a clang that makes PTX' said &&
        fails_saying 'cuda is required' by_clang --clang=./apple-clang --require=cuda wave.trv -o wave.c
}

new_project() {
    cp -R "$abs_top_srcdir/tests/kernels/project" "$1" && chmod -R u+w "$1" && cd "$1" &&
        extract_tutorial && touch extra.h
}

with_automake() {
    new_project automake && cp "$TRIVET_TEST_PREFIX/share/trivet/trivet-kernels.am" . &&
        ACLOCAL_PATH=$TRIVET_TEST_PREFIX/share/aclocal autoreconf --install &&
        hidden ./configure -C && hidden "$MAKE" wave.c && has_ptx wave.c && rm wave.c &&
        ./configure -C --without-cuda && "$MAKE" wave.c && has_no_cuda_code wave.c
}

with_cmake() {
    made=out/wave.kernels/wave.c
    new_project cmake && hidden cmake -B out -DCMAKE_PREFIX_PATH="$TRIVET_TEST_PREFIX" &&
        hidden cmake --build out && has_ptx $made && rm $made &&
        cmake -B out -DTRIVET_WITH_CUDA=OFF && cmake --build out && has_no_cuda_code $made
}

with_meson() {
    new_project meson && hidden meson setup out && hidden ninja -C out wave.c && has_ptx out/wave.c
}

check_unless "$no_ptxas" 'the PTX is exact, and ptxas takes it' is_exact_and_valid
check_unless "$no_clang" 'a multiply and an add are not fused' is_never_fused
check_unless "$no_hiding" 'clang stands in for a hidden toolkit' stands_in_quietly
check_unless "$no_clang" 'going without CUDA code' can_be_declined
check_unless "$no_clang" 'a function that only the toolkit has' \
    lacks lgammaf 'EACH(i) y[i] = sqrtf(x[i]) +' 'lgammaf(x[i]);' ''
check_unless "$no_clang" 'such a function behind a macro' \
    lacks tgammaf '' '#define GAMMA tgammaf' 'EACH(i) y[i] = GAMMA(x[i]);'
check_unless "$no_clang" "one of CUDA's own functions" \
    lacks __expf '#if TRIVET_CUDA' 'EACH(i) y[i] = __expf(x[i]);' '#endif'
check 'a clang that makes no PTX' notes_a_clang_without_the_target
for system in automake cmake meson; do
    reason=$no_hiding
    [ -z "$static" ] || reason='this build is static'
    command -v $system >/dev/null || reason="$system is not installed"
    check_unless "$reason" "$system with no toolkit" with_$system
done
finish
