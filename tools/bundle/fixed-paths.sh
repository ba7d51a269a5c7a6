# shellcheck shell=sh disable=SC2154 # the parts share their variables
# Warns of paths that are compiled in, or written in a script, since nothing can move those.

# warn_of_files HEADING LINES
warn_of_files() {
    [ -z "$2" ] || warn "$1:
$(printf '%s\n' "$2" | awk 'NR <= 5 { print "  " $0 } END { if (NR > 5) print "  and " NR - 5 " more" }')"
}

# The files of a copied folder that are no programs or libraries.
members_of() {
    folder=$1 awk -F '\t' '$2 == "member" && $4 == ENVIRON["folder"] { print $3 }' "$scratch/plan"
}

# A binary's own text, without its run path and debugging data.
strings_of() {
    [ -L "$1" ] || readelf -W -p .rodata -p .data "$1" 2>/dev/null || :
}

files_that_name() (
    members_of "$1" | xargs -r -d '\n' grep -l -I -F -e "$1/" -- || :
    for member in $(printf %s "$tree_binaries" | xargs -r -d '\n' grep -l -a -F -e "$1/" --); do
        if strings_of "$member" | grep -q -a -F -e "  $1/"; then printf '%s\n' "$member"; fi
    done
)

# Prints lines of a file of the tree, and an absolute path of two steps or more that it holds.
absolute_paths() (
    pattern='(^|[[:space:]"'\''=:(,!]|-[IL])(/[[:alnum:]_.+-]+){2,}'
    members_of "$tree" | xargs -r -d '\n' grep -H -Z -o -I -E -e "$pattern" -- | tr '\0' '\t'
    for member in $tree_binaries; do
        is_nvidias "$member" || strings_of "$member" | grep -a -o -E -e "$pattern" |
            member=$member awk '{ print ENVIRON["member"] "\t" $0 }'
    done
)

# A tree that was staged with DESTDIR names its files by the paths that they have when installed.
files_that_name_the_prefix() {
    absolute_paths | tree=$tree awk -F '\t' '
        function is_in_tree(path,    prefix) {
            if (path ~ "^/usr(/local)?(/(s?bin|etc|include|lib[^/]*(/[^/]*-linux-[^/]*)?|share(/(doc|man|locale))?))?$")
                return 0
            # A path such as /share/app is one that a program joins to its own folder.
            if (path ~ "^/(usr|opt|etc|var|srv|home)/" && substr(path, 2) in is_place)
                return 1
            for (prefix = ENVIRON["tree"]; sub("^/[^/]*", "", prefix) && prefix != "";)
                if (path == prefix || (index(path, prefix "/") == 1 && substr(path, length(prefix) + 2) in is_place))
                    return 1
            return 0
        }
        NR == FNR { is_place[$1]; next }
        {
            path = substr($NF, index($NF, "/"))
            sub(/\.$/, "", path)
            if (!($1 in is_reported) && is_in_tree(path)) {
                is_reported[$1]
                print $1 " names " path
            }
        }' "$scratch/plan" -
}

# warn_of_fixed_paths COPIED-FOLDER
warn_of_fixed_paths() {
    warn_of_files "these files name $1, which does not move with the bundle" "$(files_that_name "$1")"
    [ "$1" != "$tree" ] ||
        warn_of_files "these files name parts of the tree by their installed paths, which do not move with the bundle" \
            "$(files_that_name_the_prefix)"
}

# warn_of_opened_path PATH: an absolute one in $file, which calls dlopen.
warn_of_opened_path() {
    if has_line "$needs" "$1" || is_machine_part "$1" || ! first_fit "$1" >/dev/null; then return; fi
    warn "$file names $1; if it opens that path, it will not use the bundle's files, so open the library by its name or from $origin"
}
