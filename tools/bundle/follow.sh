# shellcheck shell=sh disable=SC2154,SC2034 # the parts share their variables
# Follows the roots' needs in the loader's order, and plans the libraries that it would load.
#
# NVIDIA's files cannot be given a run path, and some have none. So the nearest file above one that
# can be changed, its carrier, loads what it needs beforehand. A run path that is inherited would
# serve too, but LD_LIBRARY_PATH could not override it.

# enqueue PLACE FILE HOME. A program loads each name once, whoever else asks for it.
enqueue() {
    queue_key=$1
    ! is_nvidias "$1" || queue_key=$1$tab$carrier
    ! has_line "$queued" "$queue_key" || return 0
    queued=$queued$queue_key$newline
    printf '%s\t%s\t%s\t%s\t%s\n' "$1" "$2" "$3" "$carrier" "$(printf %s "$inherited" | tr '\n' '\t')" >>"$scratch/queue"
}

# Sets own_folders and search_folders for the inspected $file, and adds its RPATH to inherited.
read_search_folders() {
    if [ "$its_format" = pe ]; then
        own_folders=${root_file%/*}$newline${file%/*}
        search_folders=$own_folders$newline$dll_folders
        return
    fi
    if [ -n "$its_runpath" ]; then
        own_folders=$(run_path_folders "$(expand_tokens "$its_runpath")" "${file%/*}")
        search_folders=$user_folders$newline$own_folders
    else
        inherited=$(run_path_folders "$(expand_tokens "$its_rpath")" "${file%/*}")$newline$inherited
        own_folders=$inherited
        search_folders=$inherited$newline$user_folders
    fi
}

# The library of that name in the copied folders, if there is just one.
find_in_tree() (
    folders=$(printf %s "$tree_binaries" |
        name=$1 awk -F / 'tolower($NF) == tolower(ENVIRON["name"]) { sub("/[^/]*$", ""); print }')
    ids=$(in_folders "$1" "$folders" | xargs -r -d '\n' stat -L -c %d.%i -- | unique)
    [ -n "$ids" ] && [ "$ids" = "${ids#*"$newline"}" ] && first_fit "$(in_folders "$1" "$folders")"
)

# The library of that name that would be found once the tree is installed.
find_as_installed() (
    [ -n "$tree" ] || exit
    for listed in $own_folders; do
        case $listed in
        /*) listed=$(place_of_installed "${listed%/}") && first_fit "$(in_folders "$1" "$tree/$listed")" && exit ;;
        esac
    done
    found=$(first_fit "$(printf %s "$tree_binaries" | name=$1 tree=$tree awk -F / '$NF == ENVIRON["name"] &&
        index($0, ENVIRON["tree"] "/") == 1 &&
        substr($0, length(ENVIRON["tree"]) + 2) ~ "^(usr/(local/)?)?lib(32|64|/[^/]*-linux-[^/]*)?/[^/]*$"')") || exit
    if installed=$(find_library "$1" '') && ! cmp -s -- "$installed" "$found"; then
        warn "$file gets the tree's $found, though where it lies now it loads $installed"
    fi
    printf '%s\n' "$found"
)

# locate NAME WHO-NEEDS-IT: prints the file.
locate() (
    name=$1
    case $name in
    "$origin"/*) name=${file%/*}${name#"$origin"} ;;
    */*) ;;
    *) first_fit "$(in_folders "$1" "$search_folders")" || find_as_installed "$1" && exit ;;
    esac
    find_library "$name" '' || find_in_tree "$name" && exit
    [ "$2" != --add ] && way_out=', or leave it to the machine with --exclude' || way_out=''
    [ "$target" = "${target#pe}" ] && hint='put its folder in LD_LIBRARY_PATH' || hint='name its folder with --search'
    die "$2 needs $1, which is not found$(explain_misfits "$name" "$search_folders"); install it, or $hint$way_out"
)

