#!/bin/sh
# trivet-bundle: symbols are resolved, and a file is changed only where it must be, and unharmed.
# shellcheck disable=SC2154,SC2317,SC2016 # make check sets the variables; check calls the functions; $ORIGIN
# shellcheck source=tests/shipping/common.sh
. "$abs_top_srcdir/tests/shipping/common.sh"
skip_all_without_bundling

# make_release FOLDER SOURCE [VERSION-SCRIPT]
make_release() {
    mkdir -p "$1" && echo "${3-}" >"$1/map" &&
        echo "$2" | $CC -shared -fPIC -x c - -o "$1/libkit.so.1" -Wl,-soname,libkit.so.1 ${3:+-Wl,--version-script="$1/map"}
}
both='int old(void) { return 1; } int recent(void) { return 42; } int level = 42;'
make_release new "$both"
make_release old 'int old(void) { return 1; }'
make_release new-versions "$both" 'KIT_1 { old; }; KIT_2 { recent; };'
make_release old-versions 'int old(void) { return 1; }' 'KIT_1 { old; };'
make_release moved-versions "$both" 'KIT_1 { old; recent; }; KIT_2 { level; };'
make_program plain recent new/libkit.so.1
make_program versioned recent new-versions/libkit.so.1
echo 'extern int level; int main(void) { return level; }' | $CC -no-pie -fno-pie -x c - -x none new/libkit.so.1 -o copier
make_library user/user.so answer 'int recent(void); return recent();' new/libkit.so.1

# stale_is_caught FILE RIGHT-FOLDER STALE-FOLDER TEXT: both when bundling and when checking.
stale_is_caught() {
    rm -rf out && fails_saying "$4" trivet-bundle "$1" -o out --search "$3" && [ ! -e out ] &&
        trivet-bundle "$1" -o out --search "$2" && cp "$3/libkit.so.1" out/lib &&
        fails_saying "$4" trivet-bundle --check out
}

unused_symbol_can_be_allowed() {
    make_library lazy/liblazy.so lazy 'int never(void); static volatile int no; return no ? never() : 42;' -Wl,-z,lazy &&
        make_program lazy/main lazy lazy/liblazy.so -Wl,--allow-shlib-undefined,-rpath,"$work/lazy" &&
        trivet-bundle lazy/main -o lazy.out --allow-undefined 'nev*' 2>said && ! grep never said &&
        trivet-bundle --check lazy.out && prints 42 lazy.out/bin/main
}

# make_lazy FUNCTION EXPRESSION BINDING: it does not get to the expression.
make_lazy() {
    make_library lazy/liblazy.so lazy "int $1(void); static volatile int no; return no ? $2 : 42;" -Wl,-z,"$3"
}

# The first release's bundles have no line that names the tool.
lazy_function_draws_a_warning() {
    trivet-bundle lazy/main -o "lazy's" 2>&1 | grep 'undefined function never' && prints 42 "lazy's/bin/main" &&
        trivet-bundle --check "lazy's" | grep -x 'unbound: never' &&
        make_opener any-host && trivet-bundle any-host --add lazy/liblazy.so -o added 2>&1 | grep RTLD_NOW &&
        trivet-bundle --check added && make_lazy lost 'lost()' lazy && cp lazy/liblazy.so "lazy's/lib" &&
        fails_saying 'undefined symbol lost' trivet-bundle --check "lazy's" &&
        sed -i '/^made by/d; /^unbound/d' "lazy's/share/bundle-needs.txt" && trivet-bundle --check "lazy's"
}

function_that_is_bound_at_once_is_refused() {
    make_lazy never 'never()' now && fails_saying 'undefined symbol never' trivet-bundle lazy/main -o never &&
        make_lazy never '(long)never' lazy && fails_saying 'undefined symbol never' trivet-bundle lazy/main -o never
}

plug_in_takes_symbols_from_its_host() {
    make_library guest/guest.so answer 'int from_host(void); return from_host() + 2;' &&
        make_opener exporter -rdynamic && make_opener hider &&
        trivet-bundle exporter --add guest/guest.so -o hosted && prints 42 hosted/bin/exporter guest.so &&
        fails_saying 'undefined symbol from_host' trivet-bundle hider --add guest/guest.so -o never &&
        trivet-bundle guest/guest.so -o alone | grep -x 'host: *must define from_host' &&
        trivet-bundle --check alone && prints 42 ./exporter alone/lib/guest.so
}

needless_changes_are_not_made() {
    mkdir -p ready/bin ready/lib && cp new/libkit.so.1 ready/lib &&
        make_program ready/bin/main recent new/libkit.so.1 -Wl,--enable-new-dtags,-rpath,'$ORIGIN/../lib' &&
        make_program libc-only getpid && with_patchelf 'exit 1' trivet-bundle ready/bin/main libc-only -o same &&
        cmp ready/bin/main same/bin/main && cmp libc-only same/bin/libc-only && cmp new/libkit.so.1 same/lib/libkit.so.1
}

