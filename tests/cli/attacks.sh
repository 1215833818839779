#!/usr/bin/env bash
# What `attack` recovers, and queries on a file's own columns.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

# Of 400 people, those in rows 1 to 300 are private under shuffle=no, and a third of them live in Oslo.
write_people() {
    awk 'BEGIN {
        print "age,town,pay,rich"
        for (i = 0; i < 400; i++)
            printf "%d,%s,%g,%s\n", 20 + i * 7 % 50, (i % 3 ? (i % 3 == 1 ? "Lima" : "Pune") : "Oslo"),
                i * 37 % 101 / 4, (i * 7 % 50 + i * 11 % 41 > 45 ? "yes" : "no")
    }' >people.csv
}

# The lines of the example have the column, the guess and the truth.
expect_exact_example() {
    local line
    for line in "$@"; do
        [[ $(awk -v name="$line" '$1 == name && NF == 3 && $2 == $3' <<<"$out") ]] ||
            fail "$line is not recovered:" "$out"
    done
}

test_baseline_gives_away_a_whole_row_in_the_files_columns() {
    write_people
    runs 'seed 1; load people.csv; learn baseline; t = attack reconstruct trials=50
          assert t.targets == 50 and t.exact == 1 and t.label == 1 and t.cosine > 0.9999'
    expect_exact_example age town pay rich
    local row
    row=$(awk '$1 ~ /^(age|town|pay|rich)$/ && NF == 3 { printf "%s%s", comma, $2; comma = "," }' <<<"$out")
    grep -qx "$row" people.csv || fail "$row is not in the file"
}

test_least_squares_gives_away_a_real_label() {
    write_people
    runs 'seed 1; load people.csv label=pay task=regress range=0,25; learn baseline n=200
          t = attack reconstruct; assert t.targets == 200 and t.exact == 1'
    expect_exact_example age town pay rich
}

# The noise in each coordinate is 2√(d + 1)/ε, against a term of length 1 in 6 coordinates.
test_a_mean_gives_away_as_much_as_its_noise_allows() {
    write_people
    runs 'seed 1; load people.csv; learn moment trust=central eps=100
          t = attack reconstruct; assert t.cosine > 0.95 and t.label == 1
          learn moment trust=central eps=0.001
          t = attack reconstruct; assert t.exact == 0 and t.label == 0.5'
}

test_generated_rows_give_a_direction_and_no_label() {
    runs 'seed 1; generate gaussian d=12 n=300 flip=0.2; learn baseline; t = attack reconstruct
          assert t.exact == 1 and t.cosine > 0.9999'
    expect_contains "$out" 'no label'
    runs 'generate sphere n=500; learn hinge; attack reconstruct'
    expect_contains "$out" 'no way to invert hinge'
}

test_the_auc_is_that_of_all_pairs_and_the_bound_that_of_eps() {
    runs 'seed 1; generate mixture d=60 n=40 mu=1 public=50 test=50; learn baseline; t = attack member
          members = data.private_y * dot(data.private, run.w)
          others = data.test_y * dot(data.test_x, run.w)
          wins = 0
          for score in members; wins = wins + mean(score > others) / 40; end
          assert abs(t.auc - wins) < 1e-12 and t.auc > 0.65 and t.bound == 1
          learn moment trust=central; t = attack member
          assert abs(t.bound - exp(1) / (1 + exp(1))) < 1e-9
          plot t
          b = budget; assert b.release[3] == "guaranteed releases alone"'
    expect_contains "$out" 'share of members found'
}

test_what_cannot_be_attacked_is_refused() {
    local data='generate threshold n=200 public=50 test=50;'
    refuses "$data start moment; attack member" 'not finished'
    refuses "$data learn ftpl; attack reconstruct" "try 'attack member'"
    refuses "$data learn stwn w=1; attack member" 'read no private rows'
    refuses "$data learn moment; attack member trials=5" 'no effect'
    refuses "$data learn moment; save run m.json; restore m.json; attack member" 'restored'
    prints 'attack = 2; print attack' 2
}

test_a_query_reads_the_files_own_columns() {
    write_people
    runs "seed 1; load people.csv shuffle=no public=50 test=50
          q = query \"town == 'Oslo'\" tau=0.5; assert abs(q.truth - 1/3) < 1e-12
          q = query \"(age - 20) / 49\" trust=central; assert abs(q.truth - 0.5) < 1e-12"
    runs "seed 1; load people.csv
          q = query \"(rich == 'yes') == (y > 0)\" trust=central; assert q.truth == 1"
    refuses 'load people.csv; query "age > mean(age)" tau=0.5' 'mean(age)'
    refuses 'load people.csv; query "aeg > 1" tau=0.5' 'may use age, town, pay, rich, x1'
}

# Laplace noise of scale b = 2/(nε) has a mean size of b, with a standard deviation of b.
test_a_curator_and_a_shuffler_ask_everyone() {
    runs 'seed 1; generate threshold n=100 public=1 test=1; set quiet=yes
          size = 0
          for i in seq(1, 400); q = query "y" trust=central eps=0.5; size = size + abs(q.answer - q.truth) / 400; end
          assert abs(size / 0.04 - 1) < 5 / sqrt(400) and q.users == 100
          b = budget; assert abs(b.eps[b.rows] - 200) < 1e-6 and b.trust[b.rows] == "central"
          generate threshold n=22793 public=1 test=1
          q = query "y" trust=shuffle; assert abs(q.answer - q.truth) < 0.005
          b = budget; assert b.eps[1] == 1 and abs(b.eps[2] - 5.602628) < 2e-6
          q = query "y"; b = budget; assert b.first[2] == 1'
    refuses 'generate threshold; query "y" trust=central tau=0.1' 'no effect'
    refuses 'generate threshold; budget limit=0.5; query "y" trust=central' 'limit'
}

test_two_questions_cannot_share_a_curators_noise() {
    nldp -s 1 -e 'generate threshold; p = query "y" trust=central seed=1; q = query "x1" trust=central seed=1
             assert abs(p.answer - p.truth - (q.answer - q.truth)) > 1e-6
             b = budget; assert b.eps[b.rows] == 2'
    expect_equal "$status" 0
}

test_new_models_are_saved_with_their_guarantees() {
    local method
    for method in sgd 'sgd trust=central' pate 'moment trust=shuffle'; do
        runs "seed 1; generate mixture d=3 n=500 public=200 test=200; a = learn $method
              save a m.json; b = restore m.json
              assert b.w == a.w and b.eps == 1 and b.delta == a.delta and b.eps0 == a.eps0"
    done
    expect_contains "$(<m.json)" '"format": 3'
}

run_tests
