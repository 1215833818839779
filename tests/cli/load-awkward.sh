#!/usr/bin/env bash
# Files that are easy to misread are read rightly, or draw a message that names the cure.
# shellcheck source=../tap.bash disable=SC2016 # awk's programs are in single quotes
source "$NLDP_SOURCE/tests/tap.bash"

# take NAME...: copies made-up files, each standing for a kind that users have, into the folder.
take() {
    local name
    for name; do
        cp "$NLDP_SOURCE/tests/fixtures/awkward/$name" .
    done
}

# errs ARGUMENTS LOW HIGH: without privacy, the mean error over fresh splits is within these.
errs() {
    runs "seed 1; load $1; t = sweep baseline trials=20; assert t.error[1] >= $2 and t.error[1] <= $3"
}

test_a_comment_that_could_be_a_row_draws_a_warning() {
    printf 'street,size\nHigh St,1\n# checked\n# 12 Low St,2\nMain St,3\n' >streets.csv
    prints 't = read streets.csv; print t.rows' 2
    expect_contains "$err" "streets.csv:4: this line begins with '#'"
    sed 's/^# 12 Low St/"&"/' streets.csv >quoted.csv
    prints 't = read quoted.csv; print t.street[2]' "# 12 Low St"
    expect_equal "$err" ""
}

test_a_column_that_numbers_the_rows_cannot_give_the_label_away() {
    take row-id.csv
    errs row-id.csv 0.4 0.65
    expect_equal "$err" ""
    tail -n +2 row-id.csv >bare.csv
    errs bare.csv 0.4 0.65
    runs 'load row-id.csv tidy=no'
    expect_contains "$err" "column 'Id' seems to number the rows"
    expect_contains "$err" "drop=Id"
    # Numbers that are far apart and never repeat are an identifier only under such a name.
    awk -F, -v OFS=, 'NR == 1 { $1 = "paid" } NR > 1 { $1 = $1 * 7919 % 100003 } 1' row-id.csv >f
    prints 'load f; print data.names[1]' 'z(paid)'
    expect_equal "$err" ""
}

test_a_leading_zero_far_down_draws_a_warning() {
    awk 'BEGIN { print "zip,y"; for (i = 0; i < 3000; i++) print (i < 2500 ? 9 : 0) i % 7 "," i % 2 }' >f
    runs 'load f'
    expect_contains "$err" "f:2502: '01' looks like a code"
    expect_contains "$err" "text=zip reads it as categories"
}

test_dates_and_names_that_become_features_are_announced() {
    take dates.csv
    runs 'seed 1; load dates.csv public=60 keep=day,noise'
    expect_contains "$err" "column 'day' has 104 dates"
    expect_contains "$err" "drop=day"
    sed 's/2021-0/Ann /; s/-/ Lee/' dates.csv >names.csv
    runs 'seed 1; load names.csv public=60'
    expect_contains "$err" "column 'day' has 104 values"
}

test_columns_of_overflow_are_neither_label_nor_enough_to_learn_from() {
    take overflow-columns.csv
    refuses 'load overflow-columns.csv label=kind public=150' "no column gives a feature"
    awk -F, 'NR == 1 { print "x,kind,,," } NR > 1 { print NR % 7, $1, $3, $4, $5 }' OFS=, \
        overflow-columns.csv >f
    runs 'load f'
    expect_contains "$out" "label     kind"
    expect_contains "$err" "from column 3 on, the columns are unnamed and nearly empty"
}

test_a_guessed_label_is_called_a_guess() {
    take label-in-middle.csv label-first.csv
    runs 'load label-in-middle.csv'
    expect_contains "$out" "guessed"
    expect_contains "$out" "label="
    expect_contains "$out" "defaulted"
    runs 'load label-in-middle.csv label=has_car'
    expect_lacks "$out" "guessed"
    refuses 'load label-first.csv' "the first column, column1, has 10 values: try label=1"
    expect_lacks "$err" "column2"
}

test_labels_in_single_quotes_are_numbers() {
    take single-quoted-labels.csv
    runs 'load single-quoted-labels.csv'
    expect_contains "$out" "'1' (+1, 47 rows) against '-1'"
    sed "s/^[^,]*/'&'/" single-quoted-labels.csv >f
    runs 'load f'
    expect_contains "$err" "quote=single"
    prints 't = read f quote=single; print t.column1[1] * 2, t.column3[1] * 2' '-2.44 -2'
    prints "append t a=\"-x'\"; append t a=\"'-x'\"; save t t.csv; u = read t.csv; print u.a" "-x' '-x'"
}

