#!/bin/sh
# The headers, trivet-kernel and what it writes, under clang-cl and a stand-in for Microsoft's cl.
# Nothing is run: .ci/platform windows does that.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/sdk.sh
. "$abs_top_srcdir/tests/sdk.sh"
here=$abs_top_srcdir/tests/platforms
language=$abs_top_srcdir/tests/suite/language
cl=$here/msvc/cl
export INCLUDE="$here/msvc/include;$TRIVET_TEST_PREFIX/include"

# Its name is what makes clang into clang-cl.
absent='there is no clang for x86-64'
if clang -dumpmachine 2>/dev/null | grep -q '^x86_64'; then
    mkdir 'Visual Studio'
    export CLANG_CL="$work/Visual Studio/clang-cl"
    printf '#!/bin/sh\nexec clang --driver-mode=cl "$@"\n' >"$CLANG_CL"
    chmod +x "$CLANG_CL"
    absent=
fi

# generate COMPILER FILE.trv OUTPUT.c [OPTION]...
generate() {
    compiler=$1 source=$2 output=$3
    shift 3
    trivet-kernel --cc="$compiler" --clang=no --nvcc=no "$source" -o "$output" "$@"
}

headers_compile() {
    "$CLANG_CL" /W4 /WX /Zs /DUSES_HOST "/Tc$here/msvc/headers.c" &&
        "$CLANG_CL" /W4 /WX /Zs /DUSES_HOST "/Tp$here/msvc/headers.c" &&
        "$cl" /W4 /WX /Zs /DUSES_HOST /std:c11 "/Tc$here/msvc/headers.c" &&
        "$cl" /W4 /WX /Zs /DUSES_HOST /std:c11 /J "/Tc$here/msvc/headers.c" &&
        "$cl" /W4 /WX /Zs "/Tc$here/msvc/headers.c" &&
        fails_saying needs_the_option_std_c11 "$cl" /Zs /DUSES_HOST "/Tc$here/msvc/headers.c"
}

# code_of FUNCTION FILE.s
code_of() {
    sed -n "/^$1:/,/End function/p" "$2"
}

keeps_wide_vectors() {
    widest=zmm
    [ "$(clang -dumpversion | cut -d . -f 1)" -ge 15 ] || widest=ymm
    generate "$CLANG_CL" "$here/own.trv" own.c && "$CLANG_CL" /W4 /WX /O2 /MD /c /Faown.s own.c &&
        code_of trivet_avx2_functions_0 own.s | grep -q 'vsqrtps.*ymm' &&
        code_of trivet_avx512_functions_0 own.s | grep -q "vsqrtps.*$widest" &&
        code_of trivet_avx2_fused_0 own.s | grep -q 'vfmadd.*ymm' &&
        code_of fmaf own.s | grep -q trivet_exact_fmaf && ! grep __imp_fma own.s
}

fuses_nothing() {
    generate "$CLANG_CL" "$here/product.trv" product.c &&
        "$CLANG_CL" /O2 /arch:AVX2 /clang:-ffp-contract=on /c /Faclang.s product.c &&
        grep -q vmulps clang.s && ! grep -E 'vfn?m(add|sub)' clang.s &&
        "$cl" /E /Tcproduct.c | grep 'pragma fp_contract *(off)'
}

refuses_fast_math() {
    generate no "$here/product.trv" product.c &&
        fails_saying /fp:precise "$CLANG_CL" /fp:fast /Zs product.c &&
        fails_saying /fp:precise "$cl" /fp:fast /Zs /Tcproduct.c
}

# The analysis leaves its findings in the tables, and its copy for the checking mode.
writes_the_same_file() {
    mkdir by-cc by-clang-cl by-cl &&
        (cd by-cc && generate "$CC" "$here/own.trv" own.c) &&
        (cd by-clang-cl && generate "$CLANG_CL /MD" "$here/own.trv" own.c) &&
        (cd by-cl && generate "env $cl" "$here/own.trv" own.c 2>said >&2 && [ ! -s said ]) &&
        grep -q 'TRIVET_DEFINE_SEEN(group_sums_0)' by-clang-cl/own.c &&
        grep '\.stack_bytes = ' by-cc/own.c >expected && grep -q '= [1-9]' expected &&
        grep '\.stack_bytes = ' by-clang-cl/own.c | diff expected - &&
        grep '\.stack_bytes = ' by-cl/own.c | diff expected -
}

