#!/bin/sh
# The SDK for Windows, under Wine. Run by .ci/platform windows.
# shellcheck disable=SC2154,SC2317 # that sets the variables, and check calls the functions
# shellcheck source=tests/platforms/cross.sh
. "$abs_top_srcdir/tests/platforms/cross.sh"
export TRIVET_THREADS=3
system32=$WINEPREFIX/drive_c/windows/system32
# No one code page holds all of this name.
bin="$work/Program Files/Trivét Тренога 三脚"
mkdir "$work/Program Files"
cp -R "$TRIVET_TEST_PREFIX/bin" "$bin"

devices() {
    wine "$bin/trivet.exe" devices "$@"
}

# falls_back_saying PATTERN
falls_back_saying() {
    says "$1" devices && grep '^\* cpu ' said
}

# without FILE COMMAND...
without() {
    file=$1
    shift
    mv "$file" "$work/set-aside" || return
    "$@"
    status=$?
    mv "$work/set-aside" "$file"
    return $status
}

needs_only_windows() {
    $OBJDUMP -p "$bin"/*.dll "$bin"/*.exe "$bin/trivet-0/cuda.dll" "$bin"/trivet-0/*.exe |
        awk '/DLL Name:/ { print tolower($3) }' | sort -u >needed
    printf '%s\n' cudart64_13.dll kernel32.dll libtrivet-0.dll msvcrt.dll | diff - needed
}

exports_only_the_interface() {
    $OBJDUMP -p "$bin/libtrivet-0.dll" | sed -n '/^\[Ordinal\/Name Pointer\]/,/^$/s/.*[0-9]\] //p' |
        grep -v '^trivet_exact_' | exports_the_interface
}

# same_bits_on SELECTOR [INSTRUCTION-SET [FLAG]]
same_bits_on() {
    build_digests "$bin/digests.exe" ${3:+"$3"} &&
        TRIVET_DEVICE=$1 TRIVET_CPU_ISA=${2-} gives_same_bits "$1: ${2-}" wine "$bin/digests.exe"
}

# Debian's gcc has a patch against aligned moves, so they are put back as other builds write them.
keeps_no_aligned_move() {
    generate "$here/own.trv" own.c && build own.s -S own.c &&
        sed -E 's/^\tvmovu(p[sd])/\tvmova\1/; s/^\tvmovdqu(32|64)?\t/\tvmovdqa\1\t/' own.s >aligned.s &&
        grep -q 'vmovaps.*%ymm' aligned.s && $CC -c aligned.s && $OBJDUMP -d aligned.o >code &&
        ! grep -E 'vmov(ap|dqa).*%[yz]mm.*\(|vmov(ap|dqa).*\).*%[yz]mm' code
}

example_runs() {
    cp "$abs_top_srcdir/examples/n-body/gravity.trv" "$bin"
    generate "$bin/gravity.trv" gravity.c && mv gravity.h expected.h &&
        wine "$bin/trivet-kernel.exe" --cc=no --clang=no --nvcc=no "Z:$bin/gravity.trv" -o gravity.c &&
        cmp expected.h gravity.h &&
        build "$bin/n-body.exe" "$abs_top_srcdir/examples/n-body/main.c" gravity.c &&
        says 'cpu' wine "$bin/n-body.exe"
}

builds_with_cmake() {
    mkdir project && cp "$abs_top_srcdir"/examples/n-body/* project &&
        printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(n-body C)' \
            'find_package(Trivet REQUIRED)' 'add_executable(by-cmake main.c)' \
            'trivet_add_kernels(by-cmake gravity.trv)' >project/CMakeLists.txt &&
        cmake -S project -B project/build -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_PREFIX_PATH="$TRIVET_TEST_PREFIX" \
            -DTRIVET_KERNEL="$abs_top_builddir/trivet-kernel-for-build" &&
        cmake --build project/build && cp project/build/by-cmake.exe "$bin" &&
        says 'cpu' wine "$bin/by-cmake.exe"
}

passes_arguments_whole() {
    # shellcheck disable=SC1003 # it is meant to end in backslashes
    flag='a "quoted" folder\ with \"marks\\'
    mkdir -p 'a toolkit' include && $CC -o 'a toolkit/nvcc.exe' "$here/print-arguments.c" &&
        cp "$here/own.trv" include && printf '#include "Z:%s/include/own.trv"\n' "$work" >outer.trv &&
        fails_saying "[$flag]" wine "$bin/trivet-kernel.exe" --cc=no --clang=no \
            --nvcc='a toolkit\nvcc' --cuda-archs=90 --nvcc-flag="$flag" outer.trv -o outer.c &&
        ! ls -d "$WINEPREFIX"/drive_c/users/*/Temp/trivet-kernel.*
}

