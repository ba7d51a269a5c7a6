#!/bin/sh
# .cu files, compiled by CMake's own CUDA language with a real toolkit.
# shellcheck disable=SC2016,SC2154,SC2030,SC2031 source=tests/cmake/common.sh
. "$abs_top_srcdir/tests/cmake/common.sh"

# is_toolkits FILE: it is the very file that the toolkit has under that name.
is_toolkits() {
    same "$1" "$(readlink -f "$1")" "$(readlink -f "${CUDA_cudart_FILE%/*}/${1##*/}")"
}

plain_project() {
    mkdir 'a space' && cd 'a space'
    CUDAARCHS="$oldest_arch-virtual;90a-real" configures -S "$projects/fft" "$one_option" \
        -DTRIVET_WITH_CUDA="$CUDA_ROOT" -DCMAKE_EXE_LINKER_FLAGS=-Wl,--trace
    holds said "CUDA compiler: $NVCC"
    cmake --build build >linked || { cat linked && false; }
    is_toolkits "$(grep -m 1 '/libcudadevrt\.a$' linked)"
    is_toolkits "$(ldd build/fft | sed -n 's/.*libcudart.* => \(.*\) (.*/\1/p')"
    same cuFFT "$(ldd build/fft | sed -n 's/.*libcufft.* => \(.*\) (.*/\1/p' | xargs -d '\n' readlink -f)" \
        "$(readlink -f "$CUDA_cufft_FILE")"
    same "the native code" "$(native_code build/fft)" 90a
    build/fft >printed || same "the exit status" $? 77
    holds printed cuFFT
    is_up_to_date
}
real_toolkit nvcc,cudart_static,cufft
scene_if "$no_cuda" "a plain project with separable .cu files and cuFFT needs one option" plain_project

text='a, b; $HOME `c` "d" e\f'

settings() {
    mkdir 'a space' && cd 'a space'
    configures -S "$projects/cuda-sources" -DTrivet_DIR="$cmake_package" -DTRIVET_WITH_CUDA="$CUDA_ROOT" \
        -G 'Ninja Multi-Config' -DCMAKE_CUDA_ARCHITECTURES="$oldest_arch" -DOWN_ARCHITECTURES='86-real;90-virtual' \
        -DCMAKE_CXX_FLAGS=-DFROM_FLAGS -DCMAKE_CXX_FLAGS_RELWITHDEBINFO=-Os
    cmake --build build --config Release
    same "a release build" "$(build/Release/settings)" "202002 1,2 2 $text"
    same "the target's native code" "$(native_code build/Release/settings)" 86
    build/user/Release/user
    is_up_to_date --config Release
    cmake --build build --config Debug --target settings
    same "a debug build" "$(build/Debug/settings)" "202002 1,2 1 $text"
    cmake --build build --config RelWithDebInfo --target settings
    build/RelWithDebInfo/settings
}
real_toolkit nvcc,cudart_static
scene_if "${no_cuda:-$(lacking ninja)}" "trivet_add_cuda_sources follows the project's settings" settings

found_then_enabled() {
    put ./main.cu '__global__ void nothing() {}' 'int main() { int n; return cudaRuntimeGetVersion(&n); }'
    new_project C 'find_package(Trivet REQUIRED)' 'trivet_find_cuda(REQUIRED)' 'enable_language(CUDA)' \
        'add_executable(app main.cu)'
    configures -DTrivet_DIR="$cmake_package" -DTRIVET_WITH_CUDA="$CUDA_ROOT"
    holds said "CUDA compiler: $NVCC"
    cmake --build build
    build/app
    same "the native code" "$(native_code build/app)" "$CUDA_ARCHS"
    is_up_to_date
}
scene_if "$no_cuda" "enable_language takes the toolkit and the architectures of trivet_find_cuda" found_then_enabled

c_project() {
    put ./side.cu '__global__ void nothing() {}' 'static const int list[] = {LIST};' \
        'extern "C" int side(void) { return list[1] + FIRST + SECOND; }'
    put ./main.c 'int side(void);' 'int main(void) { return side() != 9; }'
    new_project C 'find_package(Trivet REQUIRED)' 'trivet_find_cuda(REQUIRED)' 'add_library(parts OBJECT)' \
        'trivet_add_cuda_sources(parts side.cu OPTIONS -DFIRST=3,SECOND=4)' \
        'target_compile_options(parts PRIVATE -std=c99 -Os -DLIST=1,2)' 'add_executable(app main.c)' \
        'target_link_libraries(app PRIVATE parts TrivetCUDA::cudart)'
    CUDAARCHS='80-real;86-real;90-virtual' configures -DTrivet_DIR="$cmake_package" -DTRIVET_WITH_CUDA="$CUDA_ROOT"
    cmake --build build
    build/app
    same "the native code" "$(native_code build/app)" '80 86'
}
scene_if "$no_cuda" "a project in C links an object library, with the architectures of CUDAARCHS" c_project

named_compiler() {
    ln -s "$NVCC" nvcc
    script "$top/host" "exec c++ -DHOST=3 \"\$@\""
    put ./main.cu 'int main() { return HOST + ARGUMENT != 7; }'
    new_project 'CXX CUDA' 'add_executable(app main.cu)'
    set -- "$one_option" -DCMAKE_CUDA_ARCHITECTURES="$oldest_arch" -DCMAKE_CUDA_FLAGS="-ccbin $top/host"
    CUDACXX="$top/nvcc -DARGUMENT=4" configures "$@"
    cmake --build build >built 2>&1 || { cat built && false; }
    lacks built redefinition
    build/app

    rm -r build
    configures "$@" -DCMAKE_CUDA_COMPILER="$top/nvcc"
    configures "$@" -DCMAKE_CUDA_COMPILER="$top/nvcc"
    lacks said "cache to be deleted"
}
scene_if "$no_cuda" "a link to nvcc, with arguments and a host compiler, can be named twice" named_compiler

host_settings() {
    CUDACXX=clang++ configures -S "$projects/host-settings" -DTrivet_DIR="$cmake_package" \
        -DTRIVET_WITH_CUDA="$CUDA_ROOT" -DTRIVET_WITH_CUDA_ARCHS="$oldest_arch"
    cmake --build build >built 2>&1 || { cat built && false; }
    same "the output" "$(build/app)" "1 2 3 a b,c/translated.cu"
    holds built "compiled without the target's options and C++ standard"
    same "the files that were tried again" "$(grep -c "compiled without" built)" 1
    fails cmake --build build --target faulty >built 2>&1
    holds built "this needs C++17"
}
scene_if "$no_cuda" "trivet_add_cuda_sources builds whatever the host's options and the files' suffixes" host_settings

finish
