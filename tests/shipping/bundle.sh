#!/bin/sh
# trivet-bundle: what it copies, and what it refuses.
# shellcheck disable=SC2154,SC2317,SC2016 # make check sets the variables; check calls the functions; $ORIGIN
# shellcheck source=tests/shipping/common.sh
. "$abs_top_srcdir/tests/shipping/common.sh"
skip_all_without_bundling

# The program finds libouter by its run path, and that finds libinner by its own.
make_library 'my libs/deep/libinner.so.1' inner 'return 42;'
make_library 'my libs/libouter.so.1' outer 'int inner(void); return inner();' \
    'my libs/deep/libinner.so.1' -Wl,-rpath,'$ORIGIN/deep'
echo 'Terms of libouter' >'my libs/LICENSE'
make_program answer outer 'my libs/libouter.so.1' -Wl,-rpath,"$work/my libs"
cp answer answer.kept

# bundle_answers PROGRAM OUTPUT [OPTION]...
bundle_answers() {
    program=$1 output=$2
    shift 2
    trivet-bundle -o "$output" "$@" -- "$program" && trivet-bundle --check -- "$output" &&
        [ "$(env -u LD_LIBRARY_PATH "./$output/bin/${program##*/}")" = 42 ]
}

# refused TEXT ARGUMENT...: and nothing is left.
refused() {
    text=$1
    shift
    before=$(ls -A)
    TMPDIR=$work fails_saying "$text" trivet-bundle -o new/out "$@" && [ "$(ls -A)" = "$before" ]
}

trivet_program_runs_alone() {
    build vector-add "$vector_add" && trivet-bundle vector-add "$TRIVET_TEST_PREFIX/bin/trivet" -o sum &&
        on_bare_machine sum /app/bin/vector-add | grep -x '11 22 33 44 on cpu' &&
        on_bare_machine sum /app/bin/trivet devices >said && ! grep 'did not load' said || return
    [ -z "$static" ] || return 0
    for part in cuda.so opencl-scout; do
        [ ! -e "$modules/$part" ] || [ -x "sum/lib/trivet-0/$part" ] || return
    done
    cmp "$abs_top_srcdir/LICENSE" sum/share/licenses/libtrivet/LICENSE
}

libraries_come_with_licences() {
    bundle_answers answer plain 2>warnings && cmp answer answer.kept &&
        [ "$(run_paths plain/bin/answer)" = 'RUNPATH $ORIGIN/../lib' ] &&
        [ "$(run_paths plain/lib/libouter.so.1)" = 'RUNPATH $ORIGIN' ] &&
        [ "$(echo plain/lib/*)" = 'plain/lib/libinner.so.1 plain/lib/libouter.so.1' ] &&
        cmp 'my libs/LICENSE' plain/share/licenses/libouter/LICENSE
}

warns_of_a_missing_licence() {
    make_library far/away/libbare.so bare 'return 42;' &&
        make_program bare bare far/away/libbare.so -Wl,-rpath,"$work/far/away" &&
        trivet-bundle bare -o bare.out 2>&1 | grep 'no licence text for .*libbare.so'
}

odd_names_work() {
    for name in 'my app' '-app' '@answer.kept' "it's \$HOME *" 'a\n:é;b'; do
        cp answer "./$name" && bundle_answers "$name" "$name out/" || return
    done
}

tarballs_repeat() {
    mkdir again unpacked && trivet-bundle answer -o 'My App.TAR.GZ' && sleep 1 &&
        (umask 077 && trivet-bundle answer --output='again/My App.TAR.GZ') &&
        cmp 'My App.TAR.GZ' 'again/My App.TAR.GZ' && trivet-bundle --check 'My App.TAR.GZ' &&
        tar -xzf 'My App.TAR.GZ' -C unpacked && [ "$('unpacked/My App/bin/answer')" = 42 ] &&
        fails_saying --force trivet-bundle answer -o 'My App.TAR.GZ'
}

nothing_is_run() {
    echo '#include <stdio.h>
        __attribute__((constructor)) static void mark(void) { fopen(MARK, "w"); }
        int main(void) { return 0; }' | $CC -x c - -DMARK="\"$work/ran\"" -o marker &&
        trivet-bundle marker -o marker.out && trivet-bundle --check marker.out && [ ! -e ran ] &&
        ./marker && [ -e ran ]
}

replaces_only_bundles_and_only_if_asked() {
    bundle_answers answer twice && touch twice/note &&
        fails_saying --force trivet-bundle answer -o twice && [ -e twice/note ] &&
        fails_saying 'would be lost' trivet-bundle twice/bin/answer -o twice --force &&
        fails_saying 'no file' trivet-bundle absent -o twice --force && [ -e twice/note ] &&
        bundle_answers answer twice --force && [ ! -e twice/note ] &&
        fails_saying 'is no bundle' trivet-bundle answer -o 'my libs' --force &&
        fails_saying 'is no bundle' trivet-bundle answer -o answer --force && cmp answer answer.kept
}

fills_an_empty_folder() {
    mkdir empty && cd empty && trivet-bundle ../answer -o . && [ "$(echo .[!.]* *)" = '.[!.]* bin lib share' ]
}

follows_the_dynamic_linkers_rules() {
    make_library chain/libfirst.so first 'int inner(void); return inner();' 'my libs/deep/libinner.so.1' &&
        make_program inherits first chain/libfirst.so \
            -Wl,--disable-new-dtags,-rpath,"\$ORIGIN/chain:$work/my libs/deep" &&
        mkdir links && ln -s ../inherits links/alias && bundle_answers links/alias inherits.out &&
        make_program pathless inner 'my libs/deep/libinner.so.1' &&
        refused 'needs libinner.so.1, which is not found' pathless &&
        LD_LIBRARY_PATH="/none:my libs/deep/" bundle_answers pathless pathless.out
}

library_linked_by_path_is_renamed() {
    echo 'int inner(void) { return 42; }' | $CC -shared -fPIC -x c - -o nameless.so &&
        make_program by-path inner "$work/nameless.so" && trivet-bundle by-path -o by-path.out &&
        rm nameless.so && [ "$(by-path.out/bin/by-path)" = 42 ]
}

# The linker stores the symbol "host" as the end of the run path, which must survive its change.
adds_a_library_for_dlopen() {
    make_library host/libhost.so host 'void *dlopen(const char *, int); return dlopen("libouter.so.1", 2) ? 42 : 0;' -ldl &&
        make_program opener host host/libhost.so -Wl,-rpath,"$work/host" && [ "$(./opener)" = 0 ] &&
        bundle_answers opener opener.out --add 'my libs/libouter.so.1'
}

static_program_is_copied() {
    trivet-bundle static -o static.out && cmp static static.out/bin/static
}

other_cpus_libraries_are_passed_over() {
    mkdir foreign && cp 'my libs/deep/libinner.so.1' foreign &&
        printf '\377' | dd of=foreign/libinner.so.1 bs=1 seek=18 conv=notrunc &&
        LD_LIBRARY_PATH=foreign refused 'is for another CPU' pathless &&
        LD_LIBRARY_PATH=foreign bundle_answers answer native.out
}

clashing_libraries_are_refused() {
    make_library other/libinner.so.1 inner 'return 7;' &&
        make_program seven inner other/libinner.so.1 -Wl,-rpath,"$work/other" &&
        refused 'both would be lib/libinner.so.1' answer seven
}

non_programs_are_refused() {
    printf '#!/bin/sh\n' >script && : >nothing && head -c 2000 answer >short && mkfifo pipe &&
        refused 'no file absent' absent && mkdir hollow && refused 'holds no program' hollow/ &&
        refused 'is a script' script && refused 'no ELF header' nothing && refused 'cut short' short &&
        refused 'not a file' pipe && $CC -c "$here/opener.c" && refused 'is an object file' opener.o
}

late_failure_leaves_nothing() {
    make_program odd-linker outer 'my libs/libouter.so.1' -Wl,-rpath,"$work/my libs",-I/opt/ld.so &&
        refused 'dynamic linker /opt/ld.so' odd-linker
}

bad_command_lines_are_refused() {
    refused 'name a program' && refused "'--frce' is unknown" answer --frce &&
        refused 'needs a value' answer --add && refused 'one output' answer -o second &&
        fails_saying 'with -o' trivet-bundle answer &&
        fails_saying '.tar.gz' trivet-bundle answer -o app.zip &&
        fails_saying 'is no folder' trivet-bundle answer -o answer/out
}

check_unless "$no_isolation" 'a Trivet program runs with only the C library' trivet_program_runs_alone
silent_failure_is_reported() {
    mkdir mute && printf '#!/bin/sh\nexit 3\n' >mute/chmod && chmod +x mute/chmod &&
        PATH=$work/mute:$PATH refused 'a command failed' answer
}

check 'libraries come with ORIGIN run paths and licences' libraries_come_with_licences
check 'a missing licence is reported' warns_of_a_missing_licence
check 'names with spaces, quotes and dashes work' odd_names_work
check 'a tarball runs, and is the same each time' tarballs_repeat
check 'the program is never run' nothing_is_run
check 'only a bundle is replaced, and only if asked' replaces_only_bundles_and_only_if_asked
check 'an empty folder is filled' fills_an_empty_folder
check 'missing parent folders are made' bundle_answers answer dist/linux/app
check "the search follows the dynamic linker's rules" follows_the_dynamic_linkers_rules
check 'a library linked by its path works' library_linked_by_path_is_renamed
check '--add serves dlopen' adds_a_library_for_dlopen
no_static=
echo 'int main(void) { return 0; }' | $CC -static-pie -fPIE -x c - -o static 2>/dev/null ||
    no_static='there is no static C library'
check_unless "$no_static" 'a static program is copied as it is' static_program_is_copied
check "another CPU's library is passed over" other_cpus_libraries_are_passed_over
check 'two libraries of one name are refused' clashing_libraries_are_refused
check 'what is no program is refused' non_programs_are_refused
check 'a late failure leaves nothing' late_failure_leaves_nothing
check 'bad command lines are refused' bad_command_lines_are_refused
check 'a command that fails in silence is reported' silent_failure_is_reported
finish