reports_mistakes() {
    printf 'KERNEL k(OUT(float) out)\n{\n    EACH(i) out[i] = absent(i);\n}\n' >wrong.trv &&
        fails_saying 'wrong.trv(3,' generate "$CLANG_CL" wrong.trv wrong.c &&
        fails_saying 'wrong.trv(3,' generate "$cl" wrong.trv wrong.c
}

checks_opencl_too() {
    printf 'KERNEL k(OUT(float) out)\n{\n    EACH(i) { float half = 1; out[i] = half; }\n}\n' >half.trv &&
        fails_saying 'half is a keyword of OpenCL C' generate no half.trv half.c --clang="$CLANG_CL"
}

explains_vectorisation() {
    printf '%s\n' 'KERNEL k(OUT(float) out, IN(float) x)' '{' '    EACH(i) out[i] = 2 * x[i];' '}' \
        'KERNEL l(OUT(float) out, IN(float) x)' '{' '    EACH(i) out[i] = lgammaf(x[i]);' '}' >loops.trv &&
        generate "$CLANG_CL" loops.trv loops.c --explain-vectorisation 2>said && cat said &&
        grep -q 'EACH of l is not vectorised' said && ! grep 'EACH of k' said &&
        fails_saying /Qvec-report:2 generate "$cl" loops.trv loops.c --explain-vectorisation
}

# Preprocessing shows what clang would let pass. stddef.h is clang's, and has the one built-in.
language_compiles() {
    for source in "$language"/*.trv; do
        name=$(basename "$source" .trv)
        case $name in mistakes | undefined) continue ;; esac
        generate "$CLANG_CL" "$source" "$name.c" -I "$abs_top_srcdir" &&
            "$CLANG_CL" /W4 /WX /MD /Zs "/I$abs_top_srcdir" "/I$language" "$name.c" &&
            "$cl" /std:c11 /W4 /WX /MD /Zs "/I$abs_top_srcdir" "/I$language" "/Tc$name.c" &&
            "$cl" /std:c11 /E "/I$abs_top_srcdir" "/I$language" "/Tc$name.c" >"$name.i" &&
            ! sed 's/__builtin_offsetof//g' "$name.i" |
            grep -E '__attribute__|__builtin|__asm|typeof|_Atomic|_Complex|pragma (GCC|clang)|\(\{' || return
    done
}

compiles_without_c11() {
    generate "$cl" "$abs_top_srcdir/examples/n-body/gravity.trv" plain.c && "$cl" /W4 /WX /Zs /Tcplain.c &&
        generate "$cl" "$here/own.trv" own.c && fails_saying 'with /std:c11' "$cl" /Zs /Tcown.c
}

keeps_everyday_names() {
    printf '%s\n' 'HELPER float min(float a) { return a; }' \
        'KERNEL k(OUT(float) out, float near, float far)' '{' \
        '    EACH(i) { const float small = near, complex = far; out[i] = min(small + complex); }' \
        '}' >names.trv &&
        generate "$CLANG_CL" names.trv names.c && "$CLANG_CL" /WX /Zs "/FI$here/msvc/headers.c" names.c
}

check_unless "$absent" 'cl and clang-cl: the headers compile among the macros of windows.h' headers_compile
check_unless "$absent" 'clang-cl: kernels have AVX2 and AVX-512, and an exact fmaf' keeps_wide_vectors
check_unless "$absent" 'cl and clang-cl: nothing is fused' fuses_nothing
check_unless "$absent" 'cl and clang-cl: /fp:fast is refused' refuses_fast_math
check_unless "$absent" 'cl and clang-cl: trivet-kernel analyses a source with them' writes_the_same_file
check_unless "$absent" 'cl and clang-cl: a mistake is reported at its line' reports_mistakes
check_unless "$absent" 'clang-cl: it can check OpenCL C' checks_opencl_too
check_unless "$absent" 'cl and clang-cl: --explain-vectorisation' explains_vectorisation
check_unless "$absent" 'cl and clang-cl: the whole language compiles, for cl with no GNU C' language_compiles
check_unless "$absent" 'cl without /std:c11: a kernel compiles, or asks for it' compiles_without_c11
check_unless "$absent" "clang-cl: a kernel may use words that Windows's headers define" keeps_everyday_names
finish
