#!/usr/bin/env bash
# Cells and columns as people really save them give the same result as clean ones. Where they are
# ambiguous, a message names the cause, under -q too.
# shellcheck source=../tap.bash disable=SC2016 # awk's programs and sums of money are in single quotes
source "$NLDP_SOURCE/tests/tap.bash"

cells=$NLDP_SOURCE/tests/fixtures/cells
awkward=$NLDP_SOURCE/tests/fixtures/awkward

# gives 'FILE OPTIONS' FIGURES: the file loads in silence, with the figures of its clean twin.
gives() {
    prints "load $cells/$1 seed=1; learn baseline
        print data.rows, data.positives, data.d, data.missing, run.error" "$2"
    expect_equal "$err" ''
}

# column_of EXPRESSION [NAME]: writes f, whose 60 rows have that awk expression of i, a number and a label.
column_of() {
    awk -v name="${2-v}" "BEGIN { print name \",x,y\"
        for (i = 1; i <= 60; i++) print ($1) \",\" (i * 37 % 61) / 8 \",\" i % 2 }" >f
}

# features NAMES [OPTIONS]: f loads with these features, apart from the last two.
features() {
    prints "load f seed=1 public=40 test=5 ${2-}; print data.names" "${1:+$1 }z(x) constant"
}

# reads CELLS VALUES: `read` makes these numbers of a column with the cells, which | separates.
reads() {
    { echo 'v;w' && tr '|' '\n' <<<"$1" | sed 's/$/;1.5/'; } >f
    prints 't = read f; print t.v + 0' "$2"
}

test_marks_among_numbers_are_missing_whatever_their_share() {
    gives some-marks.csv '200 93 6 40 0.1'
    gives mostly-marks.csv '200 105 6 120 0.2'
    reads '1|..|:|#NULL!|#DIV/0!|--|n.a.|.z|(X)|—|2' '1 nan nan nan nan nan nan nan nan nan 2'
    awk 'BEGIN { print "v,y"; for (i = 1; i <= 1500; i++) print (i <= 1200 ? "." : i / 7) "," i % 2 }' >f
    prints 'load f seed=1; print data.names, data.missing' 'z(v) constant 1200'
}

test_a_first_row_of_marks_or_money_is_neither_header_nor_units() {
    column_of 'i / 7'
    sed '1s/.*/..,#NULL!,1/' f >bare
    prints 'load bare; print data.rows, data.missing' '61 2'
    sed '2s/.*/$(5.00),$-,../' f >first
    prints 't = read first; print t.rows, t.v[1]' '60 -5'
    expect_equal "$err" ''
}

test_a_few_words_among_measurements_are_missing_and_named() {
    column_of 'i % 3 ? i * 1.5 : i % 2 ? "refused" : "unknown"'
    features 'z(v)'
    expect_contains "$err" "'refused' and 19 more in column 'v'"
}

test_categories_that_are_partly_numbers_stay_categories() {
    column_of 'i % 3 ? i % 3 : "more"'
    features 'v=1 v=2 v=more'
    column_of 'i % 3 ? i % 3 : "3+"'
    features 'v=1 v=2 v=3+'
    column_of 'i % 2 ? "*" : ""'
    features 'v=* v=?'
}

test_a_shared_prefix_or_suffix_does_not_cost_the_column() {
    gives currency-code.csv '200 104 6 0 0.05'
    gives unit-suffix.csv '200 108 6 0 0.025'
    reads 'Rs. 5|Rs.7|-Rs 2' '5 7 -2'
    reads '5 EUR|(7 EUR)|0' '5 -7 0'
    reads '1 year|2 years|30 Years' '1 2 30'
    reads '-1.5°C|2°C|3 °C' '-1.5 2 3'
    reads '1,5 m2|2 m2|3 m2' '1.5 2 3'
    reads '$1.5/hr|$2/hr' '1.5 2'
    runs "load $cells/unit-suffix.csv"
    expect_contains "$out" 'spend in kg'
}

test_a_row_of_totals_is_known_in_any_unit() {
    local form
    for form in 'US$%g' '%g kg'; do
        FORM=$form awk 'BEGIN { print "item,cost"; row = "%s," ENVIRON["FORM"] "\n"
            for (i = 1; i <= 40; i++) printf row, "a" i, 1.5 * i; printf row, "Total", 1230 }' >f
        prints 't = read f; print t.rows, sum(t.cost)' '40 1230'
    done
}