# Sets found to the library that $file asks for by that name.
find_need() {
    need_name=${1##*/}
    [ "$format" = elf ] || need_name=$(lower_case "$need_name")
    # A copied folder may hold several libraries of one name, each with users of its own.
    own=''
    if [ -n "$file_is_copied" ]; then own=$(first_fit "$(in_folders "$1" "$own_folders")") || :; fi
    if [ -n "$own" ] && place_of "$own" >/dev/null; then
        found=$own
    elif [ "$1" = "${1##*/}" ] && [ "$need_folder" = "$shelf" ] && has_key "$loaded" "$need_name"; then
        found=$value
    else
        found=$(locate "$1" "$file")
    fi
}

# plan_need NAME: sets found_place and found_home for $found.
plan_need() {
    inspect "$found"
    [ "$its_type" != program ] || [ "$format" = pe ] || die "$file needs $1, but $found is a program"
    [ "$its_type" != debugging ] || die "$file needs $1, but $found holds only debugging data"
    note_if_nvidias "$found"
    if is_kind "$found" restricted; then require_naming "$found" "$file needs"; fi
    if ! found_place=$(place_of "$found") || [ "$format$own" = pe ]; then
        found_place=$(place_from "$need_folder" "${found##*/}")
    fi
    plan_binary "$found_place" "$found"
    found_home=$placed_home
    printf '%s\t%s\t%s\n' "$home" "$1" "$found" >>"$scratch/originals"
    has_key "$loaded" "$need_name" || loaded=$loaded$need_name$tab$found$newline
}

# require_naming FILE HOW-IT-COMES
require_naming() {
    has_line "$named" "${1##*/}" || { [ -n "$its_soname" ] && has_line "$named" "$its_soname"; } ||
        die "$2 ${1##*/}, which is not among the files that the CUDA licence lets you pass on; if its own licence does, or it is not NVIDIA's, say so with --add ${its_soname:-${1##*/}}"
}

# Whether the run path of $file, as it is, leads to that place.
reaches() (
    for entry in $(run_path_entries "$run_path"); do
        case $entry/ in "$origin"/*) [ "$(place_from "$folder" "${entry#"$origin"}")" != "$1" ] || exit 0 ;; esac
    done
    exit 1
)

needs_a_driver() (
    inspect "$1"
    for name in $its_needs; do
        if is_machine_part "$name" && [ "$kind" != libc ]; then exit 0; fi
    done
    exit 1
)

# Makes sure that $file will find $found, which it asks for by that name.
want_found() {
    found_folder=$(folder_of "$found_place")
    if [ "$format" = pe ]; then
        return
    elif [ "$is_changeable" = yes ]; then
        if [ -z "$own" ] || [ "$own" != "$found" ] || ! place_of "$own" >/dev/null; then
            want "$home" folder "$folder" "$found_folder"
        elif [ -z "$run_path" ]; then
            want "$home" inherited "$folder" "$found_folder"
        elif ! first_fit "$(in_folders "$1" "$(run_path_folders "$run_path" "${file%/*}")")" >/dev/null; then
            want "$home" folder "$folder" "$found_folder"
        fi
    elif [ "$carrier" != - ] && ! reaches "$found_folder"; then
        want "$carrier" folder "$(folder_of "$carrier")" "$found_folder"
        # Loading that one early could stop the program where there is no driver.
        if needs_a_driver "$found"; then want "$carrier" rpath - -; else want "$carrier" preload - "${1##*/}"; fi
    fi
}

# Whether the library stays with the machine, by its kind or by --exclude.
stays_behind() {
    if is_machine_part "$1"; then
        [ "$kind" != python ] || [ -z "$hosts" ]
    elif is_excluded "${1##*/}"; then
        leave_out "${1##*/}"
    else
        return 1
    fi
}

follow_need() {
    ! stays_behind "$1" || return 0
    if [ "$has_cuda" = no ] && is_nvidias "$1"; then
        die "$file needs $1 to start, so --no-cuda cannot leave CUDA out"
    fi
    ! is_kind "$1" debug || die "$file needs $1, a debugging runtime that may not be passed on; bundle a release build"
    if is_kind "$1" restricted; then its_soname='' && require_naming "$1" "$file needs"; fi
    find_need "$1"
    if is_excluded_file "$found"; then leave_out "${1##*/}" && return; fi
    plan_need "$1"
    want_found "$1"
    enqueue "$found_place" "$found" "$found_home"
}

