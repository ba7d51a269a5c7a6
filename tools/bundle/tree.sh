# shellcheck shell=sh disable=SC2154,SC2034 # the parts share their variables
# Plans the copy of a whole folder: an installed tree, or one that is given to --add.

# list_folder FOLDER TEST...: lines of a type and a path from the folder. A bundle never holds itself.
list_folder() (
    folder=$1 earlier=$scratch
    shift
    [ ! -e "$destination" ] || earlier=$destination
    find "$folder" -mindepth 1 \( -samefile "$earlier" -o -samefile "$scratch" \) -prune -o "$@" -printf '%y\t%P\n'
)

# Where an absolute path lies among the copied folders. A tree that was staged with DESTDIR, or has
# been moved, names its files by the paths that they have when installed.
place_of_installed() (
    place_of "$(in_real_folder "$1")" && exit
    [ -n "$tree" ] || exit
    prefix=$tree
    while :; do
        case $1/ in "$prefix"/*) [ -e "$tree${1#"$prefix"}" ] && place_from . "${1#"$prefix"}" && exit ;; esac
        case $prefix in
        '') exit 1 ;;
        /*/*) prefix=/${prefix#/*/} ;;
        *) prefix='' ;;
        esac
    done
)

# is_left_out PLACE FILE, for a binary in a copied folder.
is_left_out() {
    inspect "$2"
    if is_excluded "${1##*/}" "$1" || { [ -n "$its_soname" ] && is_excluded "$its_soname"; }; then
        return 0
    fi
    if [ "$its_type" = stub ] || is_stub "$2"; then
        machine_part='a stub'
    elif ! is_machine_part "${its_soname:-$1}"; then
        return 1
    elif [ "$kind" = python ]; then
        return 1
    fi
    [ -L "$2" ] || warn "$2 stays out, as it is $machine_part"
}

# plan_member_binary PLACE FILE
plan_member_binary() {
    inspect "$2"
    is_loadable || return
    ! is_left_out "$1" "$2" || return 0
    note_if_nvidias "$2"
    plan_binary "$1" "$2"
    add_root "$1" "$2"
    tree_binaries=$tree_binaries$2$newline
}

# plan_link PLACE LINK
plan_link() {
    text=$(readlink -- "$2")
    refuse_separators "$text"
    case $text in
    /*) leads_to=$(place_of_installed "$text") || leads_to='' ;;
    *) leads_to=$(place_of "$(in_real_folder "${2%/*}/$text")") || leads_to='' ;;
    esac
    if [ -z "$leads_to" ] || { [ -f "$2" ] && inspect "$2" && [ "$its_format" = pe ]; }; then
        # What lies outside is copied in. So is a DLL, since Windows would not follow the link.
        [ -e "$2" ] || die "$2 is a link to $text, which is missing; remove it, or use --exclude"
        [ -f "$2" ] || die "$2 is a link to the folder $text, which lies outside; copy that in, or use --exclude"
        inspect "$2"
        [ "$its_type" = program ] && original=$(realpath -- "$2") || original=$2
        plan_member_binary "$1" "$original" || add_line "$1" data "$2"
        return
    fi
    ! is_excluded "${leads_to##*/}" "$leads_to" || return 0
    inspect "$2"
    if is_loadable; then
        ! is_left_out "$1" "$2" || return 0
        # Its $ORIGIN is the link's folder.
        [ "$its_type" != library ] || add_root "$1" "$2"
        tree_binaries=$tree_binaries$2$newline
    fi
    [ "$(place_from "$(folder_of "$1")" "$text")" = "$leads_to" ] && [ "$text" = "${text#/}" ] ||
        text=$(way_between "$(folder_of "$1")" "$leads_to")
    add_line "$1" link "$2" "$text"
}

is_cuda_part() {
    case /$1 in
    */trivet-0/cuda.* | */trivet-0/*cudart*) return 0 ;;
    *) return 1 ;;
    esac
}

# plan_folder PLACE FOLDER, whose path is real, and already among copied_folders.
plan_folder() {
    if [ "$2" = / ] || is_within /bin/sh "$2"; then
        die "$2 holds the system; install into a folder of your own, or name the programs"
    fi
    ! is_within "$2" "$destination" || die "the original $2 lies in $output and would be lost; name another output"
    odd=$(list_folder "$2" \( -name "*$tab*" -o -name "*$newline*" \)) || die "$2 cannot be read in full"
    [ -z "$odd" ] || refuse_separators "$2/${odd#?"$tab"}"
    list_folder "$2" | sort -t "$tab" -k 2 >"$scratch/members"
    binaries=$(folder=$2 awk -F '\t' '$1 == "f" { print ENVIRON["folder"] "/" $2 }' "$scratch/members" | likely_binaries)
    [ "$1" = . ] || add_line "$1" folder "$2"
    while IFS='' read -r member <&4; do
        member_type=${member%%"$tab"*} member=${member#*"$tab"}
        member_place=$1/$member
        member_place=${member_place#./}
        if [ "$has_cuda" = no ] && is_cuda_part "$member_place"; then continue; fi
        ! is_excluded "${member##*/}" "$member_place" || continue
        case $member_type in
        d) add_line "$member_place" folder "$2/$member" ;;
        l) plan_link "$member_place" "$2/$member" ;;
        f)
            [ -r "$2/$member" ] || die "$2/$member cannot be read"
            { has_line "$binaries" "$2/$member" && plan_member_binary "$member_place" "$2/$member"; } ||
                add_line "$member_place" member "$2/$member" "$2"
            ;;
        *) die "$2/$member is no file, folder or link; remove it, or use --exclude" ;;
        esac
    done 4<"$scratch/members"
    warn_of_fixed_paths "$2"
}
