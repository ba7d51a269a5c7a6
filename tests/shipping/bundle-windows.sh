#!/bin/sh
# trivet-bundle on Windows programs. Small DLLs stand in for Trivet's and NVIDIA's.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/shipping/common.sh
. "$abs_top_srcdir/tests/shipping/common.sh"
mingw=x86_64-w64-mingw32-gcc
command -v $mingw >/dev/null || no_bundling='MinGW-w64 is not installed'
skip_all_without_bundling

# make_dll FOLDER/NAME FUNCTION BODY [ARGUMENT]...
make_dll() (
    file=$1 function=$2 body=$3
    shift 3
    mkdir -p "${file%/*}"
    echo "__declspec(dllexport) int $function(void) { $body }" | $mingw -shared -x c - -x none -o "$file" "$@"
)

make_exe() {
    CC=$mingw make_program "$@"
}

make_dll driver/nvcuda.dll cuInit 'return 0;'
make_dll driver/OpenCL.dll clFlush 'return 0;'
make_dll 'my dlls/Inner.dll' inner 'return 42;'
make_dll 'my dlls/outer.dll' outer 'int inner(void); return inner();' 'my dlls/Inner.dll'
mv 'my dlls/Inner.dll' 'my dlls/INNER.DLL'
make_dll sdk/bin/trivet-0/cudart64_13.dll cudaFree 'return 42;'
make_dll sdk/bin/trivet-0/cuda.dll backend 'int cudaFree(void); return cudaFree();' sdk/bin/trivet-0/cudart64_13.dll
make_exe sdk/bin/trivet-0/opencl-scout.exe rand
make_dll sdk/bin/libtrivet-0.dll trivet 'int puts(const char *); return puts("trivet-0/cuda.dll") + puts("trivet-0/opencl-scout");'
make_exe answer.exe outer 'my dlls/outer.dll'
make_exe sum.exe trivet sdk/bin/libtrivet-0.dll
trivet-bundle answer.exe -o good --search 'my dlls' >good.said 2>&1

dlls_come_unchanged() {
    grep 'Windows on x64' good.said && [ "$(layout good)" = 'bin/INNER.DLL bin/answer.exe bin/outer.dll' ] &&
        cmp answer.exe good/bin/answer.exe && cmp 'my dlls/outer.dll' good/bin/outer.dll && trivet-bundle --check good &&
        fails_saying 'needs outer.dll, which is not found' trivet-bundle answer.exe -o never
}

trivet_keeps_its_layout() {
    WINEPATH="C:\\none;Z:$work/sdk/bin" trivet-bundle sum.exe -o sum | grep 'NVIDIA 580 or later' &&
        [ "$(layout sum)" = 'bin/libtrivet-0.dll bin/sum.exe bin/trivet-0/cuda.dll bin/trivet-0/cudart64_13.dll bin/trivet-0/opencl-scout.exe' ] &&
        rm sum/bin/trivet-0/cudart64_13.dll && fails_saying 'needs cudart64_13.dll' trivet-bundle --check sum &&
        rm sum/bin/trivet-0/cuda.dll && fails_saying 'needs trivet-0/cuda.dll beside it' trivet-bundle --check sum &&
        trivet-bundle sum.exe -o sum --force --no-cuda --search sdk/bin && trivet-bundle --check sum &&
        [ "$(layout sum)" = 'bin/libtrivet-0.dll bin/sum.exe bin/trivet-0/opencl-scout.exe' ]
}

