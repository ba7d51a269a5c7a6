#!/bin/sh
# The SDK archive for Windows with clang-cl and lld-link, all under Wine. Run by .ci/platform windows.
# shellcheck disable=SC2154,SC2317 # that sets the variables, and check calls the functions
# shellcheck source=tests/platforms/cross.sh
. "$abs_top_srcdir/tests/platforms/cross.sh"
# shellcheck source=tests/platforms/msvc/toolchain.sh
. "$here/msvc/toolchain.sh"
sdk="$work/Program Files/Trivet"
mkdir -p "$sdk"
tar -xzf "$abs_top_builddir"/trivet-sdk-*.tar.gz --strip-components=1 -C "$sdk" || exit 99
cp -R "$sdk/bin/libtrivet-0.dll" "$sdk/bin/trivet-0" "$here/own.trv" "$here/product.trv" .
export TRIVET_THREADS=3 TRIVET_DEVICE=cpu
mingw=$CC
unset CC CLANG NVCC CUDACXX CUDA_PATH CUDA_HOME CONDA_PREFIX

kernel_tool() {
    wine "$sdk/bin/trivet-kernel.exe" "$@"
}

# clang_cl PROGRAM.exe ARGUMENT...
clang_cl() {
    program=$1
    shift
    wine clang-cl /MD /W4 /WX -fuse-ld=lld /I. "/IZ:$abs_top_srcdir" "/IZ:$sdk/include" "/Fe$program" "$@" \
        "Z:$sdk/lib/trivet.lib" kernel32.lib
}

lists_every_export() {
    llvm-readobj --coff-exports libtrivet-0.dll | sed -n 's/^ *Name: //p' | sort >exports &&
        grep -qx trivet_open exports && [ "$(sed -n 1p "$sdk/lib/trivet.def")" = 'LIBRARY libtrivet-0.dll' ] &&
        sed '1,/^EXPORTS/d' "$sdk/lib/trivet.def" | tr -d ' \t' | sort | diff exports - &&
        llvm-readobj "$sdk/lib/trivet.lib" >members &&
        sed -n 's/^Symbol: __imp_//p' members | sort | diff exports - &&
        [ "$(grep -c '^Format: COFF-import-file' members)" = "$(wc -l <exports)" ]
}