test_names_with_digits_are_no_measurements() {
    column_of '"A1" i % 3'
    features 'v=A10 v=A11 v=A12'
    column_of '(i % 2 ? 36 : 60) " months"'
    features 'v=36 months v=60 months'
    column_of '"C" i * 17'
    features ''
}

test_a_column_that_mixes_units_is_ambiguous() {
    local cell
    for cell in 'i * 1.5 (i % 4 ? " kg" : " lb")' '(i % 4 ? "$" : "€") i * 1.5'; do
        column_of "$cell"
        features ''
        expect_contains "$err" "f:5: column 'v' mixes units"
    done
    column_of 'i * 1.5 (i % 2 ? "k" : "")'
    features ''
    expect_contains "$err" "'1.5k' is not a number"
    column_of 'i * 1.5 (i == 9 ? " lb" : " kg")'
    features 'z(v)'
    expect_contains "$err" "f:10: 1 cell of column 'v', such as '13.5 lb', counts as missing"
}

test_accounts_indian_groups_and_excel_wrappers_are_numbers() {
    gives lakh-groups.csv '200 109 6 0 0.025'
    gives accounting.csv '200 97 6 0 0.125'
    reads '$(5.00)|$ -|($1,200.50)|$ (3)|$4-' '-5 0 -1200.5 -3 -4'
    reads '₹1,23,456.50|12,34,567|1,000' '123456.5 1234567 1000'
    reads '２１|－２．５|3' '21 -2.5 3'
    reads '="5"|"=""6.5"""|7' '5 6.5 7'
    printf 'v,w\n="007",1\n="012",2\n' >f
    prints 't = read f; print t.v' '007 012'
    prints "append t a='=\"5\"'; save t t.csv; u = read t.csv; print u.a" '="5"'
}

test_later_files_are_read_by_the_unit_of_the_first() {
    runs "load $cells/unit-suffix.csv seed=1; learn baseline; save run m.json"
    printf 'age,spend,area\n30,8000 KG,East\n30,8000,east\n30,..,east\n30,,east\n' >new
    prints 'm = restore m.json; t = predict m new; s = t.score; print s[1] == s[2], s[3] == s[4], s[2] == s[3]' '1 1 0'
    expect_equal "$err" ''
    sed 's/ kg/ lb/' "$cells/unit-suffix.csv" >pounds
    refuses 'm = restore m.json; predict m pounds' "should hold numbers in kg, but has '4856.16 lb'"
    refuses "load $cells/unit-suffix.csv test=pounds" 'should hold numbers in kg'
    refuses "load $cells/unit-suffix.csv public=pounds" 'should hold numbers in kg'
}

test_letter_case_and_spacing_do_not_make_another_value() {
    gives mixed-case-values.csv '200 99 6 0 0.025'
    tr '[:upper:]' '[:lower:]' <"$cells/mixed-case-values.csv" >lower
    prints "a = load $cells/mixed-case-values.csv seed=1; b = load lower seed=1
        print norm(mean(a.test) - mean(b.test))" 0
    column_of 'i % 2 ? (i % 7 ? "Нижний Новгород" : "НИЖНИЙ  НОВГОРОД") : "Oslo"'
    features 'v=Oslo v=Нижний Новгород'
    column_of 'i % 2 ? "Up" : "up"'
    features ''
    expect_contains "$err" 'tidy=no tells them apart'
    features 'v=Up v=up' tidy=no
}

test_genotypes_differ_by_their_letter_case() {
    column_of 'i % 3 ? i % 3 == 1 ? "AA" : "Aa" : "aa"'
    features 'v=AA v=Aa v=aa'
    expect_equal "$err" ''
    runs 'load f seed=1 public=40 test=5; learn moment; save run m.json'
    printf 'v,x\nAA,1\nAa,1\naa,1\naA,1\nzz,1\n' >new
    prints 'm = restore m.json; t = predict m new; s = t.score
        print s[1] == s[2], s[2] == s[3], s[3] == s[4], s[4] == s[5]' '0 0 0 1'
}

