# shellcheck shell=sh disable=SC2154,SC2034 # the parts share their variables
# Follows what $file opens at run time, which its headers do not list.

# follow_companion PATH, from the folder of $file.
follow_companion() {
    found=${file%/*}/$1 found_place=$(place_from "$folder" "$1") own=''
    if is_trivet "$file"; then
        # It also looks beside its real file, which is all that a bundle's links then need.
        [ -f "$found" ] || found=$(folder_of "$(realpath -- "$file")")/$1
        found_place=$(place_from "$(folder_of "$home")" "$1")
    elif [ ! -f "$found" ]; then
        found=$(find_library "$1" "$search_folders") || :
    fi
    if is_cuda_module "$1" && [ "$has_cuda" = no ]; then
        omit "$1" 'by --no-cuda'
    elif is_excluded "${1##*/}" "$found_place"; then
        omit "$1" 'by --exclude'
    elif [ -f "$found" ]; then
        named=$named${1##*/}$newline
        plan_binary "$found_place" "$found"
        is_trivet "$file" || want_found "$1"
        enqueue "$found_place" "$found" "$placed_home"
    elif is_cuda_module "$1"; then
        omit "$1" "which is not installed beside ${file##*/}"
    else
        die "$file needs $1 beside it, which is not there; install the package that has it"
    fi
}

follow_optional_companion() {
    if is_excluded "$1"; then
        return
    elif find_library "$1" "$search_folders" >/dev/null; then
        follow_need "$1"
    else
        warn "$file opens $1 for some of its work, and that is not found; name its folder with --search"
    fi
}

# follow_named_path PATH, which starts with $ORIGIN.
follow_named_path() {
    case $1 in *%* | */)
        found=$(realpath -m -- "$(folder_of "${file%/*}/$(printf '%s\n' "${1#*/}" | sed 's/%.*//')")")
        has_line "$(run_path_entries "$run_path")" "$1" || [ ! -d "$found" ] || place_of "$found" >/dev/null ||
            warn "$file opens libraries by the path $1; to bundle them, use --add $found"
        return
        ;;
    esac
    found=$(first_fit "${file%/*}/${1#*/}") || return 0
    inspect "$found"
    if [ "$its_type" != library ] || is_machine_part "$found" || is_excluded "${found##*/}" || is_excluded_file "$found"; then
        return
    fi
    note_if_nvidias "$found"
    if is_kind "$found" restricted; then require_naming "$found" "$file opens"; fi
    found_place=$(place_from "$folder" "${1#*/}") ||
        die "$file opens $1, which would lie outside the bundle; bundle the tree that holds both"
    plan_binary "$found_place" "$found"
    enqueue "$found_place" "$found" "$placed_home"
}

follow_named_library() {
    if has_line "$needs$soname$newline${file##*/}" "$1" || is_machine_part "$1" || is_excluded "$1"; then return; fi
    if [ "$has_cuda" = no ] && is_nvidias "$1"; then return; fi
    if first_fit "$(in_folders "$1" "$search_folders")" >/dev/null &&
        { ! is_kind "$1" restricted || has_line "$named" "$1"; }; then
        follow_need "$1"
    elif [ "$place" = "$root" ] && ! has_key "$loaded" "$1" && find_library "$1" "$search_folders" >/dev/null; then
        # What the system has is often optional, and may be meant to be the other machine's.
        warn "$file names $1; if it must open that library, bundle it with --add $1"
    fi
}

# The libraries that $file names: by a path from $ORIGIN, by an absolute path, or by their names.
libraries_spelt() {
    # shellcheck disable=SC2016 # the dynamic linker's variable
    grep -a -z -o -E -e '\$\{?ORIGIN\}?/[[:print:]]+$' \
        -e '(^/[[:print:]]+|(/[[:alnum:]_+.-]+)+|[[:alnum:]_][[:alnum:]_+.-]*)\.so(\.[0-9]+)*$' "$file" | tr '\0' '\n' | sort -u
}

