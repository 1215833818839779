#!/usr/bin/env bash
# Features that have their own tests elsewhere, used together.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

# The labels are the sign of the first feature, and a share `wrong` of them is turned over.
law='function side(x); return sign(x[1]); end
generator noisy(d=2, wrong=0)
    w = zeros(d); w[1] = 1
    x = uniform(-1, 1, d)
    return x, side(x) * (1 - 2 * bernoulli(wrong))
end
seed 3; generate noisy n=200 public=20 test=400'

halves='learner halves()
    a = fit(moment, n / 4)
    return fit(stwn, 0, w=a + fit(moment, 3 * n / 4))
end
generate mixture d=2 n=2000 public=20 test=50'

# people FILE UNIT: writes rows whose label says that the weight is over 80 and the town is not A|B.
people() {
    awk -v unit="$2" 'BEGIN {
        print "<b>weight</b>,sales $ 2019,town `x`,label"
        for (i = 0; i < 300; i++) {
            weight = (i % 2 ? 60 : 100) + i % 11
            town = i % 3 == 0 ? "A|B" : "</pre>"
            print weight unit ",$" i % 7 "," town "," (weight > 80 && town != "A|B" ? "yes" : "no")
        }
    }' >"$1"
}

tree='load people.csv; learn cover class=tree depth=2 eps=50'

