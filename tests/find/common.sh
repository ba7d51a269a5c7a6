# shellcheck shell=sh disable=SC2154,SC2034
# Sourced by tests: puts one question to trivet-probe, configure and CMake.

# shellcheck source=tests/tap.sh
. "$abs_top_srcdir/tests/tap.sh"
# shellcheck source=tests/find/imitate.sh
. "$abs_top_srcdir/tests/find/imitate.sh"

work=$(cd -P "$work" && pwd)
probe=$TRIVET_TEST_PREFIX/bin/trivet-probe
cmake_package=$TRIVET_TEST_LIBDIR/cmake/Trivet
cpu=$(uname -m)
case $cpu in
aarch64) native_target=sbsa-linux ;;
*) native_target=$cpu-linux ;;
esac
unset MAKEFLAGS MFLAGS MAKELEVEL CFLAGS CPPFLAGS LDFLAGS CXX

have() {
    command -v "$1" >/dev/null
}

# lacking PROGRAM...: a reason to skip, if one is not installed.
lacking() {
    for program in "$@"; do
        have "$program" || { echo "$program is not installed" && return; }
    done
}

no_json=$(lacking cmake jq)

# Leaves the searches nothing to find but what a test makes.
hide_real_toolkits() {
    for name in $(env | sed -n 's/=.*//p' |
        grep -E '^(CUDA|NV|OPENCL|OpenCL|OCL_|CONDA_PREFIX|VIRTUAL_ENV|EBROOT|ROCM|ONEAPI|CMPLR|AMDAPP)[A-Za-z0-9_]*$'); do
        unset "$name"
    done
    unset LIBRARY_PATH CPATH PYTHONPATH PKG_CONFIG_PATH CMAKE_PREFIX_PATH BUILD_PREFIX ATISTREAMSDKROOT INTELOCLSDKROOT
    old_path=$PATH: PATH_without_nvcc=
    while test -n "$old_path"; do
        directory=${old_path%%:*} old_path=${old_path#*:}
        if test -f "$directory/nvcc"; then
            copy=$(mktemp -d "$work/path.XXXXXX")
            ln -s "$directory"/* "$copy" && rm "$copy/nvcc"
            directory=$copy
        fi
        PATH_without_nvcc=${PATH_without_nvcc:+$PATH_without_nvcc:}$directory
    done
    PATH=$PATH_without_nvcc
    export TRIVET_SYSROOT="$work/empty"
}

# Sets askers to those of configure and cmake that can be asked here.
prepare_askers() {
    askers=''
    test -z "$no_json" || skip "the two searches print the same JSON" "$no_json"
    check_unless "$(lacking autoconf aclocal)" "the installed macros make a configure script" make_configure
    test ! -f "$work/ask/configure" || askers=configure
    if have cmake; then askers="$askers cmake"; else skip "CMake gives the same answers" "$(lacking cmake)"; fi
}

make_configure() {
    mkdir -p "$work/ask" && cd "$work/ask" &&
        cp "$abs_top_srcdir/tests/find/ask/configure.ac" . &&
        cat "$TRIVET_TEST_PREFIX"/share/aclocal/trivet-*.m4 >aclocal.m4 &&
        autoconf -Wall -Werror
}

# scene NAME FUNCTION [ARGUMENT...]: a check that stops at its first failing
# command, in a directory $top of its own that is also the root of the usual places.
scene() {
    scene_name=$1
    shift
    top=$(mktemp -d "$work/scene.XXXXXX")
    # Outside any condition, since the shell ignores -e inside one.
    (
        set -e
        cd "$top"
        export TRIVET_SYSROOT="$top" HOME="$top/home"
        "$@"
    ) >"$top.log" 2>&1 </dev/null
    check "$scene_name" scene_verdict $? "$top.log"
}

scene_verdict() {
    cat "$2"
    return "$1"
}

# scene_if REASON-TO-SKIP NAME FUNCTION [ARGUMENT...]
scene_if() {
    if test -n "$1"; then skip "$2" "$1"; else shift && scene "$@"; fi
}

# question KIND [root=DIR] [version=X.Y] [components=LIST] [archs=LIST]
question() {
    ask_kind=$1 ask_root='' ask_version='' ask_components='' ask_archs=''
    shift
    for setting in "$@"; do eval "ask_${setting%%=*}=\${setting#*=}"; done
    case $ask_kind in
    cuda) ask_names='CUDA_VERSION CUDA_ROOT NVCC CUDA_NVCCFLAGS CUDA_ARCHS CUDA_GENCODE CUDA_CFLAGS
        CUDA_LIBS CUDA_STATIC_LIBS CUDA_RUNTIME_FILE CUDA_RUNTIME_SONAME CUDA_LICENSE_FILE' ;;
    *) ask_names='OPENCL_VERSION OPENCL_CFLAGS OPENCL_LIBS OPENCL_CXX_HEADER' ;;
    esac
    export ask_kind ask_root ask_archs ask_version ask_components ask_names
}

# Each of these leaves NAME=value lines in $top/ASKER.answer, with flags
# unescaped, and what was said in $top/ASKER.said.
ask_probe() (
    : >"$top/probe.answer"
    set -- "$ask_kind" --root="$ask_root" --min-version="$ask_version" \
        ${ask_components:+--components "$ask_components"} ${ask_archs:+--archs "$ask_archs"}
    status=0
    if test -n "$no_json"; then
        "$probe" "$@" >"$top/probe.out" 2>"$top/probe.said" || status=$?
    else
        "$probe" "$@" --json >"$top/sh.json" 2>"$top/probe.said" || status=$?
        jq -r 'del(.found, .error, .report) | to_entries[] | "\(.key)=\(.value | @sh)"' "$top/sh.json" >"$top/probe.out"
    fi
    test $status -eq 0 || exit $status
    eval "$(cat "$top/probe.out")"
    for name in $ask_names; do
        eval "value=\$$name"
        case $name in *FLAGS | *LIBS) eval "set -- $value" && value=$* ;; esac
        printf '%s=%s\n' "$name" "$value"
    done >"$top/probe.answer"
)

ask_configure() (
    mkdir -p "$top/configure" && cd "$top/configure" && : >answer
    status=0
    "$work/ask/configure" ac_cv_prog_cc_c11= ac_cv_prog_cc_g=yes ac_cv_c_compiler_gnu=yes ac_cv_objext=o \
        --no-create \
        ${ask_root:+"--with-$ask_kind=$ask_root"} ${ask_archs:+"--with-cuda-archs=$ask_archs"} "$@" \
        >"$top/configure.said" 2>&1 || status=$?
    cp answer "$top/configure.answer"
    exit $status
)

# One build directory serves every question, to spare CMake's tests of the compiler.
ask_cmake() (
    mkdir -p "$work/cmake" && cd "$work/cmake" && : >answer
    status=0
    cmake -S "$abs_top_srcdir/tests/find/ask" -B . --no-warn-unused-cli -U '*TRIVET_*' \
        -DTrivet_DIR="$cmake_package" -DCMAKE_C_FLAGS="${CFLAGS-}" -DTRIVET_WITH_CUDA_ARCHS="$ask_archs" \
        -DTRIVET_WITH_CUDA="$ask_root" -DTRIVET_WITH_OPENCL="$ask_root" "$@" \
        >"$top/cmake.said" 2>&1 || status=$?
    cp answer "$top/cmake.answer"
    exit $status
)

# ask_cmake_for_json [OPTION...]: leaves the whole answer of the search in CMake in $top/cmake.json.
# shellcheck disable=SC2120
ask_cmake_for_json() (
    # A compiler of another name needs a build directory of its own.
    build=$work/json-$(echo "$CC" | cksum | tr -d ' ')
    cmake -S "$abs_top_srcdir/tests/find/json" -B "$build" -U '*TRIVET_*' -U 'CMAKE_CUDA_*' -U CMAKE_PREFIX_PATH \
        -Dpackage="$cmake_package" -DCMAKE_C_FLAGS="${CFLAGS-}" -DCMAKE_EXE_LINKER_FLAGS="${LDFLAGS-}" "$@" >/dev/null &&
        mv "$build/answer.json" "$top/cmake.json"
)

# Every key and every word of the report is the same, except where the report quotes a tool.
searches_agree() {
    for search in sh cmake; do
        jq -S '.report |= (gsub("(?<cause>does not (run|build)): [^\n]*"; .cause) | split("\n"))' \
            "$top/$search.json" >"$top/$search.sorted"
    done
    diff "$top/sh.sorted" "$top/cmake.sorted"
}

# ask_all QUESTION...: side by side; each leaves its exit status in $top/ASKER.status.
ask_all() {
    question "$@"
    rm -f "$top/cmake.json"
    test -n "$no_json" || ask_cmake_for_json &
    for asker in probe $askers; do
        (
            status=0
            "ask_$asker" || status=$?
            echo $status >"$top/$asker.status"
        ) &
    done
    wait
    test -n "$no_json" || searches_agree
}

# exited ASKER STATUS
exited() {
    same "$1's exit status" "$(cat "$top/$1.status")" "$2" || { cat "$top/$1.said" && return 1; }
}

# finds QUESTION...: all three find it, and give one answer.
finds() {
    ask_all "$@"
    exited probe 0
    for asker in $askers; do
        exited "$asker" 0
        diff "$top/probe.answer" "$top/$asker.answer"
    done
}

# refuses TEXT QUESTION...: none finds it, and each says TEXT.
refuses() {
    refusal=$1
    shift
    ask_all "$@"
    exited probe 1
    same "standard output" "$(cat "$top/probe.out")" ''
    said "$refusal"
    for asker in $askers; do
        same "$asker's answer" "$(cat "$top/$asker.answer")" ''
        said "$refusal" "$asker"
        test -z "$ask_root" || exited "$asker" 1
    done
}

# same WHAT ACTUAL EXPECTED
same() {
    test "$2" = "$3" || { printf '%s is: %s\nexpected: %s\n' "$1" "$2" "$3" && return 1; }
}

answer() {
    sed -n "s/^$1=//p" "$top/probe.answer"
}

# gives NAME VALUE
gives() {
    same "$1" "$(answer "$1")" "$2"
}

# prints NAME VALUE: as gives, for any name that trivet-probe prints.
prints() {
    same "$1" "$(eval "$(cat "$top/probe.out")" && eval "printf '%s' \"\$$1\"")" "$2"
}

# generates CODE...: the flags in CUDA_GENCODE, each without its prefix.
generates() {
    same CUDA_GENCODE "$(answer CUDA_GENCODE | sed 's/-gencode=arch=//g')" "$*"
}

# holds FILE TEXT
holds() {
    grep -F -e "$2" "$1" >/dev/null || { echo "no '$2' in $1:" && cat "$1" && return 1; }
}

# lacks FILE TEXT
lacks() {
    test -f "$1" && ! grep -F -e "$2" "$1"
}

# said TEXT [ASKER]
said() {
    holds "$top/${2-probe}.said" "$1"
}

# fails COMMAND...: for use under set -e, which ignores a command after "!".
fails() {
    ! "$@"
}