test_a_quoting_that_is_given_is_obeyed() {
    take stray-quotes.tsv leading-quote.tsv backslash-quote.csv
    prints 't = read stray-quotes.tsv quote=double; print t.rows' 160
    expect_equal "$err" ""
    prints 't = read stray-quotes.tsv quote=none; print t.rows, t.part[21]' '200 "wide'
    refuses 'load leading-quote.tsv quote=double' "quote=none"
    prints 't = read leading-quote.tsv quote=none; print t.rows, t.part[21]' '200 "Long" bolt'
    refuses 'load backslash-quote.csv quote=double' "quote=backslash"
    prints 't = read backslash-quote.csv quote=backslash; print t.rows, t.part[21]' \
        '200 the "long", thin one'
    printf '%s\n' a,b '"c:\\",1' '"d:\e",2' >f
    prints 't = read f quote=backslash; print t.a' 'c:\ d:\e'
}

test_missing_lists_the_words_that_mean_missing() {
    take na-class.csv
    runs 'load na-class.csv'
    expect_contains "$out" "missing="
    prints 'load na-class.csv missing="" positive=NA; print data.rows, data.positives' '200 92'
    printf 'a,b,y\n-999.0,NA,1\n2,x,0\n3,void,1\n' >f
    prints 't = read f missing=-999,void; save t t.csv' ''
    expect_equal "$(<t.csv)" $'a,b,y\n,"NA",1\n2,x,0\n3,,1'
}

test_a_saved_model_remembers_the_words_for_missing() {
    take na-class.csv
    runs 'seed 1; load na-class.csv missing="?" positive=NA; learn baseline; save run m.json'
    prints 'm = restore m.json; t = evaluate m na-class.csv; print t.tp + t.fn' 92
}

test_strings_in_json_mean_what_they_would_in_csv() {
    take numbers-as-strings.json
    sed '5s/"weight": "[^"]*"/"weight": "N\/A"/; 6s/"smoker": "[a-z]*"/"smoker": "?"/' \
        numbers-as-strings.json >f.json
    { echo smoker,dose,weight,cured && awk -F'"' -v OFS=, 'NF > 1 { print $4, $8, $12, $16 }' f.json; } >f.csv
    prints 'load f.json seed=1; save data a.csv; print data.missing; load f.csv seed=1; save data b.csv' 2
    cmp a.csv b.csv
    errs numbers-as-strings.json 0.05 0.2
    prints 't = read f.json; print t.weight[4]' 'N/A'
}

test_json_as_python_writes_it_loads() {
    take python-nan.json first-row-lacks-key.json
    prints 'load python-nan.json; print data.rows, data.missing' '200 1'
    echo '[{"a": -Infinity, "b": "NaN \" NaN"}, {"a": Infinity, "b": "Infinity"}]' >f
    prints 't = read f; print t.a, t.b' '-inf inf NaN " NaN Infinity'
    runs 'load first-row-lacks-key.json'
    expect_contains "$out" "label     cured"
}

test_a_refusal_names_the_true_cause() {
    take comma-decimals.svm web-page.csv doubled-comma.arff
    refuses 'load comma-decimals.svm' "comma-decimals.svm:1: '1:-1,22' has a decimal comma"
    prints 't = read comma-decimals.svm decimal=comma; print t.rows, t.x1[1]' '200 -1.22'
    refuses 'load web-page.csv' "is a web page"
    refuses 'load doubled-comma.arff' "doubled-comma.arff:37: this row has 5 values, but 4"
    expect_contains "$err" "a field too many"
}

test_keep_and_drop_come_before_the_limit_on_features() {
    take wide-index.svm
    refuses 'load wide-index.svm' "hash=1000"
    prints 'load wide-index.svm keep=x1; print data.rows, data.d' '200 2'
    refuses 'load wide-index.svm keep=x1,2' "write x2"
    awk 'BEGIN { for (i = 1; i <= 60; i++) print i % 2, "5:" i % 7, i * 1000003 ":1",
        "18446744073709551615:" i % 2 + i / 1000 }' >f
    prints 'load f keep=x18446744073709551615,x5 test=f; learn baseline; save run m.json' ''
    echo '1 18446744073709551615:1 77:3' >new
    prints 'm = restore m.json; t = evaluate m f; u = predict m new; print t.error, u.prediction' '0 1'
    expect_equal "$err" ""
    awk 'BEGIN { for (i = 1; i <= 20; i++) print i % 2, "1:" i, "10002:" i * i }' >f
    refuses 'load f drop=x2' "past the limit"
    prints 'load f drop=x2,x3; print data.d' 3
}

