# shellcheck shell=sh disable=SC2154 # the caller sets the variables
# Sourced to get what a Developer Command Prompt has, under Wine, from free parts: LLVM's tools for
# Windows, and Wine's headers and import libraries for the Universal C Runtime.
tools="$work/Build Tools"
wine_libraries=/usr/lib/x86_64-linux-gnu/wine/x86_64-windows
mkdir "$tools" "$tools/lib"

$CC -o "$tools/clang-cl.exe" "$here/msvc/windows-launcher.c"
for tool in clang:clang lld-link:lld-link llvm-lib:lib llvm-rc:rc; do
    $CC -DTOOL="\"${tool#*:}\"" -o "$tools/${tool%:*}.exe" "$here/msvc/windows-launcher.c"
done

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
