#!/usr/bin/env bash
# Decision trees as users meet them: chosen, refused, printed, drawn, saved and restored.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

fixture=$NLDP_SOURCE/tests/release/formats-1.2/tree.json

# A sale is made in Oslo above the price 10.3, and nowhere else.
shop() {
    awk 'BEGIN { print "town,price,sold"; split("Oslo Rome Lima", towns)
        for (i = 0; i < 2100; i++) print towns[i % 3 + 1] "," 10 + i % 7 / 10 "," \
            (i % 3 == 0 && i % 7 > 3 ? "sale" : "none") }' >shop.csv
}

test_a_model_of_format_3_is_printed_and_predicts() {
    printf 'age,town\n39,Oslo\n38,Oslo\n?,Oslo\n30,?\n48.5,Rome\n49,Rome\n' >people.csv
    prints "restore '$fixture'; print run.model" 'town = Oslo?
├─ yes: age > 38?
│  ├─ yes: predict sale
│  └─ no:  predict no sale
└─ no:  town is missing?
   ├─ yes: predict no sale
   └─ no:  age > 48.5?
      ├─ yes: predict no sale
      └─ no:  predict sale'
    prints "restore '$fixture'; p = predict people.csv; print p.score" '1 -1 1 -1 1 -1'
}

test_each_learner_finds_the_tree_in_the_words_of_the_file() {
    shop
    local method
    for method in 'erm depth=3' 'ftpl class=tree eps=20' 'cover depth=2 eps=20'; do
        runs "load shop.csv positive=sale; a = learn $method; save a a.json; b = restore a.json
            e = evaluate b data; assert a.error == 0 and e.error == 0 and a.model == b.model"
        expect_contains "$out" 'town = Oslo?'
        expect_contains "$out" 'price > 10.3?'
        expect_contains "$out" 'predict sale'
    done
}

test_a_damaged_tree_is_a_clear_error() {
    local edit message
    while IFS='|' read -r edit message; do
        sed "$edit" "$fixture" >m.json
        refuses 'restore m.json' "$message"
        expect_contains "$err" 'is a damaged model'
    done <<'END'
s/"root"/"stem"/|"root"
s/"feature": 3/"feature": 5/|"feature"
s/"low": -0.5/"low": "inf"/|"low"
s/"yes": 1,/"yes": 2,/|"yes"
s/, "no": 1}/}/|"no"
s/"no": 1}/"no": {"feature": 1, "low": 0, "yes": 1, "no": -1}}/|more than 3 tests deep
END
}

test_ftpl_turns_to_trees_by_public_sizes() {
    local data='generate sphere d=3 n=2500 public=200 test=10'
    runs "$data; learn ftpl eps=2"
    expect_contains "$out" 'the tree'
    runs "$data; learn ftpl eps=1.9; learn ftpl eps=2 class=stump; learn cover eps=2; learn erm
        generate sphere d=500 n=100 public=20 test=10; learn ftpl eps=50"
    expect_lacks "$out" 'the tree'
}

test_a_class_that_is_too_large_is_refused_and_charges_nobody() {
    local method
    for method in ftpl cover erm; do
        refuses "generate sphere d=50 n=100 public=100 test=10; learn $method depth=3" \
            'too many to search'
        expect_contains "$err" 'depth=3 cuts=4 would fit'
    done
    runs 'generate sphere d=50 n=100 public=100 test=10; budget limit=1
        try; learn cover depth=3; else; learn cover depth=1; end; assert run.eps == 1'
    refuses 'generate sphere d=3 n=100 public=0; learn erm class=tree' 'from public rows'
    refuses 'generate sphere d=3 n=100; learn erm class=stump depth=2' 'no effect'
    refuses 'generate sphere d=3 n=100; learn erm depth=4' 'depth'
    refuses 'generate linear d=3 n=100; learn erm class=tree' 'real numbers'
}

test_a_plot_draws_the_tree_and_keeps_text_as_text() {
    # shellcheck disable=SC2016 # the backquotes are a category's
    sed 's/Oslo/`touch x`\\n\\"/' "$fixture" >m.json
    runs 'restore m.json; plot run to=t.txt; plot run to=t.gp'
    # shellcheck disable=SC2016
    expect_contains "$(<t.txt)" 'town = `touch x`^J"?'
    expect_equal "$(count_lines <t.txt)" 10
    expect_equal "$(grep -c boxed t.gp)" 9
    expect_lacks "$(<t.gp)" '`'
}

run_tests