test_a_model_spells_a_value_as_the_public_rows_do() {
    column_of 'i % 2 ? "north" : i <= 40 ? "eAsT" : "East"'
    runs 'load f shuffle=no public=20 test=0; learn moment; save run m.json'
    expect_contains "$(<m.json)" '"East"'
    expect_lacks "$(<m.json)" eAsT
}

test_a_label_that_denies_the_other_is_negative() {
    local pair
    gives negated-label.csv '200 105 6 0 0.05'
    for pair in churn/no_churn Fraud/NonFraud paid/unpaid 'Heart disease/No disease' \
        "Bought/Didn't buy" Approved/not-approved yes/no south/north 1/NA yes/NA NA/EU; do
        awk -F/ '{ print "x,y"; for (i = 1; i <= 30; i++) print i / 4 "," (i <= 10 ? $1 : $2) }' <<<"$pair" >f
        prints 'load f; print data.rows, data.positives' '30 10'
    done
}

test_na_is_a_class_where_it_is_the_only_other_value() {
    gives na-label.csv '200 107 6 0 0.15'
    sed '2s/NA$//; 3s/^43/NA/' "$cells/na-label.csv" >f
    prints 'load f seed=1; learn baseline; save run m.json; print data.rows, data.positives, data.missing' '199 106 1'
    prints 'm = restore m.json; t = evaluate m f; print t.tp + t.fn' 106
    prints "load f test=$cells/na-label.csv; print data.rows" 399
    sed '2s/NA$/AS/' "$cells/na-label.csv" >f
    prints 'load f; print data.rows' 94
    prints 'load f positive=NA; print data.rows, data.positives' '200 106'
}

test_a_column_that_numbers_the_rows_is_left_out() {
    gives row-number.csv '200 100 6 0 0.65'
    runs "load $cells/row-number.csv"
    expect_contains "$out" 'Id (numbers the rows; name it in numbers= to use it)'
    prints "load $cells/row-number.csv keep=Id,age; print data.names" 'z(Id) z(age) constant'
    column_of 'i * 7 % 60' 'Unnamed: 0.1'
    features ''
    column_of 'i == 9 ? "" : i * 7919 % 100003' user_id
    features ''
    runs 'load f seed=1; learn baseline; save run m.json'
    printf 'x\n1.5\n' >new
    prints 'm = restore m.json; t = predict m new; print t.rows' 1
}

test_a_measurement_that_rises_or_stands_alone_stays() {
    column_of 'i * i'
    features 'z(v)'
    expect_contains "$err" 'drop=v'
    awk 'BEGIN { print "x,y"; for (i = 1; i <= 60; i++) print i "," (i > 30) }' >f
    prints 'load f; print data.names' 'z(x) constant'
}

test_years_and_ages_in_order_are_no_row_numbers() {
    local name
    for name in age dose Year; do
        column_of i "$name"
        features "z($name)"
    done
    column_of '1960 + i' Jahr
    features 'z(Jahr)'
    column_of '17 + i' Alter
    features 'z(Alter)'
    expect_contains "$err" 'numbers=Alter'
    column_of '100 + i' 'Roll No'
    features ''
    awk 'BEGIN { print "v,x,y"; for (i = 1; i <= 200; i++) print 5000 + i "," i * 37 % 61 "," i % 2 }' >f
    features ''
}

test_numbers_brings_a_column_back_beside_all_the_others() {
    column_of i Id
    features 'z(Id)' numbers=Id
    expect_equal "$err" ''
    column_of '20210301 + i % 9'
    features 'z(v)' numbers=v
    expect_equal "$err" ''
    column_of 'sprintf("%05d", i * 37 % 59 * 101)'
    features 'z(v)' numbers=v
    expect_equal "$err" ''
    prints 't = read f numbers=v; print t.v[1] + 1' 3738
    column_of 'i < 5 ? 99999 : i % 7'
    features 'z(v)'
    expect_contains "$err" 'numbers=v'
    features 'z(v)' numbers=v
    expect_equal "$err" ''
    column_of '"A" i % 3'
    refuses 'load f numbers=v' "column 'v' holds text"
    refuses 'load f numbers=w' "'w'"
}

