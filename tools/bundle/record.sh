# shellcheck shell=sh disable=SC2154,SC2034 # the parts share their variables
# What a bundle lacks on purpose. It is noted in the list of needs, where --check reads it back.

# Tells the bundle's user what it needs, and tells --force that the folder is a bundle.
needs_file=share/bundle-needs.txt

left_out=''         # libraries that the machine must have, by --exclude
omitted=''          # files that would be opened at run time, and the reasons
undefined=''        # patterns for symbols that nothing in the bundle need define
unbound='*'         # patterns for functions that may be undefined, if they are bound lazily
unlisted_nvidias='' # libraries of NVIDIA's that redistributable.txt does not name
has_record=no

leave_out() {
    has_line "$left_out" "$1" || left_out=$left_out$1$newline
}

# omit PATH REASON
omit() {
    has_key "$omitted" "$1" || omitted=$omitted$1$tab$2$newline
}

# write_record UNDEFINED-SYMBOLS
write_record() (
    for name in $left_out; do printf 'also:    %s, which was left out with --exclude\n' "$name"; done
    for line in $omitted; do
        is_cuda_module "${line%"$tab"*}" && effect='; Trivet will not use CUDA' || effect=''
        printf 'without: %s, %s%s\n' "${line%"$tab"*}" "${line#*"$tab"}" "$effect"
    done
    for name in $unlisted_nvidias; do printf "as is:   %s, which is NVIDIA's\\n" "$name"; done
    [ -z "$1" ] || printf 'host:    must define %s\n' "$(printf '%s\n' "$1" | unique | paste -s -d ' ')"
    [ ! -s "$scratch/unbound" ] || printf 'unbound: %s\n' "$(cut -f 2 "$scratch/unbound" | sort -u | paste -s -d ' ')"
)

# read_record FILE
read_record() {
    [ -f "$1" ] || return 0
    has_record=yes
    for line in $(tr -d '\r' <"$1"); do
        name=${line#?????????}
        case $line in
        'also:    '*' --exclude') left_out=$left_out${name%, which *}$newline ;;
        'without: '*) reason=${name#*, } && omit "${name%%, *}" "${reason%; Trivet *}" ;;
        'as is:   '*) unlisted_nvidias=$unlisted_nvidias${name%, which *}$newline ;;
        # The first release noted neither of these. Since then, any other function has been lost.
        'made by: '*) unbound=${unbound#\*} ;;
        'unbound: '*) unbound="$unbound $name" ;;
        'host:    '*) undefined=$undefined$(printf %s "${name#must define }" | tr ' ' '\n')$newline ;;
        esac
    done
}
