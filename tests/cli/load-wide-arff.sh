#!/usr/bin/env bash
# An ARFF file with more attributes than a table may have is read with keep= or hash=.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

# wide PREFIX [reversed]: prints 60 sparse rows of 10,500 numbers, whose class the last one decides.
wide() {
    awk -v prefix="$1" -v reversed="${2:-}" 'BEGIN {
        n = 10500
        print "@relation wide"
        for (k = 1; k <= n; k++) print "@attribute " prefix (reversed ? n + 1 - k : k) " numeric"
        print "@attribute spam {no,yes}\n@data"
        for (i = 1; i <= 60; i++) {
            printf "{%d %d,%d %d%s}\n", reversed ? n - 1 : 0, i * 7 % 11, reversed ? 0 : n - 1,
                i % 2 * 10 + i % 3, i % 2 ? "," n " yes" : ""
        }
    }'
}

test_the_refusal_names_both_options() {
    wide w >wide.arff
    refuses 'load wide.arff' 'has 10,501 attributes, which is past the limit of 10,000 features; hash=1000 folds them into 1,000 features, and keep='
    refuses 'load wide.arff keep=w1,w0' "has no attribute called 'w0'"
    refuses 'load wide.arff keep=1,2' 'by name and not by number'
}

test_keep_takes_attributes_by_name() {
    wide w >wide.arff
    wide w reversed >other.arff
    prints 'load wide.arff keep=w1,W10500 public=20 seed=1; learn baseline; save run m.json
        print data.rows, data.positives, data.d' '60 30 3'
    prints 'restore m.json; e = evaluate run other.arff; print e.tp, e.tn' '30 30'
}

test_hash_goes_by_name_and_leaves_out_the_label() {
    wide w >wide.arff
    wide w reversed >other.arff
    runs 't = read wide.arff hash=16; save t a.csv; t = read other.arff hash=16; save t b.csv'
    cmp a.csv b.csv
    expect_contains "$(head -n 1 a.csv)" h15,h16,spam
    prints 'load wide.arff hash=16 public=20 seed=1; learn baseline; save run m.json; print data.d' 3
    prints 'restore m.json; e = evaluate run other.arff; print e.tp, e.tn' '30 30'
}

test_hash_folds_as_it_does_in_libsvm() {
    wide x >wide.arff
    awk 'BEGIN { for (i = 1; i <= 60; i++) print i % 2, "1:" i * 7 % 11, "10500:" i % 2 * 10 + i % 3 }' >wide.svm
    runs 't = read wide.arff hash=5; save t a.csv; t = read wide.svm hash=5; save t b.csv'
    expect_equal "$(cut -d, -f1-5 a.csv)" "$(cut -d, -f1-5 b.csv)"
}

# The FNV-1a hash of "a" is af63dc4c8601ec8c. The columns and signs were worked out in Python.
test_the_hash_of_a_name_never_changes() {
    printf '%s\n' '@attribute a numeric' '@attribute b {p,q}' '@attribute s string' '@attribute y {n,y}' \
        @data '3,q,text,y' '?,p,text,n' >small.arff
    prints 't = read small.arff hash=100; print sum(t.h92), sum(t.h57)' '-3 -1'
    echo 1,r,text,y >>small.arff
    refuses 'read small.arff hash=100' "small.arff:8: 'r' is not among the values declared for 'b'"
}

run_tests
