#!/bin/sh
# Projects that carry the finders, copied from the source tree, and what their flags link.
# shellcheck disable=SC2119,SC2154,SC2030,SC2031 source=tests/find/common.sh
. "$abs_top_srcdir/tests/find/common.sh"
hide_real_toolkits

no_autotools=$(lacking autoreconf automake libtoolize readelf)

facts_are_current() {
    "$abs_top_srcdir/tools/probe/facts-to-m4" | diff "$abs_top_srcdir/m4/trivet-facts.m4" -
}
check "m4/trivet-facts.m4 is what tools/probe/facts-to-m4 prints" facts_are_current

# Both toolkits have a loader. Only the system's has the function that the project calls.
two_loaders() {
    flat_toolkit "$top/opt/cuda" 12.4
    shared_library "$top/opt/cuda/lib64/stubs/libcuda.so" libcuda.so.1 cuInit
    linked_library "$top/opt/cuda/lib64" OpenCL 1 clGetPlatformIDs
    opencl_install "$top/usr/include" "$top/usr/lib"
}

autotools_project() {
    two_loaders
    cp -R "$abs_top_srcdir/tests/find/vendored" project
    chmod -R u+w project
    cd project
    mkdir m4
    cp "$abs_top_srcdir"/m4/trivet-*.m4 m4
    ACLOCAL_PATH='' autoreconf --install
    ./configure
    $MAKE
    for program in with-shared with-static with-convenience; do
        readelf -d "$program" ".libs/$program" ".libs/libshared.so" >dynamic 2>&1 || :
        holds dynamic libcuda.so.1
        lacks dynamic stubs
    done
    $MAKE dist
    tar -tzf vendored-1.tar.gz >listed
    holds listed m4/trivet-facts.m4
}
scene_if "$no_autotools" "copied macros: the driver and the reported loader link behind libtool" autotools_project

one_search_alone() {
    opencl_install "$top/usr/include" "$top/usr/lib"
    mkdir m4
    put ./configure.ac 'AC_INIT([alone], [1])' 'AC_CONFIG_MACRO_DIRS([m4])' 'TRIVET_CHECK_OPENCL([1.2])' AC_OUTPUT
    aclocal --install -I m4 --system-acdir="$TRIVET_TEST_PREFIX/share/aclocal"
    test -f m4/trivet-facts.m4
    autoconf -Wall -Werror
    ./configure --with-opencl >said 2>&1
    holds said "for OpenCL 1.2 or later... 3.0"
    lacks said "not found"
}
scene_if "$no_autotools" "aclocal --install copies all that one macro needs" one_search_alone

cmake_folder() {
    two_loaders
    cp -R "$abs_top_srcdir/redist/cmake" "$top/third party"
    chmod -R u+w "$top/third party"
    cmake_package="$top/third party"
    question cuda
    ask_cmake_for_json
    holds cmake.json "\"NVCC\": \"$top/opt/cuda/bin/nvcc\""
    put "$top/opt/cuda/include/crt/host_defines.h" '#ifdef __cplusplus' 'extern "C" int cudaGetDeviceCount(void);' '#endif'
    for languages in CXX ''; do
        cmake -S "$abs_top_srcdir/tests/find/json" -B "with-$languages" -Dpackage="$cmake_package" -Dlanguages="$languages"
        holds "with-$languages/answer.json" "\"NVCC\": \"$top/opt/cuda/bin/nvcc\""
    done
}
scene_if "$(lacking cmake c++)" "a copy of redist/cmake searches with C, with C++ and with no language" cmake_folder

project_variables() {
    two_loaders
    cat "$cmake_package"/search/*.cmake | tr -cs 'A-Za-z0-9_' '\n' | grep '^[a-z]' | sort -u |
        grep -v -x -e package -e languages | sed 's/.*/set(& "a;b" CACHE STRING "")/' >names.cmake
    for kind in cuda opencl; do
        question $kind components=nvcc,driver
        ask_cmake_for_json
        holds cmake.json '"found": true'
        cmake -C names.cmake -S "$abs_top_srcdir/tests/find/json" -B crowded -Dpackage="$cmake_package"
        cmp cmake.json crowded/answer.json
    done
}
scene_if "$(lacking cmake)" "a project's variables may have the names of the search's own" project_variables

finish