agrees_on_layout() {
    {
        printf '#include <stdio.h>\n#include "tests/platforms/msvc/headers.c"\nint main(void) {\n'
        { echo 'struct trivet_kernel' && sed -n 's/^} \(trivet_[a-z0-9_]*\);/\1/p' "$sdk"/include/trivet/*.h; } |
            sed 's/.*/printf("& %d %d\\n", (int)sizeof(&), (int)_Alignof(&));/'
        echo '}'
    } >layout.c
    $mingw -I"$abs_top_srcdir" -I"$sdk/include" -o by-gcc.exe layout.c && clang_cl by-clang.exe layout.c &&
        wine by-gcc.exe >expected && grep -q '^trivet_image ' expected && wine by-clang.exe | diff expected -
}

# With no option, so that it must find the compilers, and with no sh to help.
generates() {
    kernel_tool --require=c,opencl,cuda own.trv -o own.c && kernel_tool product.trv -o product.c &&
        grep -q 'TRIVET_DEFINE_SEEN(group_sums_0)' own.c && grep -q 'trivet_cuda_image, [1-9]' own.c
}

# same_bits_with FLAG...
same_bits_with() {
    clang_cl digests.exe "$@" "Z:$here/digests.c" own.c product.c &&
        TRIVET_CPU_ISA=baseline gives_same_bits 'cpu: baseline' wine digests.exe &&
        gives_same_bits 'cpu: ' wine digests.exe
}

same_bits_on_opencl() {
    TRIVET_DEVICE=opencl gives_same_bits 'opencl: ' wine digests.exe
}

runs_level() {
    clang_cl levels.exe /O2 "Z:$here/msvc/levels.c" own.c && wine levels.exe "$1" &&
        llvm-objdump -d levels.exe | grep -q "vfmadd.*$2"
}

lacking() {
    grep -q -w "$1" /proc/cpuinfo || echo "this CPU has no $1"
}

# nvcc_is PATTERN [OPTION]...
nvcc_is() {
    pattern=$1
    shift
    says "$pattern" kernel_tool --cc=no --clang=no --require=cuda product.trv -o found.c "$@"
}

finds_nvcc() {
    mkdir -p 'CUDA/v13.0 (x64)/bin' on-path && $mingw -o on-path/nvcc.exe "$here/msvc/windows-nvcc.c" &&
        cp on-path/nvcc.exe 'CUDA/v13.0 (x64)/bin' || return
    WINEPATH="Z:$work/on-path;$WINEPATH"
    nvcc_is 'on-path.nvcc.* -code=sm_75,sm_80,sm_90,sm_100,compute_75 ' --nvcc-flag=-ccbin=cl &&
        export CUDA_PATH="\"Z:$work\\CUDA\\v13.0 (x64)\\\"" &&
        nvcc_is 'x64.*nvcc.* -code=compute_75 ' --nvcc-flag=-ccbin=cl --cuda-archs=ptx &&
        nvcc_is 'x64.*nvcc.* -code=sm_86,compute_86 ' --nvcc-flag=-ccbin=cl --cuda-archs=86 &&
        nvcc_is "Cannot find compiler 'cl.exe'" --clang=clang && grep -q 'trivet_cuda_image, [1-9][0-9][0-9]' found.c
}

# builds_with_cmake BUILD-TYPE
builds_with_cmake() {
    project="$work/My Project $1"
    mkdir "$project" && cp "$here/digests.c" own.trv product.trv "$here/msvc/CMakeLists.txt" "$project" &&
        wine cmake -G Ninja -S "Z:$project" -B "Z:$project/build" -DCMAKE_BUILD_TYPE="$1" \
            -DCMAKE_C_COMPILER=clang-cl -DCMAKE_PREFIX_PATH="Z:$sdk" -DCMAKE_C_FLAGS="/IZ:$abs_top_srcdir" \
            -DCMAKE_EXE_LINKER_FLAGS=/MANIFEST:NO -DCMAKE_MSVC_RUNTIME_LIBRARY=MultiThreadedDLL \
            -DCMAKE_TRY_COMPILE_CONFIGURATION=Release &&
        wine cmake --build "Z:$project/build" && cd "$project" &&
        gives_same_bits 'cpu: ' wine build/digests.exe &&
        says 'no work to do' wine cmake --build build && wine cmake --install build --prefix installed &&
        ls installed/bin/trivet-0/* && gives_same_bits 'cpu: ' wine installed/bin/digests.exe
}

# The suite, with its kernels compiled anew by this command: it has the tests of the checking mode.
suite_passes_with() {
    objects=$(mktemp -d "$work/objects.XXXXXX")
    for source in "$abs_top_builddir"/tests/suite/language/*_trv.c; do
        INCLUDE="$here/msvc/include;$sdk/include" "$@" /O2 /GS- /Zl /c "/I$abs_top_srcdir" \
            "/I$abs_top_srcdir/tests/suite/language" "/Fo$objects/" "/Tc$source" || return
    done
    # MinGW has Microsoft's stack probe under another name.
    # shellcheck disable=SC2046 # the files and the flags are separate words
    $mingw -static -o suite.exe "$objects"/*.obj runtime.o -Wl,-u,___chkstk_ms,--defsym,__chkstk=___chkstk_ms \
        $(find "$abs_top_builddir/tests" -name 'suite-*.o' ! -name '*_trv.o') "$sdk/lib/libtrivet.dll.a" \
        $(PKG_CONFIG_LIBDIR=$TARGET_ROOT/lib/pkgconfig pkg-config --static --libs check) -lpthread -lntdll || return
    for group in $groups; do
        # shellcheck disable=SC2086 # the targets are separate words
        CK_RUN_CASE=$group wine suite.exe $targets >suite.tap
        status=$?
        ! grep '^not ok' suite.tap && [ $status = 0 ] && grep -q "^ok .* $group," suite.tap || return
    done
}

check 'Visual Studio: trivet.def and trivet.lib have every export, as short imports' lists_every_export
check 'Visual Studio: its types have the size and alignment of the DLL'\''s' agrees_on_layout
check 'Visual Studio: trivet-kernel.exe finds clang-cl, and makes CUDA code with clang' generates
check 'Visual Studio: an unoptimised program has the bits of Linux' same_bits_with /Od
check 'Visual Studio: so has an optimised one' same_bits_with /O2
check 'Visual Studio: so has it on OpenCL' same_bits_on_opencl
check_unless "$(lacking avx2)" 'Visual Studio: so has one for /arch:AVX2 /fp:contract' \
    same_bits_with /O2 /arch:AVX2 /fp:contract
check_unless "$(lacking avx2)" 'Visual Studio: the code that runs is AVX2' runs_level avx2 ymm
check_unless "$(lacking avx512vl)" 'Visual Studio: or AVX-512' runs_level avx512 zmm
check 'Visual Studio: trivet-kernel.exe finds nvcc with no sh, and passes over one that fails' finds_nvcc
check 'Visual Studio: CMake and Ninja make a release build with the bits of Linux' builds_with_cmake Release
check 'Visual Studio: and a debug build' builds_with_cmake Debug

ln -s "$(command -v clang)" clang-cl
export CLANG_CL="$work/clang-cl"
groups='functions language numbers complex atomics borders parameters exact-math inexact-math mistakes'
targets=baseline
check "Visual Studio: the language's tests pass with the code for cl" suite_passes_with "$here/msvc/cl" /std:c11
groups="$groups phases undefined"
[ -n "$(lacking avx2)" ] || targets="$targets avx2"
check "Visual Studio: they pass with clang-cl, and so do the checking mode's" suite_passes_with "$CLANG_CL"
finish
