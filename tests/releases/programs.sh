# shellcheck shell=sh
# Sourced to build a release's programs. The current folder holds what was frozen, in frozen/.

# programs_of RELEASE-FOLDER: their names.
programs_of() {
    grep -l '^int main' "$1"/*.c | sed 's|.*/||; s|\.c$||'
}

# build_programs RELEASE-FOLDER LINK-FLAG...
build_programs() (
    sources=$1
    shift
    # Without -Werror, since a later compiler may warn of what can no longer change.
    compile="${CC:-cc} -std=c11 -O2 -I. -Ifrozen/include"
    mkdir objects || exit
    for source in frozen/*.c "$sources/support.c"; do
        $compile -c "$source" -o "objects/$(basename "$source" .c).o" || exit
    done
    for program in $(programs_of "$sources"); do
        $compile "$sources/$program.c" objects/*.o -o "$program" "$@" -lm || exit
    done
)
