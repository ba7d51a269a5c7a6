bench_bench_SOURCES += bench/elementwise/rows.c
