# shellcheck shell=sh disable=SC2154 # the parts share their variables
# Writes the plan into a stage on the output's file system, and moves it into place only when whole.

# Sets destination, bundle_name, and for a tarball its compressor.
read_output() {
    destination=$(realpath -m -- "$output")
    bundle_name=${destination##*/}
    case $(printf %s "$bundle_name" | tr '[:upper:]' '[:lower:]') in
    ?*.tar.gz | ?*.tgz) compressor=gzip ;;
    ?*.tar.xz) compressor=xz ;;
    ?*.tar.zst) compressor=zstd ;;
    ?*.tar) compressor='cat' ;;
    ?*.zip) compressor=zip ;;
    *.zip | *.7z | *.tar.*) die "cannot write $output; name a folder, or a .tar.gz, .tar.xz, .tar.zst or .tar" ;;
    *) compressor='' ;;
    esac
    [ -n "$compressor" ] || return 0
    require_tool "$compressor" "$compressor"
    bundle_name=${bundle_name%.*}
    bundle_name=${bundle_name%.[Tt][Aa][Rr]}
}

is_empty_folder() {
    [ -d "$1" ] && [ -r "$1" ] && [ -z "$(ls -A "$1")" ]
}

refuse_to_overwrite() {
    [ -e "$destination" ] || return 0
    if [ -z "$compressor" ]; then
        ! is_empty_folder "$destination" || return 0
        [ -f "$destination/$needs_file" ] ||
            die "$output exists and is no bundle, so it is never replaced; name a new folder"
    else
        [ -f "$destination" ] || die "$output exists and is no tarball; name a new one"
    fi
    [ "$is_forced" = yes ] || die "$output exists; replace it with --force, or name another"
}

refuse_to_replace_originals() {
    [ -e "$destination" ] || return 0
    while IFS=$tab read -r place sort file field; do
        case $sort in binary | alias | data) ;; *) continue ;; esac
        ! is_within "$file" "$destination" ||
            die "the original $file lies in $output and would be lost; name another output"
    done <"$scratch/plan"
}

