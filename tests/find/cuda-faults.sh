#!/bin/sh
# Choosing among CUDA toolkits, and saying what is wrong with one.
# shellcheck disable=SC2154,SC2030,SC2031 source=tests/find/common.sh
. "$abs_top_srcdir/tests/find/common.sh"
hide_real_toolkits
prepare_askers

precedence() {
    for name in option variable path usr/local/cuda; do flat_toolkit "$top/$name" 12.4; done
    export PATH="$top/path/bin:$PATH" CUDA_HOME="$top/variable"
    finds cuda root="$top/option"
    gives NVCC "$top/option/bin/nvcc"
    gives CUDA_LIBS "-L$top/option/lib64 -lcudart"
    refuses "$top/typo does not exist" cuda root="$top/typo"
    askers=
    finds cuda
    gives NVCC "$top/variable/bin/nvcc"
    CUDA_HOME=$top/gone
    finds cuda
    gives CUDA_ROOT "$top/path"
    said "$top/gone (from CUDA_HOME)"
    export NVCC="$top/option/bin/nvcc"
    finds cuda
    gives CUDA_ROOT "$top/option"
    NVCC=$top/option/bin
    refuses "it is a directory, not a program" cuda
}
scene "option, then environment, then PATH, then the usual places" precedence

versions() {
    for release in 12.9 12.10 13.0; do flat_toolkit "$top/usr/local/cuda-$release" $release; done
    PATH=$top/usr/local/cuda-12.9/bin:$top/usr/local/cuda-12.10/bin:$PATH
    finds cuda version=13
    gives CUDA_VERSION 13.0
    askers=
    finds cuda version=12.10
    gives CUDA_VERSION 12.10
    refuses "it is CUDA 12.9, but 100.0 or later is needed" cuda version=100
    said "it is CUDA 13.0, but"
    refuses "is not of the form X.Y" cuda version=twelve
}
scene "a newer toolkit is found behind an older one" versions

# spoiled TEXT COMMAND...: a toolkit is refused once the command has run in it.
spoiled() {
    flat_toolkit "$top/cuda" 12.4
    flat_toolkit "$top/usr/local/cuda" 12.4
    text=$1
    shift
    (cd "$top/cuda" && "$@")
    # Neither the next candidate nor the compiler's search path may fill the gap.
    export CPATH="$top/usr/local/cuda/include" LIBRARY_PATH="$top/usr/local/cuda/lib64"
    refuses "$text" cuda root="$top/cuda"
    said "fix: "
}
make_32_bit() {
    printf '\001' | dd of=lib64/libcudart.so.12 bs=1 seek=4 conv=notrunc
}
make_directory() {
    rm lib64/libcudart.so && mkdir lib64/libcudart.so
}
scene "an empty libcudart" spoiled "libcudart.so is an empty file" cp /dev/null lib64/libcudart.so.12
scene "a 32-bit libcudart" spoiled "is built for 32-bit" make_32_bit
scene "a directory for a library" spoiled "is a directory, not a library" make_directory
scene "a dangling link" spoiled "is a link to a missing file" rm lib64/libcudart.so.12
scene "a libcudart without its functions" spoiled "a test program does not build" \
    shared_library lib64/libcudart.so.12 libcudart.so.12 other another
scene "no libcudart" spoiled "the library cudart is missing" rm -r lib64
scene "a runtime without headers" spoiled "cuda_runtime_api.h is missing" rm -r include
scene "no crt headers" spoiled "install cuda-crt" rm -r include/crt
scene "libcudart of another version" spoiled "is libcudart.so.13" cuda_runtime lib64 13.0
scene "nvcc of another version" spoiled "bin/nvcc is 13.0" cuda_compiler bin 13.0
scene "an nvcc that does not run" spoiled "does not run" chmod -x bin/nvcc
scene "the samples SDK as the root" spoiled "holds samples and is no toolkit" put C/common/inc/cutil.h ''

