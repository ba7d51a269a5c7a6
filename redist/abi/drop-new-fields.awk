# Usage: awk -f drop-new-fields.awk BASELINE NEW
# Options begin with their size and kernels with their ABI, and the library owns its devices,
# counters and shares of a range, so all may grow at the end. This prints NEW with them cut back.
# A suppression for abidiff would hide their other changes too.
/<class-decl name='trivet_(options|device|counters|kernel|share)' size-in-bits/ {
    growing = $2
    fields = 0
    if (NR == FNR)
        released_size[growing] = $3
    else if (growing in released_size)
        $3 = released_size[growing]
}
growing && /<data-member / { fields++ }
growing && NR == FNR { released_fields[growing] = fields }
/<\/class-decl>/ { growing = "" }
NR != FNR && !(growing && fields > released_fields[growing])
