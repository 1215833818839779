#!/usr/bin/env bash
# verify, given and claim. help.sh runs every experiment at the small size of its page's example.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"

# judges CLAIM VERDICT
judges() {
    prints "$1; print verdicts.verdict" "$2"
}

test_the_rule() {
    judges 'claim a value=1 bound=1' holds
    judges 'claim a mean=0.1,0.1,0.1 bound=0.1' holds
    judges 'claim a value=2 bound=1' fails
    judges 'claim a value=2 bound=1 hidden=yes' undecided
    judges 'claim a value=0 bound=1 hidden=yes' holds
    judges 'claim a value=0 bound=1 refutes=only; claim b value=2 bound=1 refutes=only' 'undecided fails'
    judges 'claim a value=2 low=1 high=3 bound=1' undecided
    judges 'claim a value=0 low=0 high=1.1 bound=1' undecided
    judges 'claim a value=0 bound=1 chance=yes; claim b share=0,0 bound=1; claim c value=0 bound=inf' \
        'vacuous vacuous vacuous'
    judges 'given 1 "x"; claim a value=2 bound=1; given 1 > 2 "y"; claim b value=2 bound=1' 'fails vacuous'
}

# Student's t with 2 degrees of freedom is 4.303, and no 1 in ten trials gives 1 - 0.025^(1/10).
test_intervals_are_those_of_the_textbook() {
    prints 'claim a mean=1,2,3 bound=0; claim b share=zeros(10) bound=0.3
        print round(1000 * verdicts.high), verdicts.verdict' '4484 308 undecided undecided'
}