moves_on() {
    flat_toolkit "$top/broken" 12.4
    : >"$top/broken/lib64/libcudart.so.12"
    flat_toolkit "$top/opt/cuda" 12.2
    put "$top/sdk/C/common/inc/cutil.h" ''
    export CUDA_HOME="$top/broken" NVSDKCOMPUTE_ROOT="$top/sdk"
    finds cuda
    gives CUDA_ROOT "$top/opt/cuda"
    said "$top/sdk (from NVSDKCOMPUTE_ROOT)"
    said "holds samples and is no toolkit"
}
scene "an unfit candidate is passed over, with the reason" moves_on

host_compilers() {
    flat_toolkit "$top/opt/cuda" 12.4
    echo gcc_limit=97 >>"$top/opt/cuda/bin/nvcc.profile"
    put "$top/opt/cuda/include/crt/host_config.h" '#error gcc versions later than 97 are not supported!'
    script "$top/bin/g++" 'echo 99'
    for number in 96 97 98; do script "$top/bin/g++-$number" "echo $number"; done
    PATH=$top/bin:$PATH
    finds cuda
    gives CUDA_NVCCFLAGS "-ccbin $top/bin/g++-97"
    for variable in CUDAHOSTCXX NVCC_CCBIN; do
        export "$variable=$top/bin/g++-96"
        finds cuda
        gives CUDA_NVCCFLAGS "-ccbin $top/bin/g++-96"
        export "$variable=$top/bin/g++-98"
        refuses "install g++-97 or an older one, or set $variable" cuda
        askers=
    done
    unset CUDAHOSTCXX NVCC_CCBIN
    echo gcc_limit=0 >>"$top/opt/cuda/bin/nvcc.profile"
    refuses "gcc versions later than 0 are not supported" cuda
    finds cuda components=cudart
    gives NVCC ''
}
scene "a gcc that is too new for nvcc" host_compilers

typed_roots() {
    root="$top/it's my (x86) cuda"
    flat_toolkit "$top/plain" 12.4
    cp -R "$top/plain" "$root"
    export CUDA_PATH="$root\\"
    finds cuda
    gives CUDA_LIBS "-L$root/lib64 -lcudart"
    askers=
    for typed in "$top/plain/" "$top/plain/bin" plain "$(printf ' "%s"\r' "$top/plain")"; do
        finds cuda root="$typed"
        gives CUDA_ROOT "$top/plain"
    done
    cp -R "$top/plain" "$top/josé [1], {2} @3@"
    finds cuda root="$top/josé [1], {2} @3@"
    gives CUDA_LIBS "-L$top/josé [1], {2} @3@/lib64 -lcudart"
    refuses "is a file, not a directory" cuda root="$top/plain/bin/nvcc"
    cp -R "$top/plain" "$top/a\$b"
    refuses "build tools take for syntax" cuda root="$top/a\$b"
}
scene "roots as people type them" typed_roots

distribution_flags() {
    flat_toolkit "$top/opt/cuda" 12.4
    export CFLAGS='-Os -flto -Wall -Wextra -Wpedantic -Werror -Werror=format-security'
    finds cuda
    gives CUDA_NVCCFLAGS ''
}
scene "a distribution's CFLAGS never reach nvcc" distribution_flags

cross_build() {
    askers=
    targets_toolkit "$top/opt/cuda" 12.4 "$native_target"
    put "$top/trip.c" '#include <stdio.h>' \
        "__attribute__((constructor)) static void trip(void) { fopen(\"$top/ran\", \"w\"); }"
    $CC -c -o "$top/trip.o" "$top/trip.c"
    export CFLAGS=-D__QNX__ LDFLAGS="$top/trip.o" LD_LIBRARY_PATH="$top/opt/cuda/targets/$cpu-qnx/lib"
    refuses "no files for $cpu qnx" cuda
    targets_toolkit "$top/opt/cuda" 12.4 "$cpu-qnx"
    finds cuda
    gives CUDA_LIBS "-L$top/opt/cuda/targets/$cpu-qnx/lib -lcudart"
    test ! -e "$top/ran"
}
scene "a cross build takes the target's files and runs no program" cross_build

finish
