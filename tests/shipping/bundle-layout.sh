#!/bin/sh
# trivet-bundle: trees, plug-ins, data, links, and what is left out.
# shellcheck disable=SC2154,SC2317,SC2016 # make check sets the variables; check calls the functions; $ORIGIN
# shellcheck source=tests/shipping/common.sh
. "$abs_top_srcdir/tests/shipping/common.sh"
skip_all_without_bundling

# A tree whose plug-in needs a library of the tree, which needs one from outside.
tree="$work/my tree"
make_library outside/libouter.so.1 outer 'return 42;'
make_library "$tree/lib/libcore.so.1" core 'int outer(void); return outer();' outside/libouter.so.1 -Wl,-rpath,"$work/outside"
ln -s "$tree/lib/libcore.so.1" "$tree/lib/libcore.so"
make_library "$tree/lib/app/plug-ins/plug.so" answer 'int core(void); return core();' "$tree/lib/libcore.so.1" -Wl,-rpath,"$tree/lib"
make_opener "$tree/bin/main" -Wl,-rpath,'$ORIGIN/../lib/app/plug-ins'
mkdir -p "$tree/share/app/empty" "$tree/include"
echo 'Some data' >"$tree/share/app/a b.txt"
echo 'int core(void);' >"$tree/include/core.h"
printf '#!/bin/sh\nexec "${0%%/*}/main" plug.so\n' >"$tree/bin/start" && chmod +x "$tree/bin/start"
ln -s main "$tree/bin/alias"
ln -s app "$tree/share/link"
plug_in_path='$ORIGIN/../lib/app/plug-ins/plug.so'

# hidden COMMAND...: with the originals gone.
hidden() {
    mv "$tree" tree.hidden && mv outside outside.hidden || return
    "$@"
    status=$?
    mv tree.hidden "$tree" && mv outside.hidden outside && return $status
}

tree_keeps_its_layout() {
    trivet-bundle "$tree/" -o whole.tar.gz && trivet-bundle --check whole.tar.gz && tar -xf whole.tar.gz &&
        [ "$(layout whole)" = 'bin/alias bin/main bin/start include/core.h lib/app/plug-ins/plug.so lib/libcore.so lib/libcore.so.1 lib/libouter.so.1' ] &&
        [ "$(readlink whole/lib/libcore.so whole/bin/alias whole/share/link | xargs)" = 'libcore.so.1 main app' ] &&
        [ -d whole/share/app/empty ] && cmp "$tree/share/app/a b.txt" 'whole/share/link/a b.txt' &&
        cmp "$tree/bin/main" whole/bin/main && hidden prints 42 whole/bin/start
}

staged_tree_works() {
    make_library stage/opt/kit/lib/kit/libkit.so.1 kit 'return 42;' && mkdir stage/opt/kit/bin &&
        ln -s /opt/kit/lib/kit/libkit.so.1 stage/opt/kit/lib/libkit.so &&
        make_program stage/opt/kit/bin/main kit stage/opt/kit/lib/kit/libkit.so.1 -Wl,-rpath,/opt/kit/lib/kit &&
        trivet-bundle stage/opt/kit -o staged && prints 42 staged/bin/main &&
        [ "$(readlink staged/lib/libkit.so)" = kit/libkit.so.1 ]
}

inherited_run_path_stays() {
    make_library heir/lib/libdeep.so deep 'return 42;' && mkdir heir/bin &&
        make_library heir/lib/libmid.so mid 'int deep(void); return deep();' heir/lib/libdeep.so &&
        make_program heir/bin/main mid heir/lib/libmid.so -Wl,-rpath-link,heir/lib,--disable-new-dtags,-rpath,'$ORIGIN/../lib' &&
        (cd heir && trivet-bundle . -o out && trivet-bundle . -o out --force) && prints 42 heir/out/bin/main &&
        [ "$(layout heir/out)" = 'bin/main lib/libdeep.so lib/libmid.so' ] &&
        cmp heir/bin/main heir/out/bin/main && cmp heir/lib/libmid.so heir/out/lib/libmid.so
}

# odd_tree_is_refused TEXT COMMAND...: the command adds the file "odd".
odd_tree_is_refused() {
    text=$1
    shift
    rm -rf odd-tree && mkdir -p odd-tree/bin && cp "$tree/bin/main" odd-tree/bin && (cd odd-tree && "$@" odd) &&
        fails_saying "$text" trivet-bundle odd-tree -o never && [ ! -e never ] &&
        trivet-bundle odd-tree -o even --force --exclude odd
}

