# shellcheck shell=sh disable=SC2154,SC2034 # the parts share their variables
# Places what the command line names. The binaries among it are the roots, whose needs come next.

require_binary() {
    [ -e "$1" ] || die "there is no file $1; give the program's path, in quotes if it has spaces"
    { [ -f "$1" ] && [ -r "$1" ]; } || die "$1 is not a file that can be read"
    inspect "$1"
    if [ -z "$its_format" ]; then
        ! head -n 5 "$1" | grep -q 'temporary wrapper script' ||
            die "$1 is Libtool's wrapper script; install the program, and bundle that"
        [ "$(head -c 2 "$1" | tr -d '\0')" != '#!' ] ||
            die "$1 is a script, not a program; bundle the program that it runs, or a tree that holds both"
        die "$1 is not a program for Linux or Windows: it has no ELF header, and no PE header"
    fi
    [ -z "$its_damage" ] || die "$1 is damaged or cut short: $its_damage; build it again"
    [ "$its_type" != debugging ] || die "$1 holds only debugging data; name the program or library itself"
    is_loadable || die "$1 is an object file, not a program or a shared library"
    if [ "$its_format" = pe ] && [ -f "$(folder_of "$1")/.libs/lt-$(basename -- "$1" .exe).c" ]; then
        die "$1 is Libtool's wrapper; install the program, and bundle that"
    fi
    [ "$its_type" = program ] || refuse_if_machine_part "${its_soname:-$1}"
}

refuse_if_machine_part() {
    ! is_machine_part "$1" || [ "$kind" = python ] ||
        die "$1 is $machine_part, and must be that of the machine that runs the bundle"
}

# add_root PLACE FILE, which has been inspected.
add_root() {
    [ -z "$system" ] || [ "$system" = "$its_format" ] || [ -n "$copied_folders" ] ||
        die "$2 is for another system than the files before it; make two bundles"
    [ "$system" = elf ] || system=$its_format
    if [ "$its_type" = program ]; then
        programs=$programs$1$tab$2$newline
    else
        libraries=$libraries$1$tab$2$newline
    fi
}

# Where the file lies in the bundle, if it keeps its way from one of the operands.
kept_place() (
    place_of "$1" && exit
    for anchor in $anchors; do
        place_from "${anchor#*"$tab"}" "$(way_between "${anchor%"$tab"*}" "$1")" && exit
    done
    exit 1
)

# Sets shelf, the folder for the libraries of that format.
choose_shelf() {
    if [ "$1" = pe ]; then
        shelf=${dll_shelf:-bin}
    elif [ -n "$tree" ] && [ -d "$tree/lib" ]; then
        shelf=$(place_of "$(realpath -- "$tree/lib")") || shelf=lib
    else
        shelf=lib
    fi
}

is_free_for() {
    planned=$(planned_at "$1")
    [ -z "$planned" ] || cmp -s -- "$planned" "$2"
}

