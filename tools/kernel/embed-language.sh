#!/bin/sh
# Prints each header given as a C array: language/NAME.h becomes language_NAME.
# Those after --optional are also listed in language_optional.
set -eu
listed=
for header in "$@"; do
    if [ "$header" = --optional ]; then
        listed=' '
        continue
    fi
    name=language_$(basename "$header" .h)
    printf 'extern const unsigned char %s[];\nconst unsigned char %s[] = {\n' "$name" "$name"
    od -An -v -tu1 "$header" | sed 's/[0-9][0-9]*/&,/g'
    printf '0};\n'
    listed=${listed:+$listed$name, }
done
printf 'extern const unsigned char *const language_optional[];\n'
printf 'const unsigned char *const language_optional[] = {%s0};\n' "$listed"