plug_in_keeps_its_folder() {
    trivet-bundle "$tree/bin/main" --add "$tree/lib/app/plug-ins/plug.so" -o plugged && trivet-bundle --check plugged &&
        [ ! -L plugged/lib/app/plug-ins/plug.so ] &&
        hidden prints 42 plugged/bin/main "$plug_in_path" && hidden prints 42 plugged/bin/main plug.so
}

plug_ins_of_one_name_stay_apart() {
    make_library twins/a/plug.so answer 'return 1;' && make_library twins/b/plug.so answer 'return 2;' &&
        make_opener twins/main && trivet-bundle twins/main --add twins/a/plug.so --add twins/b/plug.so -o twins.out &&
        prints 1 twins.out/bin/main '$ORIGIN/a/plug.so' && prints 2 twins.out/bin/main '$ORIGIN/b/plug.so'
}

# named_plug_in_comes_unasked NAME
named_plug_in_comes_unasked() {
    make_opener "$tree/bin/knows" -DOPENS="\"$1\"" -Wl,-rpath,'$ORIGIN/../lib/app/plug-ins' &&
        trivet-bundle "$tree/bin/knows" -o knows --force && rm "$tree/bin/knows" && hidden prints 42 knows/bin/knows
}

folders_and_data_are_added() {
    echo 'Read me' >README && trivet-bundle "$tree/bin/main" -o data --add "$tree/lib/app/plug-ins/" \
        --add "$tree/share/app/a b.txt" --add README=share/doc/ --add "$tree/include=share/headers" &&
        cmp "$tree/share/app/a b.txt" 'data/share/app/a b.txt' && cmp README data/share/doc/README &&
        [ -f data/share/headers/core.h ] && hidden prints 42 data/bin/main plug.so &&
        fails_saying 'inside the bundle' trivet-bundle "$tree/bin/main" -o never --add README=../README &&
        fails_saying 'both would be bin/main' trivet-bundle "$tree/bin/main" -o never --add README=bin/main &&
        fails_saying 'no file share/absent' trivet-bundle "$tree/bin/main" -o never --add share/absent
}

two_names_are_one_library() {
    make_library counter/libcount.so.1 answer 'static int count; return ++count;' &&
        ln -s libcount.so.1 counter/libcount.so &&
        echo 'int answer(void); __attribute__((constructor)) static void first(void) { answer(); }' >first.c &&
        make_opener counts first.c counter/libcount.so.1 -Wl,-rpath,"$work/counter" &&
        trivet-bundle counts --add libcount.so -o counts.out && rm -r counter &&
        [ "$(readlink counts.out/lib/libcount.so)" = libcount.so.1 ] && prints 2 counts.out/bin/counts libcount.so
}

library_is_shipped() {
    trivet-bundle "$tree/lib/app/plug-ins/plug.so" -o library && trivet-bundle --check library &&
        [ "$(layout library)" = 'lib/libcore.so.1 lib/libouter.so.1 lib/plug.so' ] && cp "$tree/bin/main" host &&
        hidden prints 42 ./host library/lib/plug.so
}

exclusions_are_kept_and_noted() {
    trivet-bundle "$tree" -o lean --exclude libouter --exclude include/ --exclude '*.txt' --exclude typo >said 2>&1 &&
        grep 'typo matches nothing' said && [ ! -e lean/include ] && [ ! -e 'lean/share/app/a b.txt' ] &&
        [ ! -e lean/lib/libouter.so.1 ] && trivet-bundle --check lean | grep '^also: *libouter.so.1' &&
        prints 42 env LD_LIBRARY_PATH=outside lean/bin/start
}

make_library gpu/libdrm.so.2 drmGetVersion 'return 42;'
make_library gpu/libGL.so.1 glFlush 'int drmGetVersion(void); return drmGetVersion();' gpu/libdrm.so.2 -Wl,-rpath,'$ORIGIN'
make_program draws glFlush gpu/libGL.so.1 -Wl,-rpath,"$work/gpu"

graphics_drivers_stay_out() {
    trivet-bundle draws -o draws.out | grep 'libGL.so.1, part of a graphics driver' &&
        [ "$(layout draws.out)" = bin/draws ] && prints 42 env LD_LIBRARY_PATH=gpu draws.out/bin/draws &&
        trivet-bundle draws -o asked --add gpu/libdrm.so.2 2>&1 | grep 'stays out' && [ "$(layout asked)" = bin/draws ] &&
        mkdir draws.out/lib && cp gpu/libGL.so.1 draws.out/lib &&
        fails_saying 'must not be bundled' trivet-bundle --check draws.out
}

