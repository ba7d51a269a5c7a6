# shellcheck shell=sh disable=SC2154 # the caller sets the variables
# Sourced to get what a Developer Command Prompt has, under Wine, from free parts: LLVM's tools for
# Windows, and Wine's headers and import libraries for the Universal C Runtime.
tools="$work/Build Tools"
wine_libraries=/usr/lib/x86_64-linux-gnu/wine/x86_64-windows
mkdir "$tools" "$tools/lib"

# launcher NAME WORDS
launcher() {
    $CC -DTOOL="\"$2\"" -o "$tools/$1.exe" "$here/msvc/windows-launcher.c"
}

# Zig's clang does not know where its own headers are.
resources=-resource-dir=Z:$WINDOWS_TOOLS/ziglang/lib
launcher clang-cl "clang --driver-mode=cl $resources"
launcher clang "clang $resources"
launcher lld-link lld-link
launcher llvm-lib lib
launcher llvm-rc rc

for library in kernel32 user32 gdi32 winspool shell32 ole32 oleaut32 uuid comdlg32 advapi32; do
    cp "$wine_libraries/lib$library.a" "$tools/lib/$library.lib"
done
cp "$wine_libraries/libucrtbase.a" "$tools/lib/msvcrt.lib"
$CC -c -o runtime.o "$here/msvc/windows-runtime.c"
"${CC%gcc}ar" rcs "$tools/lib/oldnames.lib" runtime.o

export ZIG="Z:$WINDOWS_TOOLS/ziglang/zig.exe" LIB="Z:$tools/lib"
export INCLUDE="Z:$here/msvc/include;Z:/usr/include/wine/wine/msvcrt;Z:$WINDOWS_TOOLS/ziglang/lib/include"
INCLUDE="$INCLUDE;Z:/usr/include/wine/wine/windows"
export WINEPATH="Z:$tools;Z:$WINDOWS_TOOLS/bin;Z:$WINDOWS_TOOLS/cmake/data/bin"
