#!/bin/sh
# trivet_add_kernels in a project with many settings, and mistakes in calls of the functions.
# shellcheck disable=SC2016,SC2154,SC2030,SC2031 source=tests/cmake/common.sh
. "$abs_top_srcdir/tests/cmake/common.sh"
export TRIVET_DEVICE=cpu

configures_kernels() {
    configures -S "$projects/kernels" -DTrivet_DIR="$cmake_package" -DTRIVET_WITH_CUDA=no "$@"
}

single_configuration() {
    have clang-tidy && set -- '-DTIDY=clang-tidy;--checks=-*,readability-braces-*;--warnings-as-errors=*'
    configures_kernels -DCMAKE_BUILD_TYPE=Release "$@"
    cmake --build build >built 2>&1 || { cat built && false; }
    lacks built warning
    same "the first program" "$(build/first)" '1 2 3 4 5 7 10 1 0'
    same "the second" "$(build/second)" '1 2 3 4 5 7 30 1 0'
    is_up_to_date
    cmake -DCMAKE_BUILD_TYPE=Debug build
    cmake --build build --target second
    same "the second, as a debug build" "$(build/second)" '1 2 3 4 5 7 20 0 0'
}
scene_if "$no_cmake" "kernels see the target's definitions, and survive its other settings" single_configuration

several_configurations() {
    configures_kernels -G 'Ninja Multi-Config'
    cmake --build build --config Release --target second
    cmake --build build --config Debug --target second
    same "a release build" "$(build/Release/second)" '1 2 3 4 5 7 30 1 0'
    same "a debug build" "$(build/Debug/second)" '1 2 3 4 5 7 20 0 0'
    is_up_to_date --config Debug --target second
}
scene_if "$(lacking cmake ninja)" "each configuration has its own kernels" several_configurations

# refused TEXT LINE
refused() {
    new_project C 'find_package(Trivet REQUIRED)' 'add_library(parts STATIC parts.c)' \
        'add_library(Parts::parts ALIAS parts)' "$2"
    fails configures -DTrivet_DIR="$cmake_package" -DTRIVET_WITH_CUDA=no
    holds said "$1"
}

mistakes() {
    touch parts.c
    refused "there is no target named app" 'trivet_add_kernels(app a.trv)'
    refused "name parts instead" 'trivet_add_kernels(Parts::parts a.trv)'
    refused "two kernel files named a" 'trivet_add_kernels(parts a.trv other/a.trv)'
    refused "call trivet_find_cuda first" 'trivet_add_cuda_sources(parts a.cu)'
    refused "name the program or DLL" 'trivet_copy_runtime(parts)'
    refused "COMPONENT needs a DESTINATION" 'trivet_copy_runtime(parts COMPONENT runtime)'
    refused "name the file itself" 'trivet_add_kernels(parts $<$<CONFIG:Debug>:a.trv>)'
    new_project C 'find_package(Trivet COMPONENTS Finder)'
    configures
    holds said "has no component Finder;"
}
scene_if "$no_cmake" "mistakes are named" mistakes

finish