ignores_planted_runtime() {
    mkdir planted && cp "$bin"/trivet-0/cudart64_*.dll planted && cd planted &&
        WINEPATH=$PWD without "$bin"/trivet-0/cudart64_*.dll \
            falls_back_saying 'cuda.dll needs a DLL that is not beside it'
}

# build_loader CRASHES|HANGS: with every function that the library looks for.
build_loader() {
    { echo EXPORTS && grep -o 'X(cl[A-Za-z]*' "$abs_top_srcdir/lib/backend/opencl/loader.h" |
        sed 's/X(\(.*\)/\1 = fail/'; } >loader.def &&
        $CC -shared -D"$1" -o loader.dll "$here/windows-loader.c" loader.def
}

# loader_in_system32 FAULT PATTERN
loader_in_system32() {
    build_loader "$1" && cp loader.dll "$system32/opencl.dll" && falls_back_saying "$2"
    status=$?
    rm -f "$system32/opencl.dll"
    return $status
}

ignores_planted_loader() {
    build_loader CRASHES && mkdir elsewhere || return
    for folder in elsewhere "$bin" "$bin/trivet-0"; do cp loader.dll "$folder/OpenCL.dll"; done
    cd elsewhere && WINEPATH=$PWD falls_back_saying 'there is no OpenCL loader'
    status=$?
    rm "$bin/OpenCL.dll" "$bin/trivet-0/OpenCL.dll"
    return $status
}

# So that only a file can be OpenCL.dll, and System32 starts with none.
without_wines_opencl() {
    WINEDLLOVERRIDES=opencl=n without "$system32/opencl.dll" "$@"
}

check 'Windows: nothing needs a DLL of the compiler' needs_only_windows
check 'Windows: the DLL exports the interface and nothing else' exports_only_the_interface
check 'Windows, a folder with a foreign name, no NVIDIA driver: the bundled runtime says so' \
    falls_back_saying 'no NVIDIA driver'
check 'Windows: trivet selftest passes' wine "$bin/trivet.exe" selftest
check 'Windows: the best CPU code has the bits of Linux' same_bits_on cpu
check 'Windows: so has the baseline code' same_bits_on cpu baseline
check 'Windows: so have kernels built without optimisation' same_bits_on cpu '' -O0
check 'Windows: so has OpenCL' same_bits_on opencl
check "Windows: a kernel's AVX code has no move that needs an aligned stack" keeps_no_aligned_move
check 'Windows: trivet-kernel.exe reads from that folder, and makes an example that runs' example_runs
check 'Windows: CMake finds the DLL, and builds that example' builds_with_cmake
check 'Windows: trivet-kernel.exe passes arguments whole, and tidies up' passes_arguments_whole
check 'Windows without the CUDA module: the CPU runs' \
    without "$bin/trivet-0/cuda.dll" falls_back_saying 'the CUDA module did not load'
check 'Windows with cudart only in the working directory and PATH: it is not loaded' \
    ignores_planted_runtime
check 'Windows with OpenCL.dll everywhere but System32: it is not loaded' \
    without_wines_opencl ignores_planted_loader
check 'Windows with an OpenCL driver that crashes: the program lives' \
    without_wines_opencl loader_in_system32 CRASHES 'crashed with signal 11'
check 'Windows with an OpenCL driver that hangs: the program goes on' \
    without_wines_opencl loader_in_system32 HANGS 'did not answer'
finish
