#!/usr/bin/env bash
# The bundled data sets, and files as their publishers saved them, found in $NLDP_REAL_FILES.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

# counts ARGUMENTS ROWS POSITIVES
counts() {
    prints "load $1; print data.rows, data.positives" "$2 $3"
}

enter_real_files() {
    [[ -n ${NLDP_REAL_FILES-} ]] || skip "NLDP_REAL_FILES is not set"
    cd "$NLDP_REAL_FILES" || fail "there is no folder $NLDP_REAL_FILES"
}

test_bundled_data_sets_load_by_name() {
    counts adult 32561 7841
    counts shuttle 58000 45586
    counts wdbc 569 212
}

test_delimited_files_have_their_published_counts() {
    enter_real_files
    counts 'adult.data test=adult.test' 48842 11687
    expect_contains "$err" "has 99999 in 159 rows"
    expect_equal "$(count_lines <<<"$err")" 1
    counts Skin_NonSkin.txt 245057 194198
    counts HTRU_2.csv 17898 1639
    counts bank.csv 4521 521
    counts 'agaricus-lepiota.data label=1' 8124 3916
    counts 'winequality-red.csv above=5' 1599 855
    counts 'occupancy-datatraining.txt test=occupancy-datatest2.txt' 17895 3778
    counts 'penguins.csv label=sex' 333 168
}

test_libsvm_and_arff_files_have_their_published_counts() {
    enter_real_files
    counts 'a9a test=a9a.t' 48842 11687
    counts heart_scale 270 120
    counts credit-g.arff 1000 700
    counts vote.arff 435 168
}

run_tests