test_a_far_index_that_is_dropped_does_not_count() {
    awk 'BEGIN { for (i = 1; i <= 60; i++) print i % 2, "1:" i % 7, "2:" i % 2 + i / 99, "50000:" i }' >far
    sed 's/ 50000:.*//' far >near
    prints 'a = load far drop=x50000 seed=1; b = load near seed=1
        print a.d, norm(mean(a.test) - mean(b.test)); learn baseline a; save run m.json' '3 0'
    prints 'm = restore m.json; a = predict m far; b = predict m near; print min(a.score == b.score)' 1
    expect_equal "$err" ""
    prints 'load far drop=x1,x50000 test=far; print data.d' 2
    refuses 'load far drop=x50000,1' 'write x1'
    echo '1 1:1 70000:1' >>far
    refuses 'load far drop=x50000' 'far:61: the index in this row is past the limit'
}

test_a_model_refuses_a_data_set_that_was_folded_or_cut_otherwise() {
    awk 'BEGIN { for (i = 1; i <= 60; i++) print i % 2, "1:" i % 7, "50000:" i }' >f
    refuses 'load f hash=4; learn baseline; load f hash=8; evaluate run data' "the model's hash="
    refuses 'load f keep=x1,x50000; learn baseline; load f keep=x1; predict run data' \
        "lacks the column 'x50000'"
    runs 'load f hash=4; learn baseline; load f hash=4; evaluate run data'
}

# SplitMix64's first output is e220a8397b1dcdaf from the seed 0, and 910a2dec89025cc1 from 1. Both
# are odd, and their halves leave 7 and 2 when divided by 10.
test_hash_folds_indices_into_signed_columns() {
    printf '1 0:2 1:3\n0 1:5\n' >f
    prints 't = read f hash=10; print t.h8, t.h3, t.h1' '-2 0 -3 -5 0 0'
    prints 't = read f hash=1; print t.h1' '-5 -5'
    printf 'a,y\n1,0\n2,1\n' >f.csv
    refuses 'load f.csv hash=4' "'f.csv' is not one"
}

test_a_hashed_model_predicts_from_raw_indices_in_little_memory() {
    awk 'BEGIN { for (i = 1; i <= 500; i++) { printf "%d 9000000000%d:1", i % 2, i % 2
        for (j = 1; j <= 2000; j++) printf " %d:0.01", i * 10007 + j; print "" } }' >f
    prints 'set memory=2M; seed 1; load f hash=16; learn baseline; save run m.json; print data.d' 17
    expect_contains "$(<m.json)" '"format": 3,'
    printf '1 90000000001:1\n0 90000000000:1\n' >new
    prints 'm = restore m.json; t = predict m new; print t.prediction' '1 0'
}

test_the_last_letter_of_a_file_is_kept_in_any_encoding() {
    printf 'a,b\n1,x\n2,ba' >v.csv
    prints 't = read v.csv encoding=windows-1258; print t.b[2]' ba
    printf 'a,b\n1,x\n2,\xe1\xe0' >v.csv
    prints 't = read v.csv encoding=windows-1255; print t.b[2]' 'בא'
}

test_letter_case_does_not_follow_the_locale() {
    localedef -i tr_TR -f UTF-8 ./tr_TR.UTF-8 2>/dev/null || skip "no Turkish locale can be made"
    # Whenever LOCPATH is set, glibc's newlocale leaks its own copy of that path.
    echo leak:__argz_add_sep >glibc-leaks
    export LSAN_OPTIONS=suppressions=$PWD/glibc-leaks:print_suppressions=0
    printf '@RELATION r\n@ATTRIBUTE ID NUMERIC\n@ATTRIBUTE y STRING\n@DATA\nINF,a\n2,b\n' >f
    LOCPATH=$PWD LC_ALL=tr_TR.UTF-8 prints 't = read f text=id; print t.ID' 'inf 2'
    LOCPATH=$PWD LC_ALL=tr_TR.UTF-8 runs 'apropos PRIVUNIT'
    expect_contains "$out" randomize
}

test_a_decimal_mark_that_one_cell_decides_draws_a_warning() {
    awk 'BEGIN { print "pay,y"; for (i = 1; i <= 40; i++) printf "\"%d,%03d\",%d\n", i % 9 + 1, i * 37 % 1000, i % 2 }' >f
    runs 'load f'
    expect_equal "$err" ""
    sed '8s/".*"/"4,5"/' f >slip
    runs 'load slip'
    expect_contains "$err" "slip:8: '4,5' is the one cell that makes the comma the decimal mark of column 'pay'"
    runs 'load slip decimal=comma'
    expect_equal "$err" ""
    sed '8s/^/"4,5",/; 1s/^/other,/; 2,$s/^"[^"]*",[01]$/7,&/' f >elsewhere
    runs 'load elsewhere'
    expect_contains "$err" "the decimal mark of column 'pay'"
}

run_tests
