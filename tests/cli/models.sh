#!/usr/bin/env bash
# Models saved, restored, evaluated and applied; and tables as they are written.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

fixture=$NLDP_SOURCE/tests/fixtures/model-format-1.json

people() {
    printf 'town,AGE,bought\nRome,48,yes\nOslo,40,yes\n,?,no\nLima,32,no\nRome,44,\n' >people.csv
}

# The scores, by hand: (age - 40)/8 - 2[Oslo] + 0.5[Rome] + 4[missing] - 0.5.
test_a_model_of_format_1_predicts_these_exact_scores() {
    people
    prints "restore '$fixture'; predict people.csv to=out.csv; print run.eps" 2
    expect_equal "$(<out.csv)" $'prediction,score\nyes,1\nno,-2.5\nyes,3.5\nno,-1.5\nyes,0.5'
    printf 'p7,48,Rome\n' >bare.csv
    prints "restore '$fixture'; p = predict bare.csv; print p.prediction, p.score" 'yes 1'
}

test_every_kind_of_model_is_saved_in_the_newest_format() {
    local union=$NLDP_SOURCE/tests/fixtures/model-format-2-union.json
    printf '%s\n' x1 -9 0.25 0.375 0.75 0.875 2 >x.csv
    prints "restore '$union'; p = predict x.csv; print p.prediction; print p.score" \
        $'1 1 -1 1 1 -1\n9.25 0 -0.125 0.25 0.125 -1'
    runs 'generate union pieces=5 n=2000; a = learn erm pieces=5; save a a.json; restore a.json
        e = evaluate run data; assert e.error == a.error and a.error < 0.02 and a.vc == 10
        learn erm; save run b.json'
    expect_contains "$(<a.json)" '"format": 3'
    expect_contains "$(<b.json)" '"format": 3'
    fixture=$union damaged 's/0.25/0.75/' '"ends"'
    fixture=$union damaged 's/0.25, //' '"ends"'
}

test_evaluate_counts_the_labelled_rows() {
    people
    printf 'Rome,56,yes\n' >>people.csv
    prints "restore '$fixture'; e = evaluate people.csv
        print e.error, e.tp, e.fp, e.fn, e.tn, e.majority, round(1e4 * e.low), round(1e4 * e.high)" \
        '0.4 2 1 1 1 0.4 527 8534' # Clopper-Pearson for 2 of 5
    expect_contains "$err" "1 row without a label left out"
}

test_predict_warns_where_its_rows_leave_the_lines_of_the_file() {
    printf 'town,age\n"Ro\nme",48\n,\nOslo,40\n' >gap.csv
    prints "restore '$fixture'; p = predict gap.csv; print p.rows" 2
    expect_contains "$err" 'gap.csv:4: empty and comment lines get no prediction'
    printf '\ntown,age\r\n"Ro\nme",48\r\nOslo,40\r\n,\r\n' >whole.csv
    prints "restore '$fixture'; p = predict whole.csv; print p.rows" 2
    expect_equal "$err" ''
}

test_predict_warns_of_a_column_without_a_known_value() {
    awk 'BEGIN { for (i = 1; i <= 40; i++) print i % 9 "," (i % 2 ? "red,yes" : "blue,no") }' >train.csv
    awk -F, '{ print $1 "," $2 "dish" }' train.csv >other.csv
    runs 'seed 1; load train.csv public=20; learn baseline; predict train.csv'
    expect_equal "$err" ''
    runs 'seed 1; load train.csv public=20; learn baseline; predict other.csv'
    expect_contains "$err" "column 'column2' has none of the values that the model knows"
}

test_codes_stay_text_in_a_file_without_header_or_label() {
    awk 'BEGIN { for (i = 1; i <= 60; i++) print (i % 2 ? "yes,01," : "no,1,") i }' >train.csv
    printf '01,30\n1,30\n' >new.csv
    prints 'seed 1; load train.csv label=1 text=2 public=20; learn baseline
        p = predict new.csv; print p.prediction' 'yes no'
}