drivers_stay_out() {
    make_dll uses/both.dll both 'int cuInit(void), clFlush(void); return cuInit() + clFlush();' driver/* &&
        make_exe uses/main.exe both uses/both.dll && trivet-bundle uses/main.exe -o uses.out --search driver >said &&
        grep 'nvcuda.dll, part of the NVIDIA driver' said && grep 'OpenCL.dll, the OpenCL loader' said &&
        [ "$(layout uses.out)" = 'bin/both.dll bin/main.exe' ] && cp driver/nvcuda.dll uses.out/bin &&
        fails_saying 'must not be bundled' trivet-bundle --check uses.out
}

tree_keeps_its_plug_ins() {
    make_dll tree/lib/plug-ins/plug.dll plug 'int inner(void); return inner();' 'my dlls/INNER.DLL' &&
        mkdir tree/bin && make_exe tree/bin/main.exe rand && trivet-bundle tree -o tree.out --search 'my dlls' &&
        [ "$(layout tree.out)" = 'bin/INNER.DLL bin/main.exe lib/plug-ins/plug.dll' ]
}

dll_is_shipped_or_added() {
    trivet-bundle 'my dlls/outer.dll' -o dll.out && [ "$(layout dll.out)" = 'bin/INNER.DLL bin/outer.dll' ] &&
        make_exe plain.exe rand && trivet-bundle plain.exe -o named.out --add OUTER.dll --search 'my dlls' &&
        [ "$(layout named.out)" = 'bin/INNER.DLL bin/outer.dll bin/plain.exe' ] &&
        trivet-bundle plain.exe -o placed.out --add 'my dlls/outer.dll=lib/' &&
        [ "$(layout placed.out)" = 'bin/INNER.DLL bin/plain.exe lib/outer.dll' ] &&
        trivet-bundle sdk -o sdk.out && [ "$(layout sdk.out)" = "$(layout sdk)" ]
}

# finds TEXT COMMAND...: after the command has spoilt a copy.
finds() {
    text=$1
    shift
    rm -rf spoilt && cp -R good spoilt && (cd spoilt && "$@") && fails_saying "$text" trivet-bundle --check spoilt
}

zip_repeats() {
    mkdir again && trivet-bundle answer.exe -o app.zip --search 'my dlls' && trivet-bundle --check app.zip &&
        trivet-bundle answer.exe -o again/app.zip --search 'my dlls' && cmp app.zip again/app.zip &&
        unzip -p app.zip app/bin/answer.exe | cmp - answer.exe
}

# With no C runtime, so that no Windows SDK is needed. It loads late.dll on first use.
clang_cl_program_is_read() {
    mkdir cl && cd cl && echo '__declspec(dllexport) int late(void) { return 42; }' >late.c &&
        echo 'int late(void); int start(void) { return late(); } void *__delayLoadHelper2(void) { return 0; }' >main.c &&
        $clang_cl /c /GS- /Zl late.c main.c && lld-link /dll /noentry late.obj &&
        lld-link /entry:start /subsystem:console /delayload:late.dll main.obj late.lib &&
        trivet-bundle main.exe -o out && [ "$(layout out)" = 'bin/late.dll bin/main.exe' ] &&
        make_dll out/bin/late.dll other 'return 0;' && fails_saying 'undefined symbol late' trivet-bundle --check out
}

runs_under_wine() {
    export WINEPREFIX="$work/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    said=$(wine good/bin/answer.exe)
    wineserver -k
    [ "$(echo "$said" | tr -d '\r')" = 42 ]
}

needs_no_pkg_config() {
    PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=$work trivet-bundle answer.exe -o unaided --search 'my dlls' &&
        [ "$(layout unaided)" = "$(layout good)" ]
}

forwarded_exports_are_followed() {
    printf 'LIBRARY front.dll\nEXPORTS\nfront=inner.inner\nnap=kernel32.Sleep\n' >front.def &&
        make_dll ./front.dll unused 'return 0;' front.def -Wl,--out-implib,front.a && make_exe forwards.exe front front.a &&
        trivet-bundle forwards.exe -o forwards --search 'my dlls' &&
        [ "$(layout forwards)" = 'bin/INNER.DLL bin/forwards.exe bin/front.dll' ] &&
        cp driver/OpenCL.dll forwards/bin/INNER.DLL && fails_saying 'undefined symbol inner' trivet-bundle --check forwards &&
        rm forwards/bin/INNER.DLL && fails_saying 'needs inner.dll, which is missing' trivet-bundle --check forwards
}

named_dlls_come_unasked() {
    mkdir -p opens/plug-ins && cp 'my dlls/INNER.DLL' opens/narrow.dll && cp opens/narrow.dll opens/wide.dll &&
        cp opens/narrow.dll opens/unnamed.dll && cp opens/narrow.dll opens/plug-ins/deep.dll &&
        printf '%s\n' 'void *LoadLibraryA(const char *), *LoadLibraryW(const void *);' \
            'int main(void) { return !LoadLibraryA("Narrow.DLL") + !LoadLibraryW(L"wide.dll") +' \
            '!LoadLibraryA("plug-ins\\deep.dll") + !LoadLibraryA("absent.dll") + !LoadLibraryA("user32.dll"); }' |
        $mingw -x c - -o opens/main.exe && trivet-bundle opens/main.exe -o opens.out &&
        [ "$(layout opens.out)" = 'bin/main.exe bin/narrow.dll bin/plug-ins/deep.dll bin/wide.dll' ]
}

check 'DLLs come unchanged, whatever the case of their names' dlls_come_unchanged
check 'Trivet keeps its layout, with CUDA or without' trivet_keeps_its_layout
check 'the driver and the OpenCL loader stay out' drivers_stay_out
check "a tree's plug-in has its DLLs beside the program" tree_keeps_its_plug_ins
check 'a DLL is shipped, or added by name or to a place' dll_is_shipped_or_added
check 'a missing DLL' finds 'needs Inner.dll, which is missing' rm bin/INNER.DLL
check 'a DLL that is cut short' finds 'cut short' truncate -s 3000 bin/outer.dll
check 'a DLL that lacks a function' finds 'undefined symbol outer of outer.dll' make_dll bin/outer.dll other 'return 0;'
no_zip=
command -v zip >/dev/null && command -v unzip >/dev/null || no_zip='zip or unzip is not installed'
check_unless "$no_zip" 'a zip file is checked, and is the same each time' zip_repeats
no_clang_cl=
clang_cl=$(command -v clang-cl || command -v clang-cl-14) && command -v lld-link >/dev/null ||
    no_clang_cl='clang-cl or lld-link is not installed'
check_unless "$no_clang_cl" "clang-cl's program brings a DLL that it loads late" clang_cl_program_is_read
no_wine=
[ -n "${TRIVET_TEST_WINE-}" ] || no_wine='Wine is slow to start; set TRIVET_TEST_WINE'
check_unless "$no_wine" 'a bundle runs under Wine' runs_under_wine
check 'pkg-config need not know Trivet' needs_no_pkg_config
check 'a DLL brings those that it forwards to' forwarded_exports_are_followed
check 'DLLs that are named for LoadLibrary come unasked' named_dlls_come_unasked
finish