test_counts_of_days_or_seconds_are_dates_only_under_such_a_name() {
    local name
    for name in day 'Order date' DOB; do
        column_of '44270 + i % 9 / 4' "$name"
        features ''
    done
    column_of '1616580000 + i % 9 * 3600' timestamp
    features ''
    column_of '"16165800" i % 9 "0000"' created_timestamp
    features ''
    for name in salary sales_per_day sales_to_date; do
        column_of '44270 + i % 9 / 4' "$name"
        features "z($name)"
    done
    column_of 'i % 31 + 1' day
    features 'z(day)'
}

test_versions_ratios_and_ordinals_stay_categories() {
    column_of 'i % 2 ? "1.2.10" : "3.4.11"' version
    features 'version=1.2.10 version=3.4.11'
    column_of 'i % 2 ? "10.2.1" : "11.4.3"'
    features 'v=10.2.1 v=11.4.3'
    column_of 'i % 2 ? "1/2" : "3/4"'
    features 'v=1/2 v=3/4'
    local cell
    for cell in 'i % 12 + 4 "th"' '"E11." i % 10' '"v1." i % 12'; do
        column_of "$cell"
        runs 'load f seed=1 public=40 test=5; print data.names'
        expect_lacks "$out" 'z(v)'
        expect_contains "$out" 'v='
    done
}

test_stars_and_ticks_are_categories_and_not_marks() {
    column_of 'i % 2 ? "*" : "***"'
    features 'v=* v=***'
    column_of 'i % 2 ? 1 : "-"'
    features 'v=- v=1'
}

test_a_measurement_with_leading_zeros_holds_numbers() {
    column_of 'sprintf("%06d", i * 37 % 59 * 1001)' income
    features 'z(income)'
}

test_dates_are_left_out_in_every_spelling() {
    local form
    for form in 2021-03-1%d '2021-03-1%d 10:15:00' 2021-03-1%dT10:15:00Z 2%d/03/2021 3/2%d/21 2%d.3.2021 \
        '"3/2%d/2021 9:05 PM"' 2%d-Mar-21 '"March 2%dth, 2021"' '2%d. März 2021' 2%dMAR2021 2021-0%d \
        '"Wed, 2%d Mar 2021 10:15:00 GMT"' Mar-2%d 2021Q%d 2021031%d 2021年3月%d日; do
        FORM=$form column_of 'sprintf(ENVIRON["FORM"], i % 3 + 1)'
        features ''
        expect_equal "$err" ''
    done
    column_of '44270 + i % 3' OrderDate
    features ''
    column_of '"2021-03-1" i % 2'
    features 'v=2021-03-10 v=2021-03-11' text=v
    prints "load $awkward/dates.csv public=60; print data.names" 'z(noise) constant'
}

test_hours_months_and_bands_are_no_dates() {
    runs "load $cells/hours.csv public=150 test=20"
    expect_lacks "$out$err" dates
    column_of 'i % 2 ? "may" : "oct"'
    features 'v=may v=oct'
    column_of 'i % 2 ? "10-12" : "18-24"'
    features 'v=10-12 v=18-24'
}

test_codes_with_leading_zeros_are_categories() {
    prints "load $awkward/codes.csv seed=1; learn baseline; print run.error" 0
    expect_equal "$err" ''
    column_of 'i == 9 ? "05" : i % 17'
    features 'z(v)'
    expect_contains "$err" "f:10: '05' looks like a code"
}

test_a_far_value_is_named_with_the_option_that_removes_it() {
    runs "load $cells/missing-code.csv"
    expect_contains "$err" "column 'spend' has -99999 in 18 rows"
    expect_contains "$err" 'missing=-99999'
    gives 'missing-code.csv missing=-99999' '200 104 6 18 0.05'
    column_of 'i == 1 ? "NA" : i < 5 ? 99 : i < 8 ? 98 : i % 5'
    features 'z(v)'
    expect_contains "$err" 'missing=99,98,NA'
    column_of 'i < 5 ? -999 : i * 77 % 61 * 100'
    features 'z(v)'
    expect_contains "$err" 'missing=-999'
    features 'z(v)' 'missing=""'
    expect_equal "$err" ''
}

test_the_cap_in_adult_is_named_in_the_summary() {
    runs 'load adult'
    expect_contains "$out" "'capital_gain' has 99999 in 159 rows"
    expect_lacks "$out" missing=
    expect_equal "$err" ''
}

