# shellcheck shell=sh disable=SC2154 # the parts share their variables
# Where a library of some name would be found.

is_stub() {
    case /$1$newline$(realpath -m -- "$1") in
    */stubs/*) return 0 ;;
    *) return 1 ;;
    esac
}

# Lines of a library's name and its path.
linker_cache() {
    # Builds for newer CPUs would not run everywhere.
    [ -f "$scratch/linker-cache" ] || PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null |
        awk '/ => / && !/hwcap/ { name = $1; sub(/.* => /, ""); print name "\t" $0 }' >"$scratch/linker-cache"
    cat "$scratch/linker-cache"
}

# Places where a Linux library of that name may be installed.
system_candidates() {
    linker_cache | name=$1 awk -F '\t' '$1 == ENVIRON["name"] { print $2 }'
    printf '%s\n' "/lib64/$1" "/usr/lib64/$1" "/lib/$1" "/usr/lib/$1"
}

# in_folders NAME FOLDERS: the files of that name. Windows ignores its case.
in_folders() (
    for folder in $2; do
        case $folder in /*) ;; *) folder=./$folder ;; esac
        if [ -e "$folder/$1" ]; then
            printf '%s\n' "$folder/$1"
        elif [ "$target" != "${target#pe}" ]; then
            find "$folder/" -maxdepth 1 -iname "$(printf '%s\n' "$1" | sed 's/[][*?\\]/\\&/g')" 2>/dev/null || :
        fi
    done
)

# candidates NAME FOLDERS
candidates() {
    case $target:$1 in
    */*) as_operand "$1" ;;
    pe*) in_folders "$1" "$2" ;;
    *) in_folders "$1" "$2" && system_candidates "$1" ;;
    esac
}

# first_fit CANDIDATES, for $target. Stubs have the real libraries' names, and are passed over.
first_fit() (
    for file in $1; do
        inspect "$file"
        if [ "$its_target" = "$target" ] && [ "$its_type" != stub ] && ! is_stub "$file"; then
            in_real_folder "$file"
            exit
        fi
    done
    exit 1
)

# find_library NAME FOLDERS
find_library() {
    case $1 in */*) ;; *) first_fit "$(in_folders "$1" "$2")" && return ;; esac
    first_fit "$(candidates "$1" '')"
}

# expand_tokens RUN-PATH: $LIB and $PLATFORM differ among machines, so a bundle gets this one's values.
# shellcheck disable=SC2016 # the dynamic linker's variables
expand_tokens() (
    case $1 in *'$LIB'* | *'${LIB}'* | *'$PLATFORM'* | *'${PLATFORM}'*) ;; *) printf '%s\n' "$1" && exit ;; esac
    lib=$(folder_of "$(find_library libc.so.6 '' || echo /lib/libc.so)")
    lib=${lib#/usr}
    printf '%s\n' "$1" | sed -E 's,\$(LIB\b|\{LIB\}),'"${lib#/}"',g; s,\$(PLATFORM\b|\{PLATFORM\}),'"$(uname -m)"',g'
)

# explain_misfits NAME FOLDERS
explain_misfits() (
    for file in $(candidates "$1" "$2" | unique); do
        [ -e "$file" ] || continue
        inspect "$file"
        if [ "$its_type" = stub ]; then
            printf " (%s is Wine's)" "$file"
        elif is_stub "$file"; then
            printf ' (%s is only a stub)' "$file"
        elif [ -n "$its_target" ]; then
            printf ' (%s is for another CPU)' "$file"
        else
            printf ' (%s is no readable library)' "$file"
        fi
    done
)

# The folders that the user has named.
library_path() {
    printf '%s%s\n' "$search_options" "$(printf %s "${LD_LIBRARY_PATH-}" | tr ':;' '[\n*]')"
}

# Where DLLs lie on a machine that builds for Windows.
dll_path() (
    printf '%s\n' "${WINEPATH-}" | tr '\\;' '/\n' | sed 's/^[Zz]://'
    library_path
    # What lies in Windows's own folders is never copied.
    printf '%s\n' "$PATH" | tr : '\n' | grep -v -i -E '/windows(/system32|/syswow64)?/*$' || :
    pkg-config --variable=bindir trivet 2>/dev/null || :
    case $target in
    pe-8664) triple=x86_64-w64-mingw32 ;;
    pe-014c) triple=i686-w64-mingw32 ;;
    pe-aa64) triple=aarch64-w64-mingw32 ;;
    *) exit 0 ;;
    esac
    for folder in $("$triple-gcc" -print-search-dirs 2>/dev/null | sed -n 's/^libraries: =//p' | tr : '\n'); do
        printf '%s\n' "$folder" "$folder/../bin"
    done
    :
)