test_libsvm_rows_are_not_forced_on_other_columns() {
    printf '1 1:48\n' >rows.svm
    refuses "restore '$fixture'; predict rows.svm" "it lacks the column 'age'"
    awk 'BEGIN { for (i = 1; i <= 30; i++) print i, i * i, i % 2 }' >dense
    refuses 'load dense; learn baseline; predict rows.svm' 'its indices go up to 1'
}

test_one_row_gives_a_regression_no_interval() {
    runs 'generate linear n=50 test=1; learn baseline; e = evaluate; save e e.csv columns=low,high'
    expect_equal "$(<e.csv)" $'low,high\nNA,NA'
}

test_a_model_in_words_says_that_its_features_are_scaled() {
    runs 'load wdbc; learn erm class=threshold; print run.model'
    expect_contains "$out" 'where z(mean_radius) >'
}

test_predict_warns_of_an_unfinished_run() {
    runs 'load wdbc; start moment; predict wdbc'
    expect_contains "$err" 'the run is not finished'
}

test_predict_does_not_replace_its_input() {
    people
    cp people.csv before.csv
    refuses "restore '$fixture'; predict people.csv to=./people.csv" 'name another file'
    cmp people.csv before.csv
}

test_predict_advises_only_options_that_it_has() {
    printf 'town,age\nRome,old\nOslo,young\nOslo,young\n' >words.csv
    refuses "restore '$fixture'; predict words.csv" "column 'age' should hold numbers"
    expect_lacks "$err" 'text='
}

# round_trip DATA METHOD KIND
round_trip() {
    runs "seed 1; $1; a = learn $2; save a a.json; save data test.csv part=test
        b = restore a.json; save b b.json
        predict a ${4-test.csv} to=a.csv; predict b ${4-test.csv} to=b.csv
        e = evaluate b data; assert abs(e.error - a.error) < 1e-12
        assert a.eps == b.eps and a.delta == b.delta"
    expect_contains "$(<a.json)" "\"kind\": \"$3\""
    cmp a.csv b.csv
    cmp a.json b.json
}

test_every_kind_of_model_is_restored_exactly() {
    round_trip 'generate mixture d=3 n=600 test=200' 'hinge eps=2' halfspace
    round_trip 'generate threshold n=300 test=200' ftpl threshold
    round_trip 'generate interval n=300 test=200' 'erm class=interval' interval
    expect_contains "$(<a.json)" '"eps": "inf"'
    round_trip 'generate mixture d=3 n=300 test=200' 'erm class=stump' stump
    round_trip 'generate linear d=2 n=300 test=200' ftrl linear
    round_trip 'load wdbc' 'moment eps=4' halfspace wdbc
    round_trip 'load wdbc label=mean_radius task=regress range=5,30' baseline linear wdbc
}

test_votes_and_infinite_ends_are_restored() {
    printf 'x1,x2\n1,-2\n-1,5\n' >rows.csv
    local models=$NLDP_SOURCE/tests/fuzz/inputs/model
    prints "restore '$models/vote'; save run m.json; restore m.json; p = predict rows.csv; print p.prediction" '-1 1'
    prints "restore '$models/interval'; save run m.json; restore m.json; p = predict rows.csv; print p.prediction" '1 -1'
}

test_a_regression_predicts_in_the_units_of_its_file() {
    awk 'BEGIN { print "x,y"; for (i = 0; i < 400; i++) print i % 2 * 2 - 1 "," 100 + i % 2 * 20 }' >f.csv
    runs 'seed 1; load f.csv task=regress range=70,150; learn baseline; p = predict f.csv
        assert abs(p.prediction[1] - 100) < 2 and abs(p.prediction[2] - 120) < 2'
}

test_another_data_set_is_read_by_the_models_own_recipe() {
    runs 'seed 1; load wdbc; learn baseline; t = read wdbc; save t all.csv
        other = load all.csv public=5 drop=1,2,3 test=all.csv
        a = evaluate run other; b = evaluate run all.csv
        assert other.d != data.d and a.tp == b.tp and a.fp == b.fp and a.error < 0.1'
}