# plan_library FILE [PLACE]: puts it on the shelf, where it is found by name, and at that place.
# Sets library_places.
plan_library() {
    inspect "$1"
    choose_shelf "$its_format"
    note_if_nvidias "$1"
    named=$named${1##*/}$newline$its_soname$newline
    if library_places=$(place_of "$1"); then return; fi
    shelved=''
    for library_name in $its_soname "${1##*/}"; do
        if [ -z "${2-}" ] || is_free_for "$shelf/${library_name##*/}" "$1"; then
            shelved=$shelved$shelf/${library_name##*/}$newline
        fi
    done
    # The first place gets the file. A plug-in's is its own, since a program may pass over links.
    case $its_soname:${1##*/} in
    lib*:lib*) library_places=$shelved${2-} ;;
    *) library_places=${2-}$newline$shelved ;;
    esac
    library_places=$(printf '%s\n' "$library_places" | unique)
    for library_place in $library_places; do plan_binary "$library_place" "$1"; done
}

# The place that an added library keeps, if any. Nobody opens the system's or NVIDIA's by a path.
plug_in_place() (
    if is_nvidias "$1" || is_trivet "$1"; then exit; fi
    for installed in $(system_candidates "${1##*/}"); do
        [ "$(in_real_folder "$installed")" != "$1" ] || exit 0
    done
    kept_place "$1" || :
)

# plan_plug_in FILE PLACE: a library that is opened at run time.
plan_plug_in() {
    plan_library "$1" "$2"
    for library_place in $library_places; do plug_ins=$plug_ins$library_place$tab$1$newline; done
}

plan_operand() {
    require_binary "$1"
    if [ "$its_type" = program ]; then
        file=$(realpath -- "$1")
        if place_of "$file" >/dev/null; then return; fi
        plan_binary "bin/${1##*/}" "$file"
        add_root "bin/${1##*/}" "$file"
        # The other programs look for a helper where it was installed.
        case $(kept_place "$file") in
        lib*/*) [ "$its_format" = pe ] || add_line "$(kept_place "$file")" alias "$file" "bin/${1##*/}" ;;
        esac
        return
    fi
    file=$(in_real_folder "$1")
    choose_shelf "$its_format"
    if [ -n "$programs" ]; then
        plan_plug_in "$file" "$(plug_in_place "$file")"
        return
    fi
    note_if_nvidias "$file"
    place=$(plug_in_place "$file")
    case $place in "$shelf"/*) ;; *) place=$shelf/${1##*/} ;; esac
    for place in "$place" ${its_soname:+"$(folder_of "$place")/${its_soname##*/}"}; do
        plan_binary "$place" "$file"
        add_root "$place" "$file"
    done
    named=$named${1##*/}$newline$its_soname$newline
}

# Sets source and place from an --add of PATH or PATH=PLACE. The place may be empty.
read_addition() {
    source=$1 place=''
    if [ ! -e "$1" ] && [ "${1%=*}" != "$1" ]; then
        source=${1%=*} place=${1##*=}
        case $place in */) [ -d "$source" ] || place=$place${source##*/} ;; esac
        [ -e "$source" ] || die "there is no file $source to add"
        case $place in /* | '') place=.. ;; esac
        place=$(place_from . "$place") ||
            die "--add $1: the place must be a path inside the bundle, such as share/${source##*/}"
        [ -d "$source" ] || [ "$place" != . ] || place=${source##*/}
    fi
    source=$(as_operand "$source")
    if [ -d "$source" ]; then source=$(realpath -- "$source"); else source=$(in_real_folder "$source"); fi
}

# Sets place for the data in $source, unless the user has.
choose_data_place() {
    [ -z "$place" ] || return 0
    place=$(kept_place "$source") && return
    place=share/${source##*/}
    warn "$source lies outside the program's tree, so it goes to $place; choose with --add PATH=PLACE"
}

looks_like_a_library() {
    case $(lower_case "${1##*/}") in
    *.so | *.so.[0-9]* | *.dll) return 0 ;;
    *) return 1 ;;
    esac
}