# replays COMMANDS STATE: the session that COMMANDS save gives the same output of STATE.
replays() {
    nldp -q -e "$1; save session saved.nldp; print '--'; $2"
    expect_status 0
    local before=${out##*--$'\n'}
    nldp -q -e "source saved.nldp; print '--'; $2"
    expect_status 0
    expect_equal "${out##*--$'\n'}" "$before"
}

test_a_scripted_generator_has_knobs_in_explore() {
    runs "$law; explore baseline wrong=1 still=yes"
    expect_contains "$out" 'wrong=1'
    # Every label is turned over, so the learner finds the opposite of w, and still fits the labels.
    expect_contains "$out" 'baseline: error 0'
    refuses "$law; function side(x); return 1; end; explore moment" 'has changed since'
}

test_shards_of_a_scripted_generator_merge_only_with_their_own() {
    local sweep='t = sweep moment wrong=0,0.3 trials=2'
    runs "$law; $sweep; save t whole.csv"
    runs "$law; $sweep shard=1/2; save t 1.csv"
    runs "function unused(x); return x; end; $law; $sweep shard=2/2; save t 2.csv"
    runs 't = merge 1.csv 2.csv; save t merged.csv'
    cmp whole.csv merged.csv
    runs "${law/return sign/return -sign}; $sweep shard=2/2; save t other.csv"
    refuses 'merge 1.csv other.csv' 'another text of your generator'
}

test_verify_measures_a_scripted_generator() {
    local verify='verify lemma13 on=noisy n=60 k=3 trials=2'
    runs "$law; $verify"
    expect_contains "$out" "  met      the true halfspace"
    runs "$law; $verify wrong=0.3"
    expect_contains "$out" "not met  the true halfspace"
}

test_a_session_replays_a_generator_that_was_changed_later() {
    replays "$law; learn moment; function side(x); return -sign(x[1]); end
             later = generate noisy like=data; t = sweep moment data trials=2" \
        'print run.w, t.error, data.positives, later.positives'
}

test_a_restored_tree_predicts_in_the_units_of_its_file() {
    people people.csv ' kg'
    people bare.csv ''
    people pounds.csv ' lb'
    runs "$tree; save run tree.json"
    expect_contains "$out" '<b>weight</b> >'
    prints 'restore tree.json; p = predict run bare.csv; t = read bare.csv
            print mean(p.prediction == t.label), run.eps' '1 50'
    refuses 'restore tree.json; predict run pounds.csv' 'should hold numbers in kg'
}

test_a_restored_class_of_your_own_scales_another_file_alike() {
    people people.csv ' kg'
    people all.csv ''
    grep -v '^[67]' all.csv >heavy.csv
    runs 'load people.csv; function over(x, p); return x[1] > p[1]; end
          learn cover class=over params=seq(-1, 1, 0.25) eps=50; save run rule.json'
    prints 'restore rule.json; p = predict run heavy.csv; print mean(p.prediction == "yes")' 1
}

test_a_tree_is_attacked_within_the_bound_of_its_eps() {
    people people.csv ' kg'
    runs "${tree/50/1}; t = attack member; assert abs(t.bound - exp(1) / (1 + exp(1))) < 1e-9
          b = budget; assert b.eps[len(b)] == 1"
    refuses "$tree; attack reconstruct" "try 'attack member'"
}

test_a_tree_is_refused_as_a_part_before_anybody_is_charged() {
    people people.csv ' kg'
    runs 'load people.csv; learner whole(); return fit(cover, n, class=tree); end
          try; learn whole; else; print failure; end; budget'
    expect_contains "$out" 'its kind is tree'
    expect_contains "$out" 'Nothing has been released yet'
}

test_a_tree_in_a_handout_keeps_odd_names_as_text() {
    command -v gnuplot >/dev/null || skip 'gnuplot is not installed'
    people people.csv ' kg'
    echo "$tree; plot run" >lesson.nldp
    "$NLDP" --report lesson.html lesson.nldp
    expect_contains "$(sed '/<svg/,$d' lesson.html)" '&lt;b&gt;weight&lt;/b&gt; &gt;'
    expect_contains "$(sed -n '/<svg/,$p' lesson.html)" '&lt;b>weight'
    expect_lacks "$(<lesson.html)" '<b>weight'
}

test_collect_reads_the_replies_to_a_quiz() {
    mkdir sheets
    local quiz='g = quiz "How much?" range=0,1'
    runs "practice coin; $quiz typed='25%'; reveal g 0.3; save session sheets/a.nldp"
    echo "$quiz" >sheets/b.nldp
    echo "$quiz typed=7" >sheets/c.nldp
    runs 't = collect sheets answers=g; assert t.g[1] == 0.25 and sum(missing(t.g)) == 2
          print t.notes'
    expect_contains "$out" 'cannot run lessons or exercises'
    expect_contains "$out" 'the answer lies between 0 and 1'
}

test_parts_under_a_shuffler_get_the_noise_of_the_smallest_crowd() {
    runs "$halves; learn moment n=500 eps=0.5 trust=shuffle"
    local alone=${out##*privacy}
    expect_contains "$alone" 'ε=0.5 δ=1e-06 shuffle, ε₀='
    runs "$halves; learn halves eps=0.5 trust=shuffle"
    expect_equal "${out##*privacy}" "$alone"
}

test_going_back_through_parts_changes_neither_the_model_nor_the_budget() {
    local options='halves eps=0.5 trust=shuffle seed=5'
    runs "$halves; whole = learn $options; budget reset; budget limit=0.7
          start $options; step 60; back 30; continue; back 220; continue
          assert sum(run.w != whole.w) == 0
          b = budget; assert b.eps[len(b)] == 0.5
          try; learn halves eps=0.3; else; print failure; end
          b = budget; assert b.eps[len(b)] == 0.5"
    expect_contains "$out" "past the budget's limit of 0.7"
}

test_a_workbook_shares_a_budget_and_replays() {
    cp "$NLDP_SOURCE/tests/fixtures/binary/openpyxl.xlsx" book.xlsx
    replays 'load book.xlsx public=15; budget limit=1.5; learn moment eps=1
             load ./book.xlsx public=15; try; learn moment eps=1; else; refused = 1; end' \
        'b = budget; print run.w, refused, b.eps'
}

test_no_way_of_reading_a_binary_file_gives_it_a_new_budget() {
    cp "$NLDP_SOURCE"/tests/fixtures/binary/* .
    local file options
    while read -r file options; do
        nldp -q -e "load $file public=15; learn moment eps=1; load $file public=15 $options
                    b = budget; print b.eps[1]"
        [[ $err != *'built without ReadStat'* ]] || continue
        expect_equal "$file $options $out" "$file $options 1"
    done <<'END'
openpyxl.xlsx sheet=Members
openpyxl.xlsx decimal=comma
members.dta missing=3
members.dta numbers=region
members.sav missing=3
END
}

run_tests
