# shellcheck shell=sh disable=SC2154,SC2034 # the parts share their variables
# Changes the copy of a Linux binary as far as it must be changed, and verifies the change.

# wanted WHAT...: the lines of a folder and a value that the plan has for $place.
wanted() {
    place=$place what=" $(printf '%s ' "$@")" awk -F '\t' \
        '$1 == ENVIRON["place"] && index(ENVIRON["what"], " " $2 " ") { print $3 "\t" $4 }' "$scratch/wants" | unique
}

# entry_for FROM TO: the run path entry that leads from one place to the other.
entry_for() (
    way=$(way_between "$1" "$2")
    case $way in
    .) printf '%s\n' "$origin" && exit ;;
    *:*) die "the folder $2 has a colon, which no run path can hold; rename it" ;;
    esac
    # From the file's name in a higher folder, that way could leave the bundle. One that goes by the
    # folder's own name leads nowhere from there.
    for other in $(folder_of "$place") $(wanted folder | cut -f 1); do
        place_from "$other" "$way" >/dev/null || { way=../${1##*/}/$way && break; }
    done
    printf '%s/%s\n' "$origin" "$way"
)

wanted_entries() {
    for pair in $(wanted "$@"); do entry_for "${pair%"$tab"*}" "${pair#*"$tab"}"; done
}

# kept_entry ENTRY: as it must be now, if it leads into a copied folder.
kept_entry() (
    folder=$(folder_of "$place")
    case $1/ in
    */stubs/*) ;;
    "$origin"/*)
        to=$(place_of "$(realpath -m -- "$original_folder${1#"$origin"}")") || to=''
        same=$(place_from "$folder" "${1#"$origin"}") || same=''
        if [ -n "$same" ] && { [ "$same" = "$to" ] || [ "$(place_of "$file")" = "$place" ]; }; then
            printf '%s\n' "$1"
        elif [ -n "$to" ]; then
            entry_for "$folder" "$to"
        fi
        ;;
    /*) if to=$(place_of_installed "${1%/}"); then entry_for "$folder" "$to"; fi ;;
    esac
)

# Prints what stays of the original's run path. An entry that goes, and held one of the file's
# libraries, leaves its turn to the folders that they go to.
kept_entries() (
    original_folder=$(folder_of "$(realpath -- "$file")") successors='' target=$its_target
    for entry in $(run_path_entries "$(expand_tokens "$its_runpath$its_rpath")"); do
        kept=$(kept_entry "$entry") || exit
        if [ -n "$kept" ]; then
            printf '%s\n' "$successors" "$kept"
            continue
        fi
        for name in $its_needs; do
            [ ! -e "$(run_path_folders "$entry" "$original_folder")/$name" ] || successors=$(wanted_entries folder) || exit
        done
    done
)

# Whether the original's run path stays inside the bundle, and has these entries.
run_path_serves() (
    entries=$(run_path_entries "$its_runpath$its_rpath" | sed 'p; s|/\.\{0,1\}/*$||')
    for entry in $entries; do
        case $entry/ in
        */stubs/*) exit 1 ;;
        "$origin"/*) place_from "$(folder_of "$place")" "${entry#"$origin"}" >/dev/null || exit ;;
        *) exit 1 ;;
        esac
    done
    for entry in $1; do has_line "$entries" "$entry" || exit; done
)

# Sets new_run_path, new_tag, preloads and new_needs for the inspected original. Fails if it can
# stay as it is.
decide_changes() {
    preloads=$(wanted preload | cut -f 2 | while IFS='' read -r name; do
        has_line "$its_needs" "$name" || printf '%s\n' "$name"
    done)
    new_needs=$(for name in $its_needs $preloads; do printf '%s\n' "${name##*/}"; done)
    old_tag=runpath new_tag=runpath
    [ -z "$its_rpath" ] || old_tag=rpath
    entries=$(kept_entries) || exit
    # Other files may count on inheriting the way into a copied folder.
    if [ -n "$(wanted rpath)" ] || { [ "$old_tag" = rpath ] && [ -n "$entries$(place_of "$file")" ]; }; then new_tag=rpath; fi
    entries=$entries$newline$(wanted_entries folder) || exit
    entries=$(printf '%s\n' "$entries" | unique)
    if [ "$new_needs$newline" = "${its_needs:-$newline}" ] && run_path_serves "$entries"; then
        [ -n "$entries" ] && [ "$old_tag" != "$new_tag" ] || return
    fi
    entries=$entries$newline$(wanted_entries inherited) || exit
    new_run_path=$(printf '%s\n' "$entries" | unique | paste -s -d :)
}