follow_file() {
    inspect "$file"
    format=$its_format needs=$its_needs$its_filters soname=$its_soname run_path=$its_runpath$its_rpath opens=$it_opens
    auxiliaries=$its_auxiliaries target=$its_target folder=$(folder_of "$place") is_changeable=yes
    file_is_copied=$(place_of "$file") || :
    if opens_plug_ins "$file"; then is_host=yes; fi
    read_search_folders
    if is_nvidias "$place"; then is_changeable=no; else carrier=$home; fi
    choose_shelf "$format"
    need_folder=$shelf
    # Trivet's module keeps its runtime beside it.
    case /$folder in */trivet-0) need_folder=$folder ;; esac

    if [ "$place" = "$root" ] && [ "$takes_additions" = yes ]; then follow_additions; fi
    for need in $needs; do follow_need "$need"; done
    # The dynamic linker does without these if it must.
    for need in $auxiliaries; do
        case $need in
        "$origin"/*) follow_named_path "$need" ;;
        *) if find_library "$need" "$search_folders" >/dev/null; then follow_need "$need"; fi ;;
        esac
    done
    follow_opened
}

# follow_root PLACE FILE
follow_root() {
    root=$1 root_file=$2 carrier=- inherited=$host_rpath
    plan_binary "$1" "$2"
    target=$its_target
    if [ "$its_format" = pe ]; then
        # Windows looks beside the program, whichever DLL asks.
        dll_shelf=$(folder_of "$1")
        if [ "$its_type" = library ] && [ -n "$dll_host" ]; then
            dll_shelf=$(folder_of "${dll_host%"$tab"*}") root_file=${dll_host#*"$tab"}
        elif [ "$its_type" = program ] && ! is_trivets "$1"; then
            dll_host=${dll_host:-$1$tab$2}
        fi
        dll_folders=$(dll_path)
    elif [ "$its_type" = program ] && place_of "$2" >/dev/null; then
        own_rpath=$(run_path_folders "$(expand_tokens "$its_rpath")" "${2%/*}")$newline
    fi
    takes_additions=no
    if [ "$its_type" = library ]; then
        [ -n "$hosts" ] || takes_additions=yes
    elif ! is_trivets "$1" && { [ -n "$its_needs" ] || [ -z "$tree" ]; }; then
        hosts=yes takes_additions=yes
    fi
    : >"$scratch/queue"
    enqueue "$1" "$2" "$placed_home"
    # The queue grows as it is read, which gives the dynamic linker's breadth-first order.
    while IFS=$tab read -r place file home carrier inherited <&3; do
        inherited=$(printf %s "$inherited" | tr '\t' '\n')
        follow_file
    done 3<"$scratch/queue"
}

follow_roots() {
    user_folders=$(library_path) host_rpath='' programs_rpath='' hosts='' dll_host='' opened_folders=''
    all_queued='' all_loaded='' has_host=no
    for entry in $programs; do
        queued='' loaded='' own_rpath='' is_host=no
        follow_root "${entry%"$tab"*}" "${entry#*"$tab"}"
        if [ "$is_host$has_host" = yesno ]; then programs_rpath='' has_host=yes; fi
        [ "$is_host" != "$has_host" ] || programs_rpath=$programs_rpath$own_rpath
        all_queued=$all_queued$queued all_loaded=$all_loaded$loaded
    done
    # A plug-in finds what its host has loaded.
    queued=$all_queued loaded=$all_loaded host_rpath=$programs_rpath
    for entry in $libraries; do is_nvidias "${entry%"$tab"*}" || follow_root "${entry%"$tab"*}" "${entry#*"$tab"}"; done
    for entry in $libraries$plug_ins; do
        has_line "$queued" "${entry%"$tab"*}" || has_key "$queued" "${entry%"$tab"*}" ||
            follow_root "${entry%"$tab"*}" "${entry#*"$tab"}"
    done
    for entry in $libraries; do
        inspect "${entry#*"$tab"}"
        if is_kind "${its_soname:-${entry%"$tab"*}}" restricted; then require_naming "${entry#*"$tab"}" 'the tree holds'; fi
        if [ "$has_cuda" = no ] && is_nvidias "${entry%"$tab"*}"; then
            die "${entry#*"$tab"} is part of CUDA, which --no-cuda leaves out; use --exclude on it too"
        fi
    done
}
