#!/bin/sh
# Programs built with each earlier release's headers and generated code give, with this library,
# what they gave with their own. The script freeze makes a release's folder.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/sdk.sh
. "$abs_top_srcdir/tests/sdk.sh"
# shellcheck source=tests/releases/programs.sh
. "$abs_top_srcdir/tests/releases/programs.sh"

# A library with the release's name, symbols and versions, and no code. A program linked with it
# asks the loader for just what one linked with the release does.
build_stub() {
    awk '{ print "void " $1 "(void) {}" }' frozen/symbols >stub.c &&
        awk '$2 != node { print (node ? "};\n" : "") $2 " {"; node = $2 }
            { print $1 ";" } END { print "};" }' frozen/symbols >stub.map &&
        $CC -shared -fPIC stub.c -o stub.so -Wl,-soname,"$soname" -Wl,--version-script=stub.map
}

# shellcheck disable=SC2046 # the flags are separate words
builds() {
    if [ -n "$static" ]; then
        build_programs "$release" $(pkg-config $static --libs trivet)
    else
        build_stub && build_programs "$release" ./stub.so -Wl,-rpath,"$TRIVET_TEST_LIBDIR"
    fi
}

# The loader only warns of a library that has lost all its versions.
binds_every_symbol() {
    for program in $(programs_of "$release"); do
        LD_BIND_NOW=1 "./$program" 2>said
        cat said
        [ "$(cat said)" = 'Name a back end.' ] || return
    done
}

# gives_its_results PROGRAM BACKEND
gives_its_results() {
    # PoCL takes a minute to optimise one kernel for each call, and the suite tests them optimised.
    [ "$1" != calls ] || export POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable
    "./$1" "$2" >results
    status=$?
    diff "$release/$1.txt" results && [ $status = 0 ]
}

# shellcheck disable=SC2046 # the flags are separate words
takes_newer_views() {
    $CC -std=c11 -I. -I"$abs_top_srcdir" $(pkg-config --cflags trivet) "$abs_top_srcdir/tests/releases/newer-views.c" \
        objects/examples.o -o newer-views $(pkg-config $static --libs trivet) -Wl,-rpath,"$TRIVET_TEST_LIBDIR" -lm &&
        ./newer-views "$1"
}

# why_not PROGRAM BACKEND: a reason to skip, if there is one.
why_not() {
    runtime=${CUDA_RUNTIME_FILE-}
    runtime=${runtime##*.so.}
    if ! has_device "$2"; then
        echo 'no such device'
    elif trivet devices --device="$2" --json | tr -d ' \n' | grep -q '"exact":false[^}]*"chosen":true'; then
        echo 'the device is not exact'
    elif [ "$1 $2" = 'kernels cuda' ] && [ "${runtime%%.*}" -lt "$cuda_major" ] 2>/dev/null; then
        echo "the frozen code needs a driver and a GPU for CUDA $cuda_major"
    fi
}

for release in "$abs_top_srcdir"/tests/releases/[0-9]*; do
    version=${release##*/}
    if [ ! -f "$release/frozen.tar.gz" ]; then
        skip "$version: its programs" 'the frozen code, which holds output of nvcc, was removed from this source'
        continue
    fi
    mkdir "$work/$version" && cd "$work/$version" && tar -xzf "$release/frozen.tar.gz" || exit 99
    # shellcheck source=/dev/null
    . frozen/origin
    check "$version: its programs build" builds
    check_unless "${static:+this is no shared ELF library}" \
        "$version: its symbols have their versions" binds_every_symbol
    for backend in cpu opencl cuda; do
        for name in $(programs_of "$release"); do
            check_unless "$(why_not "$name" $backend)" "$version: $name on $backend" \
                gives_its_results "$name" $backend
        done
        check_unless "$(why_not kernels $backend)" "$version: its kernels take a scalar on $backend" \
            takes_newer_views $backend
    done
done
finish
