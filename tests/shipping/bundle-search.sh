#!/bin/sh
# trivet-bundle: a bundle loads the libraries that the original did.
# shellcheck disable=SC2154,SC2317,SC2016 # make check sets the variables; check calls the functions; $ORIGIN
# shellcheck source=tests/shipping/common.sh
. "$abs_top_srcdir/tests/shipping/common.sh"
skip_all_without_bundling

make_library outside/libwhich.so which 'return 1;'
make_library other/libwhich.so which 'return 2;'
make_library other/plug.so answer 'return 42;'

# make_tree FOLDER [FILE PLACE]...
make_tree() {
    mkdir -p "$1/bin" && top=$1 && shift || return
    while [ $# -gt 0 ]; do
        mkdir -p "$top/$2" && cp "$1" "$top/$2" && shift 2 || return
    done
}

# inherited_way_to_plug_ins_stays FOLDER [FLAG]...: the library that opens the plug-in is built with the flags.
inherited_way_to_plug_ins_stays() {
    name=$1
    shift
    make_tree "$name" other/plug.so lib/plug-ins &&
        make_library "$name/lib/libengine.so" engine 'void *dlopen(const char *, int); char *getenv(const char *);
            return dlopen(getenv("PLUG_IN"), 2) ? 42 : 0;' "$@" -ldl &&
        make_program "$name/bin/main" engine "$name/lib/libengine.so" \
            -Wl,--disable-new-dtags,-rpath,"\$ORIGIN/../lib:\$ORIGIN/../lib/plug-ins:$work/outside" &&
        trivet-bundle "$name/bin/main" --add "$name/lib/plug-ins" -o "$name.out" && rm -r "$name" &&
        prints 42 env PLUG_IN=plug.so "$name.out/bin/main"
}

run_path_keeps_its_order() {
    make_tree order other/libwhich.so lib/app &&
        make_program order/bin/first which outside/libwhich.so -Wl,-rpath,"$work/outside:\$ORIGIN/../lib/app" &&
        make_program order/bin/second which outside/libwhich.so -Wl,-rpath,"\$ORIGIN/../lib/app:$work/outside" &&
        trivet-bundle order -o order.out && prints 1 order.out/bin/first && prints 2 order.out/bin/second
}

# libextra.so goes to lib/, which then comes before the folder of the right libwhich.so.
other_library_is_refused() {
    make_library extra/libextra.so extra 'return 0;' && make_tree mixed other/libwhich.so lib/app outside/libwhich.so lib &&
        make_program mixed/bin/main which -Wl,--no-as-needed extra/libextra.so other/libwhich.so \
            -Wl,-rpath,"$work/extra:\$ORIGIN/../lib/app" &&
        fails_saying 'but in the bundle would load' trivet-bundle mixed -o mixed.out &&
        trivet-bundle mixed -o mixed.out --exclude lib/libwhich.so && prints 2 mixed.out/bin/main
}

unused_copy_stays_unused() {
    make_tree compat && echo 'ZLIB_1.2.0.2 { zlibCompileFlags; };' >zlib.map &&
        make_library compat/lib/compat/libz.so.1 zlibCompileFlags 'return -1;' -Wl,--version-script=zlib.map &&
        cp zipper compat/bin && trivet-bundle compat -o compat.out && prints "$(./zipper)" compat.out/bin/zipper &&
        mv compat/lib/compat/libz.so.1 compat/lib && trivet-bundle compat -o own.out 2>&1 | grep "gets the tree's" &&
        prints -1 own.out/bin/zipper
}

# filter_brings_its_library LINKER-OPTION
filter_brings_its_library() {
    make_library "filter$1/libfront.so" which 'return 0;' -Wl,"$1,libwhich.so,-rpath,$work/outside" &&
        make_program "filter$1/main" which "filter$1/libfront.so" -Wl,-rpath,'$ORIGIN' &&
        trivet-bundle "filter$1/main" -o "filter$1.out" && prints 1 "filter$1.out/bin/main" &&
        rm "filter$1.out/lib/libwhich.so" || return
    if [ "$1" = -f ]; then
        trivet-bundle --check "filter$1.out" && prints 0 "filter$1.out/bin/main"
    else
        fails_saying 'needs libwhich.so, which is missing' trivet-bundle --check "filter$1.out"
    fi
}

# The program's symbols and text do not name dlopen.
added_library_serves_any_program() {
    echo '#include <dlfcn.h>
        int main(int argc, char **argv) {
            void *(*open)(const char *, int) = (void *(*)(const char *, int))dlsym(RTLD_DEFAULT, argv[1]);
            return !open(argv[2], RTLD_NOW);
        }' | $CC -D_GNU_SOURCE -x c - -o indirect -Wl,--no-as-needed -ldl &&
        trivet-bundle indirect --add other/plug.so -o indirect.out && prints '' indirect.out/bin/indirect dlopen plug.so
}

only_a_host_lends_its_libraries() {
    make_tree lends outside/libwhich.so lib && make_opener lends/bin/host &&
        make_library lends/lib/plug-ins/plug.so answer 'int which(void); return which();' outside/libwhich.so &&
        make_program lends/bin/tool which outside/libwhich.so -Wl,--disable-new-dtags,-rpath,'$ORIGIN/../lib' &&
        fails_saying 'plug.so: needs libwhich.so' trivet-bundle --check lends &&
        trivet-bundle lends -o lends.out && prints 1 lends.out/bin/host lends.out/lib/plug-ins/plug.so
}

run_path_with_lib_token_is_followed() {
    make_tree token && make_program token/bin/main which outside/libwhich.so -Wl,-rpath,'$ORIGIN/../$LIB' &&
        lib=$(env -u LD_LIBRARY_PATH LD_DEBUG=libs token/bin/main 2>&1 |
            sed -n 's|.*trying file=.*/bin/\.\./\(.*\)/libwhich.so$|\1|p' | tail -n 1) &&
        make_tree token outside/libwhich.so "$lib" && prints 1 token/bin/main &&
        trivet-bundle token/bin/main -o token.out && prints 1 token.out/bin/main &&
        trivet-bundle token -o token.out --force && [ "$(run_paths token.out/bin/main | cut -d ' ' -f 2)" = "\$ORIGIN/../$lib" ]
}

added_folder_on_the_library_path_is_searched() {
    make_tree listed other/plug.so lib/app && make_opener listed/bin/main &&
        LD_LIBRARY_PATH=listed/lib/app trivet-bundle listed/bin/main --add listed/lib/app -o listed.out &&
        prints 42 listed.out/bin/main plug.so
}

check "a library finds plug-ins by the program's run path" inherited_way_to_plug_ins_stays heir
check 'so does one that is given a run path' inherited_way_to_plug_ins_stays changed -Wl,--no-as-needed outside/libwhich.so
check 'a run path keeps its order' run_path_keeps_its_order
check 'a bundle that would load another library is refused' other_library_is_refused
no_zlib=
make_program zipper zlibCompileFlags -l:libz.so.1 2>/dev/null || no_zlib='zlib is not installed'
check_unless "$no_zlib" "a tree's unused copy does not replace the system's library" unused_copy_stays_unused
check 'a filter brings its library' filter_brings_its_library -F
check 'so does an auxiliary filter, which can do without it' filter_brings_its_library -f
check '--add serves a program that gets dlopen at run time' added_library_serves_any_program
check 'a plug-in cannot count on a program that opens none' only_a_host_lends_its_libraries
check 'a run path with $LIB is followed' run_path_with_lib_token_is_followed
check 'dlopen finds what it found in an added folder by LD_LIBRARY_PATH' added_folder_on_the_library_path_is_searched
finish