# It gave every file a run path, and copied graphics libraries.
first_releases_bundle_stays_valid() {
    mkdir -p first/bin first/share && cp -R gpu first/lib && cp draws first/bin &&
        patchelf --set-rpath '$ORIGIN/../lib' first/bin/draws &&
        printf 'glibc:   2.34 or later\ndriver:  none, as there is no CUDA code\n' >first/share/bundle-needs.txt &&
        trivet-bundle --check first && trivet-bundle draws -o first --force && [ ! -e first/lib ]
}

# only_one_is_excluded PATTERN
only_one_is_excluded() {
    mkdir -p twice/bin twice/data twice/share/app/data && touch twice/data/a twice/share/app/data/b &&
        cp "$tree/bin/main" twice/bin && trivet-bundle twice -o twice.out --force --exclude "$1" &&
        [ ! -e twice.out/data ] && [ -f twice.out/share/app/data/b ]
}

needed_library_is_excluded_by_path() {
    make_library private/lib/own/libown.so own 'return 42;' && mkdir private/bin &&
        make_program private/bin/main own private/lib/own/libown.so -Wl,-rpath,'$ORIGIN/../lib/own' || return
    for path in lib/own "$work/private/lib/own/libown.so"; do
        trivet-bundle private -o private.out --force --exclude "$path" | grep '^also: *libown.so' &&
            [ "$(layout private.out)" = bin/main ] || return
    done
}

debugging_data_is_copied() {
    mkdir -p split/bin split/lib && cp "$tree/bin/main" split/bin && objcopy --only-keep-debug split/bin/main split/bin/main.dbg &&
        objcopy --only-keep-debug "$tree/lib/libcore.so.1" split/lib/libcore.so.1 && trivet-bundle split -o split.out &&
        cmp split/bin/main.dbg split.out/bin/main.dbg && cmp split/lib/libcore.so.1 split.out/lib/libcore.so.1 &&
        trivet-bundle --check split.out && fails_saying 'only debugging data' trivet-bundle split/bin/main.dbg -o never
}

installed_paths_draw_a_warning() {
    mkdir -p fixed/opt/kit/share && touch fixed/opt/kit/share/data && echo 'DATA="/opt/kit/share"' >fixed/opt/kit/settings &&
        make_opener fixed/opt/kit/bin/fixed -DOPENS='"/opt/kit/share/data"' &&
        make_opener fixed/opt/kit/bin/free -DOPENS='"/share/data"' -Wl,-rpath,/opt/kit/share || return
    for top in fixed fixed/opt/kit; do
        trivet-bundle $top -o fixed.out --force 2>said && grep 'bin/fixed names /opt/kit/share/data' said &&
            grep 'settings names /opt/kit/share' said && ! grep bin/free said || return
    done
}

absolute_plug_in_draws_a_warning() {
    make_opener pinned -DOPENS="\"$tree/lib/libcore.so\"" &&
        trivet-bundle pinned -o pinned.out 2>&1 | grep -F "names $tree/lib/libcore.so; if it opens that path"
}

check 'a tree keeps its layout, links and data' tree_keeps_its_layout
check 'a tree that was staged with DESTDIR works' staged_tree_works
check 'a tree that can move is not changed, and may hold the output' inherited_run_path_stays
check 'a broken link in a tree is refused' odd_tree_is_refused 'which is missing' ln -s absent
check 'so is a link to a folder outside' odd_tree_is_refused 'lies outside' ln -s "$work/outside"
check 'so is a pipe' odd_tree_is_refused 'no file, folder or link' mkfifo
check 'a plug-in keeps its folder, and is found by name too' plug_in_keeps_its_folder
check 'plug-ins of one name stay apart' plug_ins_of_one_name_stay_apart
check 'a plug-in whose path the program holds comes unasked' named_plug_in_comes_unasked "$plug_in_path"
check 'so does one whose name it holds' named_plug_in_comes_unasked plug.so
check 'folders and data files are added' folders_and_data_are_added
check 'one library under two names stays one' two_names_are_one_library
check 'a shared library is shipped' library_is_shipped
check '--exclude leaves out libraries and files' exclusions_are_kept_and_noted
check "graphics drivers' libraries stay out" graphics_drivers_stay_out
check "the first release's bundles stay valid" first_releases_bundle_stays_valid
check '--exclude of an absolute path leaves out only that' only_one_is_excluded "$work/twice/data/"
check 'so does one from the top of the tree' only_one_is_excluded ./data
check 'a library that is needed can be excluded by its path' needed_library_is_excluded_by_path
check 'files of debugging data are copied as they are, whatever their names' debugging_data_is_copied
check 'a compiled-in prefix draws a warning' installed_paths_draw_a_warning
check 'so does an absolute path for dlopen' absolute_plug_in_draws_a_warning
finish