make_stage() {
    parent=$destination
    is_empty_folder "$parent" || parent=${parent%/*}
    while [ ! -e "${parent:-/}" ]; do parent=${parent%/*}; done
    stage=$(mktemp -d "$parent/.trivet-bundle.XXXXXX" 2>/dev/null) ||
        die "cannot make $output, as $parent/ is no folder that can be written to"
    bundle=$stage/new/$bundle_name
}

# copy_members PLACE FOLDER: in one go, since there may be thousands.
copy_members() {
    mkdir -p "$bundle/$1"
    folder=$2 awk -F '\t' '$2 == "member" && $4 == ENVIRON["folder"] { print "." substr($3, length($4) + 1) }' "$scratch/plan" |
        (cd "$2" && xargs -r -d '\n' cp --parents --preserve=timestamps --remove-destination -t "$bundle/$1" --)
}

copy_entry() {
    case $sort in
    binary)
        copy_binary
        # A tree has the licences of its own files, if its maker wants them there.
        if [ "$its_type" = library ] || is_trivets "$place"; then
            if is_nvidias "$place" || is_trivets "$place" || ! place_of "$(realpath -- "$file")" >/dev/null; then
                add_licenses "$place" "$file" "$bundle"
            fi
        fi
        ;;
    data) mkdir -p "$bundle/$(folder_of "$place")" && cp -f --preserve=timestamps -- "$file" "$bundle/$place" ;;
    alias) make_link "$(way_between "$(folder_of "$place")" "$field")" ;;
    link) make_link "$field" ;;
    esac
}

make_link() {
    mkdir -p "$bundle/$(folder_of "$place")"
    [ -e "$bundle/$place" ] || ln -s -f -T -- "$1" "$bundle/$place"
}

# refuse_faults FAULTS
refuse_faults() {
    [ -n "$1" ] || return 0
    case $1 in
    *' undefined symbol'* | *' needs the version '*)
        advice="${newline}If a library is older than the one that was linked, put the right one's folder in LD_LIBRARY_PATH."
        advice="$advice${newline}If a symbol is never used, or another program defines it, say so with --allow-undefined."
        origins=$(awk -F '\t' '$2 == "binary" && $1 ~ /\.(so|dll)/ { print "  " $1 " is " $3 }' "$scratch/plan")
        ;;
    *) advice='' origins='' ;;
    esac
    die "the bundle would not run elsewhere:$newline$1$advice${origins:+$newline}$origins"
}

# One folder now holds the libraries of several, so a run path may meet another of the same name first.
refuse_other_libraries() {
    doubts=$(awk -F '\t' '
        FILENAME ~ /plan$/ { if (!($1 in original)) original[$1] = $3; next }
        FILENAME ~ /originals$/ { expected[$1, $2] = $3; is_expected[$1, $2, $3]; next }
        ($1, $2) in expected && $3 in original && !(($1, $2, original[$3]) in is_expected) {
            print original[$1] "\t" expected[$1, $2] "\t" original[$3]
        }' "$scratch/plan" "$scratch/originals" "$scratch/choices")
    for doubt in $doubts; do
        rest=${doubt#*"$tab"}
        cmp -s -- "${rest%"$tab"*}" "${rest#*"$tab"}" ||
            die "${doubt%%"$tab"*} loads ${rest%"$tab"*}, but in the bundle would load ${rest#*"$tab"}; leave one out with --exclude and its path"
    done
}

fill_stage() {
    mkdir -p "$bundle"
    awk -F '\t' '$2 == "folder" { print $1 }' "$scratch/plan" | (cd "$bundle" && xargs -r -d '\n' mkdir -p --)
    for copied in $copied_folders; do copy_members "${copied#*"$tab"}" "${copied%"$tab"*}"; done
    while IFS=$tab read -r place sort file field <&3; do copy_entry; done 3<"$scratch/plan"
    chmod -R u=rwX,go=rX "$bundle"
    rm -f "$bundle/$needs_file"
    # shellcheck disable=SC2046 # a line each
    set -- $(bundled_binaries)
    faults=$(list_faults "$@")
    refuse_faults "$faults"
    refuse_other_libraries
    needs=$(describe_needs "$@")
    (umask 022 && mkdir -p "$bundle/share" && printf '%s\nmade by: %s\n' "$needs" "$tool_version" >"$bundle/$needs_file")
}

# pack DATED-FILE: the same files give the same archive.
pack() {
    date=${SOURCE_DATE_EPOCH:-$(stat -L -c %Y "$1")}
    if [ "$compressor" = zip ]; then
        find "$bundle" -exec touch -d "@$date" {} +
        (cd "$stage/new" && find . -mindepth 1 | sort | TZ=UTC zip -q -X -nw "$stage/archive.zip" -@)
        bundle=$stage/archive.zip
        return
    fi
    tar -c -f "$stage/tar" --use-compress-program="$compressor" --sort=name --no-unquote \
        --owner=0 --group=0 --numeric-owner --mtime="@$date" \
        -C "$stage/new" --add-file="$bundle_name"
    bundle=$stage/tar
}

move_into_place() {
    # A signal between the moves would lose the earlier bundle.
    trap '' HUP INT TERM
    if [ "$parent" = "$destination" ]; then
        find "$bundle" -mindepth 1 -maxdepth 1 -exec mv -t "$destination" {} +
        return
    fi
    # Copying took a while, and something may have appeared there.
    refuse_to_overwrite
    mkdir -p "${destination%/*}/"
    [ ! -d "$destination" ] || mv -T "$destination" "$stage/old"
    mv -T "$bundle" "$destination"
}

# make_bundle OPERAND...
make_bundle() {
    read_output
    refuse_to_overwrite
    plan_bundle "$@"
    [ "$compressor" != zip ] || [ "$system" = pe ] ||
        die "cannot write $output, as a zip file is for Windows programs; name a folder, or a .tar.gz, .tar.xz, .tar.zst or .tar"
    refuse_to_replace_originals
    make_stage
    fill_stage
    # A folder's own date changes with all that is put in it.
    dated=$programs$libraries
    dated=${dated%%"$newline"*}
    [ -z "$compressor" ] || pack "${dated#*"$tab"}"
    bytes=$(du -s -b "$bundle" | cut -f 1)
    move_into_place
    printf '%s: %s\n%s\n' "$output" "$(numfmt --to=si --suffix=B "$bytes")" "$needs"
}
