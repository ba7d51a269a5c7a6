#!/bin/sh
# .cu files, compiled by CMake's own CUDA language with a real toolkit.
# shellcheck disable=SC2016,SC2154,SC2030,SC2031 source=tests/cmake/common.sh
. "$abs_top_srcdir/tests/cmake/common.sh"

plain_project() {
    configures -S "$projects/fft" "$one_option" -DTRIVET_WITH_CUDA="$CUDA_ROOT" -DCMAKE_CUDA_ARCHITECTURES="$oldest_arch"
    cmake --build build
    build/fft >printed || same "the exit status" $? 77
    holds printed cuFFT
    mapped=$(ldd build/fft | awk '$1 ~ /^libcufft/ { print $3 }')
    same "cuFFT" "$(readlink -f "$mapped")" "$(readlink -f "$CUDA_cufft_FILE")"
    is_up_to_date
}
real_toolkit nvcc,cudart_static,cufft
scene_if "$no_cuda" "a plain project with separable .cu files and cuFFT needs one option" plain_project

text='a, b; $HOME `c` "d" e\f'

settings() {
    configures -S "$projects/cuda-sources" -DTrivet_DIR="$cmake_package" -DTRIVET_WITH_CUDA="$CUDA_ROOT" \
        -G 'Ninja Multi-Config' -DCMAKE_CUDA_ARCHITECTURES="$oldest_arch" -DOWN_ARCHITECTURES='86-real;90-virtual' \
        -DCMAKE_CXX_FLAGS=-DFROM_FLAGS -DCMAKE_CXX_FLAGS_MINSIZEREL=-Os
    cmake --build build --config Release
    same "a release build" "$(build/Release/settings)" "202002 1,2 2 $text"
    same "the target's native code" "$(native_code build/Release/settings)" 86
    build/user/Release/user
    is_up_to_date --config Release
    cmake --build build --config Debug --target settings
    same "a debug build" "$(build/Debug/settings)" "202002 1,2 1 $text"
    cmake --build build --config MinSizeRel --target settings
    build/MinSizeRel/settings
}
real_toolkit nvcc,cudart_static
scene_if "${no_cuda:-$(lacking ninja)}" "trivet_add_cuda_sources follows the project's settings" settings

finish