# means CLAIMS WORDS: an experiment that makes these claims ends with a sentence that has the words.
means() {
    echo "$1" >mine.nldp
    runs 'verify file=mine.nldp'
    expect_contains "$(tr '\n' ' ' <<<"${out##*$'\n\n'}")" "$2"
}

test_a_result_ends_with_what_its_verdicts_mean() {
    means 'claim a value=0 bound=1' 'In short, the conclusion was reached at this size, which supports'
    means 'claim a value=0 bound=1; claim b value=2 bound=1' "In the part 'b', the conclusion was not reached although"
    means 'given 0 "x"; claim a value=0 bound=1' 'asks for more than this set-up needs'
    means 'given 0 "x"; claim a value=2 bound=1' 'nothing against the result'
    means 'claim a value=2 bound=1 hidden=yes' 'hidden constant'
    means 'claim a value=1 low=0 high=2 bound=1' 'too few to tell'
    means 'claim a share=0,0 bound=1' 'any outcome would meet'
    means 'claim a value=0 bound=1 refutes=only' 'nothing was found against'
    means 'given 0 "x"; claim a value=0 bound=1 refutes=only' 'nothing was found against'
    means 'claim "step: a" value=2 bound=1; claim b value=0 bound=1' 'does not prove it; the proof has a step that fails.'
}

test_a_claim_that_cannot_be_judged_is_refused() {
    refuses 'claim a value=1' 'needs bound='
    refuses 'claim a value=1 mean=1,2 bound=1' 'one of mean='
    refuses 'claim a mean=1 bound=1' 'two trials'
    refuses 'claim a share=0,0.5 bound=1' '1s and 0s'
    refuses 'claim a value=5 high=4 bound=1' 'between low= and high='
    refuses 'claim a mean=1,2 low=0 bound=1' 'go with value='
    refuses 'claim a mean=([0, 1] / [0, 1]) bound=1' 'mean'
    refuses 'given 1' 'a condition and its wording'
    refuses 'verdicts = 3; claim a value=1 bound=1' 'delete it'
}

test_the_set_up_changes_the_verdict() {
    prints 'verify lemma31; print table.verdict; verify lemma31 n=4000 samples=100; print table.verdict' \
        $'vacuous\nholds'
    prints 'seed 1; for s in 0.01, 1; verify lemma13 stretch=s n=200 trials=8; print table.verdict[4]; end' \
        $'fails\nundecided'
    prints 'seed 1; verify def23 flaw=halfnoise trials=2000; print table.verdict' 'fails fails fails'
}

# The binomial tail was summed in whole numbers, and the loss is close to E e^-(101 + z) = e^-100.5.
test_exact_parts_match_independent_values() {
    runs 'verify lemma13 n=200 trials=2
        assert abs(table.measured[1] / 9.205978405e-04 - 1) < 1e-6 and table.measured[3] == 15 / 64
        verify lemma35; assert abs(log(table.measured) + 100.5) < 1e-6'
}

# With many values the chance is e^(εn/4)/2^b, and at length L the loss is e^(L²/2 - L·mu).
test_a_bound_that_rounds_to_zero_is_still_compared() {
    runs 'verify littlestone bits=2000; assert abs(log(table.measured) + 15) < 1e-9 and table.bound == 1
        verify littlestone; assert abs(log(table.measured) - 5 + 64 * log(2)) < 1e-9
        verify littlestone bits=0; assert table.measured == 1
        verify lemma35 mu=3000 length=0.25
        assert abs(log(table.measured) - (1 / 32 - 750 + 1000 / sqrt(pi / 2))) < 1e-6
        assert contains(table.reason, "Nor is the conclusion reached")'
}

# Without privacy, 2,000 labels leave an error above 0.01 with chance e^-40. They leave one above
# 1/(100n) with chance 0.98, and a private vote always has some.
test_a_learner_without_privacy_can_refute_and_never_confirm() {
    prints 'seed 1; verify theorem11 n=2000 m=1k alpha=0.01; print table.measured[1], table.verdict' \
        '0 undecided fails vacuous'
    prints 'seed 1; verify theorem11 n=2000 m=1k trials=4; print table.verdict' 'fails fails vacuous'
    prints 'seed 1; verify def23 trials=2000; print table.verdict' 'undecided undecided undecided'
}

test_too_low_a_degree_is_outside_the_lemma() {
    prints 'for p in 1, 3; verify lemma34 degree=p n=50 trials=2; print table.measured[1] > 0.99, table.verdict[1]; end' \
        $'1 vacuous\n0 holds'
}

# On the disc of radius 2, K = π/2, and 66K² = 162.85.
test_the_distance_of_the_clusters_follows_from_the_noise() {
    runs 'verify lemma32 d=2 n=50 trials=2; assert abs(table.bound * 144 * 4 * pi - 1) < 1e-12'
    expect_contains "$out" 'mu is at least 162.8'
}

test_a_result_states_its_claim_and_hypotheses_and_leaves_a_table() {
    LC_ALL=C.UTF-8 runs 'verify lemma35 mu=3; save table t.csv; plot'
    expect_contains "$out" '≥ 64K²'
    expect_contains "$out" 'Set-up: mu=3 length=1'
    expect_contains "$out" 'not met  mu is at least 100.5'
    expect_contains "$out" 'met      w has length 1'
    expect_contains "$out" 'reached all the same'
    expect_equal "$(head -n 1 t.csv)" result,part,measured,low,high,bound,verdict,reason
}

test_a_list_gives_the_figures_of_each_value_alone() {
    prints 'a = verify lemma31 n=50,4000 samples=60 seed=3; b = verify lemma31 n=50 samples=60 seed=3
        print a.n, a.verdict[1], a.measured[1] == b.measured' '50 4000 vacuous 1'
    printf '%s\n' 'default x = 1 # a number' 'default how = "plain" # a word' \
        'claim "step: fixed" value=0 bound=1' 'claim turns value=(x + (how == "more")) bound=2' >mine.nldp
    prints 'verify file=mine.nldp x=2,3 how=plain,more; filter table (part == "turns"); print table.x, table.how, table.verdict' \
        '2 2 3 3 plain more plain more holds fails fails fails'
    runs 'verify file=mine.nldp x=1,2,3; plot'
    expect_contains "$out" 'mine: turns'
    expect_contains "$out" '    x=3 '
    refuses 'verify file=mine.nldp x=1,-1' 'x must be'
    refuses 'verify file=mine.nldp x=seq(1, 201)' 'at most 200'
}

test_a_scripted_law_has_its_hypotheses_measured() {
    local law='generator heavy(nu=3)
        w = [1, 0]; x = normal(1, 2) / sqrt(mean(normal(1, nu)^2))
        return x, sign(x[1])
    end'
    runs "seed 1; $law; verify lemma13 on=heavy nu=2 n=100 trials=2; print table.verdict[4]; generate heavy n=1"
    expect_contains "$out" 'not met  the rows lie in a ball'
    expect_contains "$out" '  met      the true halfspace'
    expect_contains "$out" $'\nvacuous\n'
    refuses "$law; verify lemma13 on=heavy un=2" "no option 'un'"
    refuses "$law; verify lemma13 on=heavy d=2" 'on= replaces that law'
}

test_leaving_a_theorems_ground_is_no_counterexample() {
    local flat='verify lemma13 on=ball stretch=0.01 n=100 trials=6 seed=1'
    runs "$flat"
    expect_contains "${out//$'\n'/ }" 'provided that no rarer row breaks'
    prints "$flat flip=1e-9; print table.verdict[4]" vacuous
    runs 'verify theorem11 on=ball d=2 shift=0.001 n=200 m=1k trials=2'
    expect_contains "$out" 'not met  the public rows have the same law'
    runs 'verify lemma15 on=ball d=2 flip=0.3 where=sector n=200 trials=2'
    expect_contains "$out" 'not met  the true halfspace'
    printf '%s\n' "# 1. nldp's own: a rule" 'claim rule value=2 bound=1' >mine.nldp
    runs 'verify file=mine.nldp'
    expect_contains "${out//$'\n'/ }" 'nothing against the papers'
}

# The options reach the generator, and the script draws from it: the flipped labels show.
test_a_law_gets_its_options() {
    printf '%s\n' 'default on = "ball" # the law' 'generate "{on}" like=law n=1 public=0 test=1' \
        'claim best value=data.bayes bound=(data.d / 100)' >mine.nldp
    prints 'verify file=mine.nldp on=sphere,gaussian d=15 flip=0.1,0.2; print table.on, table.verdict' \
        'sphere sphere gaussian gaussian holds fails holds fails'
    refuses 'verify lemma31 on=ball' 'on= is for'
    refuses 'verify all on=ball' 'one result'
    refuses 'verify lemma13 on=bal' "did you mean 'ball'?"
    refuses 'verify lemma13 on=linear' 'two classes'
    refuses 'verify lemma13 shift=1' 'no option'
}

test_every_result_with_a_law_runs_on_another() {
    local small='d=2 trials=2' line
    for line in 'lemma15 on=gaussian n=200' 'lemma27 on=sphere n=200' 'lemma30 on=gaussian n=200' \
        'lemma32 on=mixture n=200' 'lemma33 on=mixture m=500' 'theorem1 on=ball n=200 m=200' \
        'theorem11 on=sphere n=200 m=1k' 'theorem21 on=mixture tails=laplace n=200 m=500'; do
        runs "verify $line $small"
        expect_contains "$out" 'not met'
    done
}

test_every_result_is_listed_and_has_a_page() {
    local script name list index
    runs 'help papers'
    index=$out
    runs verify
    list=$out
    for script in "$NLDP_SOURCE"/scripts/results/*.nldp; do
        name=$(basename "$script" .nldp)
        expect_contains "$index" "  $name"
        runs "help $name"
        expect_contains "$out" "$name: "
        if grep -q '^[a-z]' "$script"; then
            expect_contains "$list" "  $name "
            expect_contains "$out" $'\nExample\n  verify '"$name"
        else
            expect_lacks "$list" "  $name "
        fi
    done
    prints 'verify lower-bounds; print table.rows' 0
    runs 'complete "verify lemma31 sa"'
    expect_equal "$out" samples=
}

test_a_result_without_an_experiment_says_why_its_table_is_empty() {
    local note='def24 has no experiment, so its table has no rows.'
    runs 'verify def24'
    expect_contains "$out" "$note"
    nldp -q -e 'verify lemma35; verify def24; print table'
    expect_contains "$out" "$note"
    expect_lacks "$out" holds
}

test_an_experiment_is_apart_from_the_session_and_replays() {
    prints 'n = 7; verify = 1; a = verify lemma31 samples=50; save session s.nldp
        print n, verify, defined(bad), defined(verdicts); save a a.csv' '7 1 0 0'
    runs 'source s.nldp; save a b.csv'
    cmp a.csv b.csv
}

test_a_handout_has_the_verdicts_and_not_the_script() {
    nldp --report page.html -e 'verify lemma35'
    expect_contains "$(<page.html)" holds
    expect_lacks "$(<page.html)" expected_loss
}

test_mistakes_are_named() {
    refuses 'verify lema31' "did you mean 'lemma31'?"
    refuses 'verify lemma31 m=3' 'n= samples='
    refuses 'verify lemma31 n=0.5' 'whole number'
    refuses 'verify lemma30 d=0' 'lemma30.nldp:'
    refuses 't = verify' 'only lists'
    refuses 'verify file=none.nldp' "cannot read 'none.nldp'"
    refuses 'verify lemma31 file=x.nldp' 'not both'
    echo 'x = 1' >empty.nldp
    refuses 'verify file=empty.nldp' 'makes no claim'
}

test_a_students_copy_runs() {
    sed 's/^default n = 50 /default n = 4000 /; s/$/\r/' "$NLDP_SOURCE/scripts/results/lemma31.nldp" >mine.nldp
    prints 'verify file=mine.nldp; print table.result, table.verdict' 'mine holds'
}

test_a_copy_takes_its_own_options() {
    printf '%s\n' 'default size = 1 # a number' 'default kind = "a" # a word' \
        'claim "{kind}" value=size bound=2' >mine.nldp
    prints 'x = 3; verify kind=b file=mine.nldp size=x seed=1; save session s.nldp
        print table.part, table.verdict' 'b fails'
    nldp --check s.nldp
    expect_status 0
    refuses 'verify file=mine.nldp sise=2' "mine has no option 'sise'; did you mean 'size'?"
    refuses 'verify file=mine.nldp size=1 size=2' 'given twice'
    refuses 'verify file=mine.nldp size=-1' 'size'
    refuses 'verify size=1' 'no option'
}

test_a_new_result_is_one_script_and_all_runs_each() {
    mkdir -p .nldp-share/scripts/results
    cp "$NLDP" copy
    NLDP=$PWD/copy
    sed -n '/^# 70\./,/^claim/p' "$NLDP_SOURCE/docs/results.md" >.nldp-share/scripts/results/coin.nldp
    printf '# 2. Us: first\nclaim "one" value=uniform(2, 3) bound=1\n' >.nldp-share/scripts/results/z.nldp
    printf '# 3. Us: a page\n#\n# Nothing to run.\n' >.nldp-share/scripts/results/page.nldp
    printf '# 80. nldp: ours\nclaim "two" value=0 bound=1\n' >.nldp-share/scripts/results/own.nldp
    prints 'a = verify all seed=1; b = verify coin seed=1; c = verify coin n=99
        print a.result, a.verdict, a.measured[2] == b.measured, c.verdict' 'z coin own fails holds holds 1 vacuous'
    runs 'verify all; plot'
    expect_contains "$out" 'Of 2 parts: holds 1, fails 1'
    expect_contains "$out" 'over its bound'
}

run_tests