plan_addition() {
    # The first release took these, and its command lines stay valid.
    if is_machine_part "$1" && [ "$kind" = graphics ] && [ ! -d "$1" ]; then
        warn "$1 stays out, as it is $machine_part, and must be that of the machine that runs the bundle"
        return
    fi
    case $1 in */* | *=*) ;; *)
        refuse_if_machine_part "$1"
        # A bare name is searched for, as dlopen does, unless it is that of some data here.
        if looks_like_a_library "$1" || [ ! -e "$1" ]; then
            ! is_excluded "$1" || die "$1 is given to both --add and --exclude"
            added_names=$added_names$1$newline named=$named$1$newline
            return
        fi
        ;;
    esac
    read_addition "$1"
    [ ! -d "$source" ] || return 0
    refuse_if_machine_part "$source"
    [ -e "$source" ] || die "there is no file $1 to add"
    { [ -f "$source" ] && [ -r "$source" ]; } || die "$1 is not a file that can be read"
    if is_excluded "${source##*/}" || is_excluded_file "$source"; then die "$1 is given to both --add and --exclude"; fi
    inspect "$source"
    if ! is_loadable; then
        ! looks_like_a_library "$source" || die "$1 is no readable library"
        choose_data_place
        add_line "$place" data "$source"
    elif [ "$its_type" = program ]; then
        [ -n "$place" ] || place=$(kept_place "$source") || place=bin/${source##*/}
        plan_binary "$place" "$(realpath -- "$source")"
        add_root "$place" "$(realpath -- "$source")"
    else
        refuse_if_machine_part "${its_soname:-$source}"
        if [ "$its_type" = stub ] || is_stub "$source"; then die "$1 is only a stub"; fi
        if [ -n "$place" ] && [ "$its_format" = pe ]; then
            # On the shelf, it would be a second copy.
            plan_binary "$place" "$source"
            plug_ins=$plug_ins$place$tab$source$newline named=$named${source##*/}$newline
        else
            plan_plug_in "$source" "${place:-$(plug_in_place "$source")}"
        fi
    fi
}

# Notes each operand's folder, and the place that stands for it.
note_anchor() {
    if [ -d "$1" ]; then
        [ -z "$tree" ] || die "$1 is a second tree; give it to --add, as PATH=PLACE"
        tree=$(realpath -- "$1")
        copied_folders=$tree$tab.$newline
        return
    fi
    require_binary "$1"
    operand_files=$operand_files$(realpath -- "$1")$newline
    if [ "$its_type" = program ]; then
        anchors=$anchors$(folder_of "$(realpath -- "$1")")${tab}bin$newline
    else
        choose_shelf "$its_format"
        library_anchors=$library_anchors$(folder_of "$(in_real_folder "$1")")$tab$shelf$newline
    fi
}

# as_exclusion PATTERN: the path of a file in a copied folder becomes its place, after "./".
as_exclusion() (
    case $1 in
    /*) anchored=$(place_of_installed "$1") || anchored='' ;;
    */*) { [ -e "$1" ] && anchored=$(place_of "$(in_real_folder "$1")"); } || anchored='' ;;
    *) anchored='' ;;
    esac
    if [ -n "$anchored" ]; then
        printf './%s\n' "$anchored"
    elif looks_like_a_library "$1" && { [ -f "$1" ] || [ "$1" != "${1#/}" ]; }; then
        # A library may be named by the path that ldd shows for it.
        printf '%s\n' "${1##*/}"
    else
        printf '%s\n' "$1"
    fi
)

# plan_inputs OPERAND...
plan_inputs() {
    tree='' tree_binaries='' anchors='' library_anchors='' system='' programs='' libraries=''
    dll_shelf='' plug_ins='' added_names='' named='' operand_files=''
    for operand in "$@"; do note_anchor "$operand"; done
    anchors=${anchors:-$library_anchors}
    for addition in $additions; do
        read_addition "$addition"
        [ -d "$source" ] || continue
        choose_data_place
        has_line "$copied_folders" "$source$tab$place" || [ "$(place_of "$source")" = "$place" ] ||
            copied_folders=$source$tab$place$newline$copied_folders
    done
    exclusions=$(for exclusion in $exclusions; do as_exclusion "$exclusion"; done)
    for copied in $copied_folders; do plan_folder "${copied#*"$tab"}" "${copied%"$tab"*}"; done
    [ -z "$tree" ] || [ -n "$programs$libraries" ] || die "$tree is a folder that holds no program or library"
    for pass in program library; do
        for operand in "$@"; do
            inspect "$operand"
            [ "$its_type" != $pass ] || plan_operand "$operand"
        done
    done
    for addition in $additions; do plan_addition "$addition"; done
}
