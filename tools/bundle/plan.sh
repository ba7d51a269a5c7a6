# shellcheck shell=sh disable=SC2154,SC2034 # the parts share their variables
# The plan of which files go where, which is whole before anything is written. A line of
# $scratch/plan is a place, a sort, the original, and one more field that depends on the sort:
#   binary   a program or library         its own place, which is called its home
#   alias    another name for a binary    the binary's home
#   link     a link in a copied folder    the text of the link
#   member   a file in a copied folder    that folder's original
#   data     a file of --add
#   folder

start_plan() {
    : >"$scratch/plan"
    : >"$scratch/wants"
    : >"$scratch/originals"
    homes='' copied_folders='' used_exclusions=''
}

# add_line PLACE SORT ORIGINAL [FIELD]
add_line() {
    printf '%s\t%s\t%s\t%s\n' "$1" "$2" "$3" "${4:--}" >>"$scratch/plan"
}

# Prints the original of what is planned for that place, if anything is.
planned_at() {
    place=$1 awk -F '\t' '$1 == ENVIRON["place"] { print $3; exit }' "$scratch/plan"
}

# refuse_if_different ORIGINAL ORIGINAL PLACE
refuse_if_different() {
    [ "$1" = "$2" ] || { [ -f "$1" ] && [ -f "$2" ] && cmp -s -- "$1" "$2"; } ||
        die "$1 and $2 differ, but both would be $3; make two bundles"
}

# plan_binary PLACE FILE: sets placed_home. A library's second name is a link, since a copy would be
# loaded again, with variables of its own.
plan_binary() {
    inspect "$2"
    [ -z "$its_damage" ] || die "$2 is damaged or cut short: $its_damage; build or install it again, or use --exclude"
    placed_home=$1
    planned=$(planned_at "$1")
    if [ -n "$planned" ]; then
        refuse_if_different "$planned" "$2" "$1"
        [ "$its_type" = library ] || return 0
        if has_key "$homes" "$(stat -L -c %d.%i -- "$planned")"; then placed_home=$value; fi
        has_key "$homes" "$its_id" || homes=$homes$its_id$tab$placed_home$newline
    elif [ "$its_format" = elf ] && has_key "$homes" "$its_id"; then
        placed_home=$value
        add_line "$1" alias "$2" "$placed_home"
    else
        [ "$its_format$its_type" != elflibrary ] || homes=$homes$its_id$tab$1$newline
        add_line "$1" binary "$2" "$1"
    fi
}

# want HOME WHAT FOLDER-PLACE VALUE: what a binary requires when it is loaded from that folder.
#   folder      VALUE is in its run path
#   inherited   the same, unless the binary stays as it is
#   preload     it needs the library VALUE
#   rpath       its run path is of the kind that its libraries inherit
want() {
    printf '%s\t%s\t%s\t%s\n' "$@" >>"$scratch/wants"
}

# place_of PATH: where it goes, if it lies in a copied folder. Its folder must be real.
place_of() (
    for copied in $copied_folders; do
        case $1/ in
        "${copied%"$tab"*}"/*) place_from "${copied#*"$tab"}" "${1#"${copied%"$tab"*}"}" && exit ;;
        esac
    done
    exit 1
)

# is_excluded NAME [PLACE]. A pattern that starts with "./" fits only from the top.
is_excluded() {
    for exclusion in $exclusions; do
        excluded_name=$1 exclusion_pattern=$exclusion
        case $exclusion in ./*) excluded_place=${2:+./$2} ;; *) excluded_place=${2-} ;; esac
        case $1 in *.[Dd][Ll][Ll]) excluded_name=$(lower_case "$1") exclusion_pattern=$(lower_case "$exclusion") ;; esac
        # shellcheck disable=SC2254 # it is a pattern
        case $excluded_name in
        "$exclusion" | $exclusion_pattern | $exclusion_pattern.so | $exclusion_pattern.so.* | $exclusion_pattern.dll) ;;
        *) case $excluded_place in "$exclusion" | "$exclusion"/* | $exclusion | $exclusion/* | */$exclusion | */$exclusion/*) ;;
            *) case $exclusion:$1 in *.so:"$exclusion".[0-9]* | *.so.*:"$exclusion".[0-9]*) ;; *) continue ;; esac ;;
            esac ;;
        esac
        has_line "$used_exclusions" "$exclusion" || used_exclusions=$used_exclusions$exclusion$newline
        return 0
    done
    return 1
}

# Whether the original, or the file that it is a link to, is excluded by its place in a copied folder.
is_excluded_file() {
    [ -n "$exclusions" ] || return
    for excluded_file in "$1" "$(realpath -m -- "$1")"; do
        if excluded_file=$(place_of "$excluded_file") && is_excluded "${excluded_file##*/}" "$excluded_file"; then return; fi
    done
    return 1
}

refuse_clashes() {
    add_line "$needs_file" note 'the list of needs'
    clashes=$(awk -F '\t' '
        $2 == "note" { planned[$1]; next }
        $1 in original && !($2 == "folder" && $1 in is_folder) { print original[$1] "\t" $3 "\t" $1 }
        { original[$1] = $3; planned[$1] }
        $2 == "folder" { is_folder[$1] }
        END {
            for (place in planned)
                for (above = place; sub("/[^/]*$", "", above);)
                    if (above in original && !(above in is_folder))
                        print original[above] "\tthe folder of " place "\t" above
        }' "$scratch/plan")
    for clash in $clashes; do
        rest=${clash#*"$tab"}
        refuse_if_different "${clash%%"$tab"*}" "${rest%"$tab"*}" "${rest#*"$tab"}"
    done
}

# plan_bundle OPERAND...
plan_bundle() {
    start_plan
    plan_inputs "$@"
    follow_roots
    refuse_clashes
    for exclusion in $exclusions; do
        has_line "$used_exclusions" "$exclusion" || warn "--exclude $exclusion matches nothing"
    done
}
