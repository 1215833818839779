#!/usr/bin/env bash
# Scores beside the error: guessing, the balanced error and the AUC; and predicting test rows.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

# The test rows are x = 1…10, of which 2, 9 and 10 are positive. The others teach "x > 7.5".
load='load rows.csv shuffle=no public=10 test=10'
rows() {
    awk 'BEGIN { print "x,sick"
        for (i = 0; i < 70; i++) {
            x = i % 10 + 1
            print x "," ((i < 60 ? x > 7 : x == 2 || x > 8) ? "yes" : "no")
        } }' >rows.csv
}

# It finds 2 of 3 positives and 6 of 7 negatives. Of the 21 pairs, 1 + 7 + 7 are in order.
test_fields_and_evaluate_agree_with_counting() {
    rows
    runs "$load; learn baseline; e = evaluate
        assert max(abs([run.majority, e.majority] - 0.3)) < 1e-12
        assert max(abs([run.balanced, e.balanced] - (1/3 + 1/7) / 2)) < 1e-12
        assert max(abs([run.auc, e.auc] - 15/21)) < 1e-12
        t = sweep baseline measure=majority,balanced,auc trials=2
        assert max(abs([t.majority, t.balanced, t.auc] - [e.majority, e.balanced, e.auc])) < 1e-12"
    expect_lacks "$out" 'than guessing'
}

test_the_roc_curve_has_its_corners_and_a_diagonal() {
    rows
    runs "$load; learn baseline; r = run.roc; plot r to=roc.gp; plot run y=auc,balanced,majority to=auc.gp
        assert max(abs(r.fpr - [0, 0, 6, 6, 7] / 7)) < 1e-12
        assert max(abs(r.tpr - [0, 2, 2, 3, 3] / 3)) < 1e-12"
    expect_contains "$(<roc.gp)" guessing
    grep -q '^[0-9]* 0\.71428' auc.gp || fail "$(<auc.gp)"
    refuses 'generate linear d=2 n=50; learn baseline; plot run.roc' 'test rows of both classes'
}

test_regression_has_a_majority_and_no_auc() {
    runs 'seed 1; generate linear d=2 n=50 test=40; learn baseline
        assert abs(run.majority - mean((data.test_y - mean(data.test_y))^2)) < 1e-12'
    refuses 'generate linear d=2 n=50; learn baseline; print run.auc' "has no 'auc'"
}

test_a_summary_says_when_guessing_would_do_as_well() {
    rows
    sed -i.old '62,$s/,.*/,no/; 62s/no/yes/' rows.csv
    runs "$load; learn baseline"
    expect_contains "$(xargs <<<"$out")" \
        '0.1, so this run is worse than guessing; it found 0 of 1 positive'
    sed '63,68s/no/yes/; 69,70s/no/yes/' rows.csv >most.csv
    runs "${load/rows/most}; learn baseline"
    expect_contains "$(xargs <<<"$out")" 'it found 0 of 1 negative'
}

test_plots_of_loaded_data_draw_the_error_of_guessing() {
    rows
    runs "$load; learn baseline; plot run to=run.gp"
    expect_contains "$(<run.gp)" guessing
    grep -qE '^0 0\.(3|29999)' run.gp || fail "$(<run.gp)"
    runs 'generate sphere d=2 n=100 test=100; learn baseline; plot run to=run.gp'
    expect_lacks "$(<run.gp)" guessing
}

test_plots_of_sweeps_draw_it_for_each_data_set() {
    rows
    runs "mine = $load; t = sweep baseline,moment on=mine,wdbc eps=1,2 trials=2
        plot t x=eps panel=dataset to=panels.gp; plot t x=eps y=sd panel=dataset to=sd.gp
        one = filter t (dataset == \"wdbc\"); plot one x=eps to=one.gp"
    grep -qE '^2 0\.(3|29999[0-9]*)( |$)' panels.gp || fail "$(<panels.gp)"
    grep -q '^2 0\.37258' panels.gp one.gp || fail 'wdbc has 212 of 569 in its smaller class'
    expect_contains "$(<one.gp)" guessing
    expect_lacks "$(<sd.gp)" guessing
}

test_predict_labels_the_test_part() {
    rows
    runs "$load; learn baseline; predict to=own.csv; save run m.json
        back = restore m.json; predict back data to=back.csv"
    expect_equal "$(cut -d, -f1,3,4 own.csv | sed -n '1,3p;9p' | xargs)" \
        'prediction,truth,row no,no,61 no,yes,62 yes,no,68'
    cmp own.csv back.csv
    prints 'generate sphere d=2 n=50 test=7; learn baseline; p = predict run data
        print p.rows, max(abs(p.truth - data.test_y))' '7 0'
    refuses "$load; learn baseline; predict sep=tab" 'none is named'
    refuses 'load rows.csv test=0; learn baseline; predict' 'no test rows'
}

test_a_word_that_names_a_file_and_a_data_set_is_the_file() {
    prints 'wdbc = load wdbc test=9; learn baseline
        all = predict run wdbc; part = predict run (wdbc); print all.rows, part.rows' '569 9'
    expect_contains "$err" 'write (wdbc)'
}

run_tests
