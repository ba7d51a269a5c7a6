bench_bench_SOURCES += bench/convert/rows.c