test_a_model_refuses_rows_that_it_cannot_read() {
    printf 'age\n3\n' >f.csv
    refuses "restore '$fixture'; predict f.csv" "f.csv: it lacks the column 'town'"
    refuses "restore '$fixture'; evaluate" "a restored run has no test rows"
    refuses "restore '$fixture'; generate sphere d=5 n=9; evaluate" "cannot read generated data"
    refuses 'generate sphere d=2 n=99; learn moment; generate sphere d=3 n=9; evaluate run data' "takes 2 features"
}

test_a_model_holds_no_seed_and_needs_a_finished_run() {
    runs 'seed 918273; load wdbc seed=918273; learn moment seed=918273; save run m.json'
    expect_lacks "$(<m.json)" seed
    expect_lacks "$(<m.json)" 918273
    refuses 'load wdbc; start moment; save run m.json' "not finished"
}

# damaged SED_SCRIPT MESSAGE
damaged() {
    sed "$1" "$fixture" >m.json
    refuses 'restore m.json' "$2"
}

test_a_damaged_or_newer_model_is_a_clear_error() {
    damaged 's/"format": 1/"format": 4/' "format 4, from a newer nldp"
    damaged '/"format"/d' "is not a saved model"
    damaged '12q' "the file is damaged"
    damaged 's/, -0.25\]/]/' 'a damaged model: "weights"'
    damaged 's/"sd": 8.0/"sd": 0/' 'in column 2, "sd"'
    damaged '/Oslo/d' "its recipe makes 4 features, but its model takes 5"
    damaged 's/"local"/"total"/' '"trust"'
    damaged 's/"use": "label"/"use": "excluded"/' "are the label"
}

awkward_table() {
    printf '%s\n' 'a_b,n' '=1+2,0.123456789' '<i>|50% & $,inf' '[x],1234567' '-3,' >in.csv
}

test_text_stays_text_in_every_format() {
    awkward_table
    runs 'read in.csv; save table t.csv; save table t.json; save table t.md; save table t.tex'
    expect_equal "$(<t.csv)" $'a_b,n\n\'=1+2,0.123456789\n"<i>|50% & $",inf\n"[x]",1234567\n-3,'
    expect_contains "$(<t.json)" '{"a_b": "<i>|50% & $", "n": "inf"},'
    expect_contains "$(<t.json)" '{"a_b": "-3", "n": null}'
    expect_contains "$(<t.md)" $'| a\\_b | n |\n|---|---:|\n| =1+2 | 0.1235 |\n| \\<i\\>\\|50% \\& \\$ | inf |'
    # shellcheck disable=SC2016 # the dollars are LaTeX's
    expect_contains "$(<t.tex)" '\textless{}i\textgreater{}\textbar{}50\% \& \$ & $\infty$ '
    expect_contains "$(<t.tex)" $'\\\\\n{[}x] & 1234567'
}

test_save_takes_columns_and_digits() {
    awkward_table
    runs 'read in.csv; save table t.tsv columns=n,a_b digits=2'
    expect_equal "$(head -n 2 t.tsv)" $'n\ta_b\n0.12\t\'=1+2'
    refuses 'read in.csv; save table t.xlsx' "end its name in .csv"
}

test_a_failed_save_leaves_the_old_file() {
    echo old >t.csv
    refuses 'read wdbc; save table t.csv columns=none' "no column 'none'"
    (
        trap '' XFSZ
        limit_files 8
        refuses 'read wdbc; save table t.csv' "t.csv"
    )
    expect_equal "$(<t.csv)" old
    expect_equal "$(ls)" t.csv
}

test_a_saved_session_replays_with_the_same_numbers() {
    nldp -q -e 'load wdbc; learn moment; print run.w; save session s.nldp'
    local first=$out
    nldp -q s.nldp
    expect_status 0
    expect_equal "$out" "$first"
}

run_tests