# patchelf puts a new need first, where its symbols would come before those of the others.
move_first_need_last() (
    readelf -W -d "$copy" | awk '/^Dynamic section/ { start = $5 } /^ *0x/ { count++; size = length($1) - 2 }
        /\(NEEDED\)/ { last = count; if (!first) first = count } END { print start, first, last, size }' |
        { IFS=' ' read -r start first last size &&
            at=$((start + (first - 1) * size)) length=$(((last - first + 1) * size)) &&
            dd if="$copy" of="$scratch/entries" bs=1 skip="$at" count="$length" status=none &&
            { tail -c +$((size + 1)) "$scratch/entries" && head -c "$size" "$scratch/entries"; } |
            dd of="$copy" bs=1 seek="$at" conv=notrunc status=none; }
)

# apply_changes in-place|anew
apply_changes() {
    for name in $its_needs; do
        [ "$name" = "${name##*/}" ] || patchelf --replace-needed "$name" "${name##*/}" "$copy" || return
    done
    if [ "$1" = anew ] || [ -z "$new_run_path" ]; then patchelf --remove-rpath "$copy" || return; fi
    if [ -n "$new_run_path" ] && [ "$new_tag" = rpath ]; then
        patchelf --force-rpath --set-rpath "$new_run_path" "$copy" || return
    elif [ -n "$new_run_path" ]; then
        patchelf --set-rpath "$new_run_path" "$copy" || return
    fi
    for name in $preloads; do
        patchelf --add-needed "$name" "$copy" && move_first_need_last || return
    done
}

# The lines of a list of symbols that no change may touch.
lasting_symbols() {
    # A section may move in the file, and a library that was named by its path loses the folder.
    awk -F '\t' -v OFS='\t' '$1 == "section" { $4 = "" } $1 == "uses" { sub(".*/", "", $4) }
        $1 == "uses-version" { sub(".*/", "", $3) } { print }' "$1" | sort
}

# Prints how $copy differs from the inspected original, where it should not.
find_harm() (
    old=$scratch/binaries/$its_id new=$scratch/changed trailer=$its_trailer
    old_names=$its_soname$tab$its_interpreter
    describe "$copy" "$new"
    read_facts "$new"
    [ -z "$its_damage" ] || { echo "$its_damage" && exit; }
    [ "$new_tag" = rpath ] && run_path=$its_rpath || run_path=$its_runpath
    [ "$run_path$tab${its_needs%"$newline"}$tab$its_soname$tab$its_interpreter" = "$new_run_path$tab$new_needs$tab$old_names" ] ||
        { echo 'its dynamic section is not as it was asked to be' && exit; }
    [ "$(lasting_symbols "$old.symbols")" = "$(lasting_symbols "$new.symbols")" ] ||
        { echo 'its symbols or sections have changed' && exit; }
    awk -F '\t' -v OFS='\t' '$1 != "section" { next } NR == FNR { offset[$2, $3] = $4; next }
        $2 !~ /^\.got/ { print $2, offset[$2, $3], $4, $5 }' "$old.symbols" "$new.symbols" |
        while IFS=$tab read -r name old_offset new_offset size; do
            cmp -s -n $((size)) -i $((old_offset)):$((new_offset)) -- "$file" "$copy" || echo "its section $name has changed"
        done | sed 1q | grep . && exit
    # Programs that carry an archive look for it at their end. A few bytes there are only padding.
    [ "$trailer" -lt 16 ] || [ "$(tail -c "$trailer" "$file" | tr -d '\0' | cksum)" = "$(cksum </dev/null)" ] ||
        [ "$(tail -c "$trailer" "$file" | cksum)" = "$(tail -c "$trailer" "$copy" | cksum)" ] ||
        echo 'the data at its end is no longer there'
    :
)

copy_original() {
    rm -f "$copy"
    install -D -m 755 "$file" "$copy"
    # Trivet's debugging data is larger than its code. This strip may not know the file's CPU.
    if [ "$its_format" = elf ] && is_trivets "$place"; then strip --strip-debug "$copy" 2>/dev/null || :; fi
}

# Copies the binary $file to $place.
copy_binary() {
    copy=$bundle/$place
    inspect "$file"
    copy_original
    if [ "$its_format" = pe ] || is_nvidias "$place" || is_nvidias "${its_soname:-$place}"; then return; fi
    decide_changes || return 0
    require_tool patchelf patchelf
    # In place, patchelf blots out the old path, and with it any symbol that shares its last letters.
    for way in in-place anew; do
        if harm=$(apply_changes $way 2>&1); then
            harm=$(find_harm)
            [ -n "$harm" ] || return 0
        fi
        copy_original
    done
    [ -n "$new_run_path" ] && remedy="with the run path $new_run_path" || remedy='with no run path'
    die "$(patchelf --version) cannot change $file without damage: ${harm:-it failed}; link it $remedy, or use a newer patchelf"
}