# with_patchelf SPOILING COMMAND...: patchelf runs those commands on $file after its own work.
with_patchelf() {
    mkdir -p faulty && printf '#!/bin/sh\n"%s" "$@" || exit\n[ "$1" != --version ] || exit 0\nfor file; do :; done\n%s\n' \
        "$(command -v patchelf)" "$1" >faulty/patchelf && chmod +x faulty/patchelf && shift &&
        PATH=$work/faulty:$PATH "$@"
}

# harm_is_refused SPOILING TEXT
harm_is_refused() {
    with_patchelf "$1" fails_saying "$2" trivet-bundle plain -o harmed --search new && [ ! -e harmed ]
}

data_at_the_end_stays_there() {
    cp plain carrier && seq 100 >payload && cat payload >>carrier &&
        if trivet-bundle carrier -o carrier.out --search new 2>said; then
            tail -c "$(wc -c <payload)" carrier.out/bin/carrier | cmp - payload
        else
            grep 'the data at its end' said
        fi
}

# Debian's patchelf does this to programs from Go's linker.
read_only_dynamic_section_is_found() {
    trivet-bundle plain -o read-only --search new && file=read-only/bin/plain &&
        table=$(readelf -h "$file" | sed -n 's/.*Start of program headers: *\([0-9]*\).*/\1/p') || return
    for row in $(readelf -W -l "$file" | awk '$2 ~ /^0x/ { if ($1 == "LOAD" && / RW /) print row + 0; row++ }'); do
        printf '\4' | dd of="$file" bs=1 seek=$((table + 56 * row + 4)) conv=notrunc || return
    done
    ! "$file" && fails_saying 'dynamic section is not writable' trivet-bundle --check read-only
}

go_programs_run() {
    echo 'package main; import "os/user"; func main() { user.Current(); print(42) }' >main.go || return
    for mode in exe pie; do
        CGO_ENABLED=1 GOTOOLCHAIN=local go build -buildvcs=false -buildmode=$mode -o $mode main.go &&
            trivet-bundle $mode -o $mode.out && [ "$($mode.out/bin/$mode 2>&1)" = 42 ] || return
    done
}

go_program_with_a_library_runs_or_is_refused() {
    printf '%s\n' 'package main' 'import "os/user"' '//go:cgo_import_dynamic _ _ "libkit.so.1"' \
        'func main() { user.Current(); print(42) }' >linked.go &&
        CGO_ENABLED=1 GOTOOLCHAIN=local go build -buildvcs=false -o linked linked.go || return
    if trivet-bundle linked -o linked.out --search new 2>said; then
        [ -f linked.out/lib/libkit.so.1 ] && [ "$(linked.out/bin/linked 2>&1)" = 42 ]
    else
        grep 'without damage.*link it with the run path $ORIGIN/../lib' said
    fi
}

lost_thread_local_variable_is_caught() {
    make_release threads '__thread int own;' &&
        make_library user/threads.so answer 'extern __thread int own; return own;' threads/libkit.so.1 &&
        stale_is_caught user/threads.so threads old 'undefined symbol own'
}

check 'a library that lacks a function' stale_is_caught plain new old 'bin/plain: has the undefined symbol recent'
check 'a library that lacks a variable' stale_is_caught copier new old 'undefined symbol level'
check 'a library that lacks a version' stale_is_caught versioned new-versions old-versions 'needs the version KIT_2'
check 'a function under another version' stale_is_caught versioned new-versions moved-versions 'undefined symbol recent'
check "a shared library's own stale library" stale_is_caught user/user.so new old 'undefined symbol recent'
check 'a symbol that is never used can be allowed' unused_symbol_can_be_allowed
check 'unasked, it draws a warning, and one that is lost later is a fault' lazy_function_draws_a_warning
check 'one that is bound at once is refused' function_that_is_bound_at_once_is_refused
check "a plug-in's symbols may come from its host" plug_in_takes_symbols_from_its_host
check 'a file that can stay as it is does' needless_changes_are_not_made
check 'a patchelf that changes a symbol' harm_is_refused 'LC_ALL=C sed -i s/recent/XXXXXX/g "$file"' 'symbols or sections have changed'
check 'a patchelf that changes data' harm_is_refused 'LC_ALL=C sed -i s/%d/%x/ "$file"' 'section .rodata has changed'
check 'a patchelf that cuts the file short' harm_is_refused 'truncate -s 3000 "$file"' 'without damage'
check 'data at the end of a program stays there, or it is refused' data_at_the_end_stays_there
not_x86=
[ "$(uname -m)" = x86_64 ] || not_x86='this is not x86-64'
check_unless "$not_x86" '--check finds a dynamic section that cannot be written' read_only_dynamic_section_is_found
no_go=
command -v go >/dev/null || no_go='go is not installed'
check_unless "$no_go" 'Go programs run' go_programs_run
check_unless "$no_go" 'one with a library runs, or is refused' go_program_with_a_library_runs_or_is_refused
check 'a library that lacks a thread-local variable' lost_thread_local_variable_is_caught
finish
