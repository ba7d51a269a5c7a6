#!/bin/sh
# Prints each header given as a C array: language/NAME.h becomes language_NAME.
set -eu
for header in "$@"; do
    name=language_$(basename "$header" .h)
    printf 'extern const unsigned char %s[];\nconst unsigned char %s[] = {\n' "$name" "$name"
    od -An -v -tu1 "$header" | sed 's/[0-9][0-9]*/&,/g'
    printf '0};\n'
done
