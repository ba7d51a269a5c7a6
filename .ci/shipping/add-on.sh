# shellcheck shell=sh disable=SC2154,SC2317 # .ci/ship sets the variables, and check calls the functions
# A core that is built with no toolkit, and a CUDA module that is built apart from it.
# shellcheck source=.ci/shipping/common.sh
. "$abs_top_srcdir/.ci/shipping/common.sh"
prefix=$folder/installed

# builds FOLDER TARGET CONFIGURE-ARGUMENT...
builds() {
    unpack_release "$1" && cd "$1" && target=$2 && shift 2 &&
        logged configure.log ./configure --prefix="$prefix" --libdir="$prefix/lib" CFLAGS=-O0 "$@" &&
        logged make.log make -j"$jobs" "$target"
}

asks_for_the_module() {
    "$prefix/bin/trivet" devices | grep "built without CUDA.*release $version"
}

ids_in() {
    pattern=$2
    find "$1" -name "$pattern" -exec grep -h -o -m 1 '{UINT64_C(0x[0-9a-f]*)' {} + | sort -u
}

has_each_builtin() {
    [ ! -e module/libtrivet.la ] && ids_in core '*_kernels.c' >wanted && [ -s wanted ] &&
        ids_in module '*_cuda.inc' | diff wanted - && "$prefix/bin/trivet" devices >said && cat said &&
        ! grep -e 'CUDA module' -e 'another release' said
}

refuses_another_release() {
    sed "s/$version/$(echo "$version" | tr 0-9 9)/g" "$prefix/lib/trivet-0/cuda.so" >other.so &&
        cp other.so "$prefix/lib/trivet-0/cuda.so" && "$prefix/bin/trivet" devices | grep 'from another release'
}

check 'the core builds without CUDA' builds core install --without-cuda
check 'it says which module it lacks' asks_for_the_module
check_unless "$no_cuda" 'the module builds alone' builds module install-cuda-module --with-cuda-archs=90
check_unless "$no_cuda" 'it loads, and has the code of each built-in' has_each_builtin
check_unless "$no_cuda" 'a module of another release is refused' refuses_another_release
finish
