# shellcheck shell=sh disable=SC2154,SC2034
# Sourced by the tests of the CMake package. TRIVET_TEST_CUDA names a CUDA toolkit to insist on.
# shellcheck source=tests/find/common.sh
. "$abs_top_srcdir/tests/find/common.sh"

projects=$abs_top_srcdir/tests/cmake
one_option=-DCMAKE_PROJECT_INCLUDE_BEFORE=$cmake_package/TrivetFinders.cmake
no_cmake=$(lacking cmake)
unset CUDAARCHS CUDAFLAGS CXXFLAGS CMAKE_PREFIX_PATH CMAKE_BUILD_TYPE

# real_toolkit COMPONENTS: sets no_cuda, or else CUDA_ROOT and the rest of the answer.
real_toolkit() {
    no_cuda=$no_cmake
    if "$probe" cuda --root="${TRIVET_TEST_CUDA-}" --min-version 12.0 --components "$1" \
        >"$work/cuda" 2>"$work/causes"; then
        eval "$(cat "$work/cuda")"
        oldest_arch=${CUDA_ARCHS%% *}
    else
        no_cuda="no CUDA toolkit with $1"
        test -z "${TRIVET_TEST_CUDA-}" || check "the named toolkit is fit" scene_verdict 1 "$work/causes"
    fi
}

# new_project LANGUAGES LINE...
new_project() {
    languages=$1
    shift
    put ./CMakeLists.txt 'cmake_minimum_required(VERSION 3.20)' "project(trial $languages)" "$@"
}

# configures ARGUMENT...: into ./build. Leaves what was said in the file "said", as one line.
# A warning for developers is a failure.
configures() {
    status=0
    cmake -B build "$@" >lines 2>&1 || status=$?
    cat lines
    tr -s ' \n' ' ' <lines >said
    echo >>said
    ! grep -E 'Warning \((dev|author)\)|Deprecation Warning' lines || status=1
    return $status
}

# is_up_to_date BUILD-ARGUMENT...: even after CMake has run again.
is_up_to_date() {
    cmake build
    cmake --build build "$@" >again
    lacks again Building
}

# native_code FILE: the GPUs that it has code for, as "75 86".
native_code() {
    grep -a -o -e '-arch sm_[0-9a-z]*' "$1" | sed 's/.*_//' | sort -un | xargs
}