# The DLLs that $file names, in ASCII or UTF-16, both with their folders and without.
dlls_spelt() (
    nul=$(printf '\1')
    {
        grep -a -z -o -i -E '[[:print:]]+\.dll$' "$file" | tr '\0' '\n'
        # The first letter may be the last of an ASCII string.
        tr '\0' '\1' <"$file" | grep -a -o -i -E "([[:print:]]$nul)+\\.${nul}d${nul}l${nul}l$nul$nul$nul" |
            tr -d '\1' | sed 'p; s/.//'
    } | sed 's|\\|/|g; p; s|.*/||' | sort -u
)

follow_named_dll() {
    case $1 in
    /* | *[%:*?]*) return ;;
    */*)
        follow_named_path "$origin/$1"
        return
        ;;
    esac
    if has_line "$(lower_case "$needs${file##*/}")" "$(lower_case "$1")" || is_machine_part "$1" || is_kind "$1" debug ||
        is_excluded "$1" || { [ "$has_cuda" = no ] && is_nvidias "$1"; }; then
        return
    fi
    if first_fit "$(in_folders "$1" "$own_folders$newline$user_folders")" >/dev/null &&
        { ! is_kind "$1" restricted || has_line "$named" "$1"; }; then
        follow_need "$1"
    elif [ "$place" = "$root" ] && ! has_key "$loaded" "$(lower_case "$1")" && find_library "$1" "$search_folders" >/dev/null; then
        warn "$file names $1; if it must open that library, bundle it with --add $1"
    fi
}

# follow_plug_in PLACE FILE
follow_plug_in() {
    plan_binary "$1" "$2"
    plug_in_folder=$(folder_of "$1")
    if [ "$plug_in_folder" = "$shelf" ] || has_line "$added_names" "${1##*/}"; then
        [ "$format" = elf ] && loaded_name=${1##*/} || loaded_name=$(lower_case "${1##*/}")
        loaded=$loaded$loaded_name$tab$2$newline
        has_line "$opened_folders" "$plug_in_folder" || opened_folders=$opened_folders$plug_in_folder$newline
    fi
    enqueue "$1" "$2" "$placed_home"
}

# What --add names is loaded by the root, as far as can be known.
follow_additions() {
    for addition in $added_names; do
        found=$(locate "$addition" --add)
        ! is_excluded_file "$found" || die "$found is given to both --add and --exclude"
        plan_library "$found"
        for library_place in $library_places; do follow_plug_in "$library_place" "$found"; done
    done
    for plug_in in $plug_ins; do
        inspect "${plug_in#*"$tab"}"
        if [ "$its_target" = "$target" ]; then
            follow_plug_in "${plug_in%"$tab"*}" "${plug_in#*"$tab"}"
        elif [ -z "$file_is_copied" ]; then
            die "${plug_in#*"$tab"} is for another CPU or system than $file"
        fi
    done
    inspect "$file"
    # A program may open them in a way that its symbols do not show.
    if [ "$its_type$is_changeable" = programyes ] && [ -n "$needs" ]; then
        for opened_folder in $opened_folders; do want "$home" folder "$folder" "$opened_folder"; done
    fi
}

follow_opened() {
    for need in $(companions_of "$file"); do follow_companion "$need"; done
    for need in $(optional_companions_of "$file"); do follow_optional_companion "$need"; done
    if [ "$opens$is_changeable" != yesyes ] || is_trivets "$place"; then return; fi
    if [ "$format" = pe ]; then
        for spelt in $(dlls_spelt); do follow_named_dll "$spelt"; done
        return
    fi
    for opened_folder in $opened_folders; do want "$home" folder "$folder" "$opened_folder"; done
    # The bundle runs without LD_LIBRARY_PATH.
    for opened_folder in $user_folders; do
        if opened_folder=$(place_of "$(realpath -m -- "$opened_folder")"); then want "$home" folder "$folder" "$opened_folder"; fi
    done
    # A file that is given a run path no longer inherits one.
    for opened_folder in $own_folders; do
        if opened_folder=$(place_of_installed "$(realpath -m -- "$opened_folder")"); then
            want "$home" inherited "$folder" "$opened_folder"
        fi
    done
    for spelt in $(libraries_spelt); do
        case $spelt in
        '$'*) follow_named_path "$spelt" ;;
        /*) warn_of_opened_path "$spelt" ;;
        *) follow_named_library "$spelt" ;;
        esac
    done
}