test_a_far_value_in_the_label_stops_the_load() {
    local file=$cells/missing-code-label.csv
    refuses "load $file above=55" "'level' has -999 in 33 rows"
    expect_contains "$err" 'missing=-999'
    refuses "load $file task=regress range=0,100" 'missing=-999'
    prints "load $file above=55 missing=-999; print data.rows" 167
    prints "load $file above=55 missing=\"\"; print data.rows" 200
    prints "load $file task=regress range=-1000,100; print data.rows" 200
}

test_whole_numbers_that_look_like_codes_are_named() {
    runs "load $cells/plain-codes.csv"
    expect_contains "$err" 'text=occupation_code'
    prints "load $cells/plain-codes.csv text=occupation_code public=40 seed=1; learn baseline; print run.error" 0
    sed 1s/occupation_code/job/ "$cells/plain-codes.csv" >f
    runs 'load f'
    expect_contains "$err" 'text=job'
    local cell
    for cell in '2007 + i % 3' '199 + i % 4 * 100' '250 * (i % 3 + 1)' 'i % 5'; do
        column_of "$cell"
        features 'z(v)'
        expect_equal "$err" ''
    done
}

test_a_guessed_label_with_rivals_draws_a_warning() {
    runs "load $awkward/label-in-middle.csv"
    expect_contains "$err" "'defaulted' could be the label too; say which with label="
    runs "load $awkward/label-in-middle.csv label=has_car"
    expect_equal "$err" ''
    column_of 'i % 3 ? "male" : "female"'
    sed '1s/y$/renewed/' f >g
    runs 'load g'
    expect_equal "$err" ''
}

test_a_model_of_an_earlier_release_predicts_exactly_as_it_did() {
    cp "$NLDP_SOURCE"/tests/release/cells-1.1/* .
    prints 'm = restore model.json; save m again.json; t = predict m later.csv; was = read predictions.csv
        m = restore again.json; u = predict m later.csv
        print min(t.prediction == was.prediction), max(abs(t.score - was.score)) < 1e-12, min(u.score == t.score)' '1 1 1'
}

test_a_session_of_an_earlier_release_loads_its_file_as_it_did() {
    cp "$NLDP_SOURCE"/tests/release/cells-1.1/* .
    prints 'was = read predictions.csv; source session.nldp
        print data.d, min(guesses.prediction == was.prediction), max(abs(guesses.score - was.score)) < 1e-6' '11 1 1'
    prints 'load bookings.csv public=20 test=10 seed=1 tidy=no; print data.names[1], data.d' 'z(Id) 11'
}

test_a_count_beside_constant_columns_is_all_there_is_to_learn_from() {
    awk 'BEGIN { print "a,b,c,y"; for (i = 1; i <= 40; i++) print i ",1,same," i % 2 }' >f
    prints 'load f seed=1; print data.names' 'z(a) constant'
}

test_single_letters_differ_by_their_case_unless_they_abbreviate() {
    column_of 'substr("aAbB", 1 + i % 4, 1)'
    features 'v=A v=B v=a v=b'
    expect_contains "$err" "in a column of single letters"
    column_of 'substr("YYYyNNNn", 1 + i % 8, 1)'
    features 'v=N v=Y'
    expect_equal "$err" ''
}

test_seats_have_no_units() {
    column_of 'i substr("ACDF", 1 + i % 4, 1)'
    features ''
    expect_equal "$err" ''
    column_of 'i substr("CF", 1 + i % 2, 1)'
    features ''
    expect_contains "$err" 'mixes units'
}

test_a_point_that_may_mark_thousands_draws_a_warning() {
    printf '%s\n' v,w 950,1 1.787,2 12.400,3 >f
    prints 't = read f; print t.v[2]' 1.787
    expect_contains "$err" "f:3: the point in '1.787'"
    prints 't = read f decimal=comma; print t.v' '950 1787 12400'
    printf '%s\n' 'v;w' '1.787;2' '12.400;3' >f
    runs 'read f'
    expect_contains "$err" 'may mark thousands'
    local cells
    for cells in '1.787 12.400' '100 33.333 66.667' '250 3.125' '950 1.787 12.4'; do
        tr ' ' '\n' <<<"v $cells" >f
        runs 'read f'
        expect_equal "$err" ''
    done
}

run_tests
