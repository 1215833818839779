#!/usr/bin/env bash
# tools/check-layers accepts the source tree, and catches a breach of each of its rules.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

check=$NLDP_SOURCE/tools/check-layers

# catches FILE TEXT COMPLAINT: a tree that holds only this file is refused with this complaint.
catches() {
    rm -rf tree
    mkdir -p "tree/$(dirname "$1")"
    printf '%b\n' "$2" >"tree/$1"
    ! "$check" tree 2>complaints || fail "$1 was accepted"
    expect_contains "$(<complaints)" "$3"
}

test_the_source_is_layered() {
    "$check"
}

test_an_include_from_a_higher_top_folder_is_caught() {
    catches data/a.c '/* A job. */\n#include "run/run.h"' 'data/a.c:2: data/ includes run/run.h'
}

test_an_include_from_higher_inside_a_top_folder_is_caught() {
    catches lang/value/a.c '/* A job. */\n#include "lang/machine/code.h"' 'lang/value/ includes'
}

test_a_folder_needs_a_place_in_the_order() {
    catches lang/new/a.c '/* A job. */' 'lang/new/ is not in the list'
}

test_low_folders_do_not_print() {
    catches run/a.c '/* A job. */\n    printf("x");' 'prints'
    catches study/verify/a.c '/* A job. */\n    fputs("x", stderr);' 'prints'
    catches load/a.c '/* A job. */\n    getc(stdin);' 'reads the terminal'
}

test_a_file_says_its_job() {
    catches base/a.h '#include <stddef.h>' 'does not open by saying its job'
}

run_tests
