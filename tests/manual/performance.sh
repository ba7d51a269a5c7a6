#!/bin/sh
# The script that sums up the benchmark, and that the manual's figures are those that it makes.
# shellcheck disable=SC2154,SC2317 # make check sets the variables, and check calls the functions
# shellcheck source=tests/tap.sh
. "$abs_top_srcdir/tests/tap.sh"
cd "$work" || exit 99
page=$abs_top_srcdir/docs/performance.md

summary() {
    "$python" -B "$abs_top_srcdir/bench/summary" "$@"
}

cat >drawn.txt <<'END'
Sweep on A card (sm_90) beside NVIDIA, seed 1, lengths from 100 to 1000
 0.50       8.00 us       4.00 us NVIDIA   sort            0       100  sort u32
    -       8.00 us               no peer  sort            1       100  sort i8
 8.00       1.00 us       8.00 us radix    sort            2       100  sort f32
How many times as fast Trivet is
 0.50       8.00 us       4.00 us NVIDIA   sort            0       100  sort u32
END

gives_mean_and_worst() {
    summary drawn.txt >said && grep -F '| Sorting | CUB | 2.00 | 0.50 |' said &&
        grep -F "NVIDIA's libraries | 2 | 2.00 | 4.25 | 0.50 |" said
}

# refuses TEXT SED-SCRIPT
refuses() {
    sed "$2" drawn.txt >bad.txt && fails_saying "$1" summary bad.txt
}

page_has_the_results() {
    cat "$page" >page.md && summary "$abs_top_srcdir"/bench/results/*.txt --page page.md && diff "$page" page.md
}

readme_repeats_the_page() {
    sed -n '/^## Speed/,/^## Limits/p' "$abs_top_srcdir/README.md" >speed &&
        grep '^|' speed >rows && ! grep -v -x -F -f "$page" rows &&
        grep -o '[0-9.]* times' speed | sed 's/ times/ |/' >means || return
    while read -r mean; do grep -E '^\| (CUDA|One CPU thread), ' "$page" | grep -F "$mean" || return; done <means
}

draws_a_chart() {
    MPLCONFIGDIR=$work summary drawn.txt --chart chart.svg && grep -F '>CUB<' chart.svg && ! grep cuBLAS chart.svg
}

no_python='there is no Python 3.10'
no_matplotlib='there is no Matplotlib'
for candidate in "${PYTHON:-python3}" /usr/bin/python3; do
    "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null || continue
    python=$candidate no_python=
    "$python" -c 'import matplotlib' 2>/dev/null && no_matplotlib= && break
done

check_unless "$no_python" 'the summary gives a geometric mean and the worst call' gives_mean_and_worst
check_unless "$no_python" 'it refuses a log with no rows' refuses 'needs --verbose' '/ us /d'
check_unless "$no_python" 'it refuses a wrong result' refuses 'differed' 's/sort f32/&  DISAGREES/'
check_unless "$no_python" 'it refuses a family that it does not know' refuses 'no family' 's/ sort  / tros  /'
check_unless "$no_matplotlib" 'it draws a chart' draws_a_chart
check_unless "$no_python" "the page's tables are those of bench/results" page_has_the_results
check "the README's figures are the page's" readme_repeats_the_page
finish
