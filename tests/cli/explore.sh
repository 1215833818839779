#!/usr/bin/env bash
# explore without a terminal, and the commands that it is built on.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

small='generate mixture d=2 n=500 public=500 test=1000'

write_script() {
    cat >mine.nldp <<'END'
default slope = 2    # of the line
default name = "up"
seed 7
for x in seq(1, 5)
    append t x=x y=(slope * x + normal(1, 1))
end
print "printed by the script"
save t out.csv
plot t x=x y=y title="{name} at {slope}"
END
}

test_methods_are_drawn_once_with_the_errors_that_learn_gives() {
    runs "$small; explore moment,selftrain eps=0.5 seed=4
        learn moment eps=0.5 seed=4; print \"moment: error {run.error:.3g}\", \"again\""
    local expected=${out##*$'\n'}
    expect_contains "${out%$'\n'*}" "${expected% again} "
    expect_contains "$out" 'selftrain: error'
    expect_contains "$out" '=0.5  n=500  d=2  mu=3  flip=0  public=500'
}

test_it_changes_no_variable_no_budget_and_no_later_draw() {
    local after='learn moment eps=0.1; print run.w; list; budget'
    runs "seed 3; $small; budget limit=0.2; $after"
    local plain=${out#*moment}
    runs "seed 3; $small; budget limit=0.2; set quiet=yes; explore moment eps=8; set quiet=no; $after"
    expect_equal "$(tail -n 6 <<<"${out#*moment}")" "$(tail -n 6 <<<"$plain")"
    expect_lacks "$out" kept
}

test_knobs_chooses_them_and_eps_comes_first() {
    runs "$small; explore moment knobs=mu,eps,tails"
    expect_contains "$out" $'=1  mu=3  tails=gauss\n'
}

test_an_option_goes_only_to_the_methods_that_it_applies_to() {
    runs "$small; explore baseline,hinge eps=2 degree=1"
    expect_contains "$out" 'not private'
}

test_a_scripted_method_brings_its_own_knobs() {
    runs "function pull(x, y); return y * x / norm(x); end
        learner mine(scale=3); return scale * ask(pull, n); end
        $small; explore mine"
    expect_contains "$out" 'scale=3'
    expect_contains "$out" 'mine: error'
}

test_loaded_data_has_knobs_for_the_rows_in_use() {
    runs 'load wdbc; explore moment n=100'
    expect_contains "$out" '=1  n=100  m='
    refuses 'load wdbc; explore moment n=1M' 'n must be'
}

test_a_result_shows_its_verdict() {
    runs 'explore lemma31 samples=20'
    expect_contains "$out" 'statement: vacuous.'
    runs 'explore lemma31 samples=20 n=4000'
    expect_lacks "$out" 'vacuous'
}

test_a_script_shows_its_last_plot_and_prints_and_writes_nothing() {
    write_script
    runs 'explore mine.nldp slope=5 name=steep'
    expect_contains "$out" 'steep at 5'
    expect_lacks "$out" 'printed by the script'
    [[ ! -e out.csv ]] || fail 'the script wrote its file'
}

test_source_sets_defaults_and_the_seed_and_a_saved_session_replays_them() {
    write_script
    runs 'source mine.nldp slope=5 seed=1; save session s.nldp; print t.y'
    local first=${out##*$'\n'}
    runs 'source s.nldp; print t.y'
    expect_equal "${out##*$'\n'}" "$first"
    runs 'source mine.nldp slope=5 seed=2; print t.y'
    [[ ${out##*$'\n'} != "$first" ]] || fail "the script's own seed won"
    runs 'source mine.nldp slope=5; source mine.nldp; assert slope == 2'
}

test_like_keeps_the_rows_as_far_as_the_options_allow() {
    runs "a = $small; b = generate mixture like=a n=900
        assert b.n == 900 and b.d == 2 and min(b.private[500] == a.private[500]) == 1
        c = generate mixture like=a mu=1; assert abs(norm(c.private[7] - a.private[7]) - 2) < 1e-6"
    refuses "a = $small; generate sphere like=a" "like= takes a data set from 'generate sphere'"
}

# Randomized response meets the limit e/(1 + e), and under Laplace noise of scale 2 a report keeps its
# sign with the chance 1 - exp(-1/2)/2. With 40,000 guesses, 0.0125 is five standard errors or more.
test_the_guess_is_right_as_often_as_the_closed_form_says() {
    runs 'seed 1; t = distinguish rr n=20k; limit = exp(1) / (1 + exp(1))
        assert abs(t.limit[1] - limit) < 1e-9 and abs(mean(t.right) - limit) < 0.0125
        t = distinguish laplace d=1 n=20k
        assert abs(mean(t.right) - (1 - exp(-0.5) / 2)) < 0.0125'
}

test_every_randomizer_is_drawn() {
    local name
    for name in privunit laplace gauss rr mine; do
        runs "randomizer mine(z, eps); return z + laplace(4 / eps, len(z)); end; explore $name n=50"
        expect_contains "$out" 'of guesses are right'
    done
}

test_reports_of_one_number_are_piled_up() {
    runs 'explore rr eps=10 n=200'
    expect_contains "$out" 'reports in piles'
    runs 'explore privunit n=200'
    expect_lacks "$out" 'piles'
}

test_a_handout_gets_the_picture() {
    command -v gnuplot >/dev/null || skip 'gnuplot is not installed'
    printf '%s\nexplore moment\nsay "It went on."\n' "$small" >lab.nldp
    nldp --report lab.html lab.nldp
    expect_status 0
    expect_contains "$(<lab.html)" 'moment: error'
    expect_contains "$(<lab.html)" 'svg'
    expect_contains "$(<lab.html)" 'It went on.'
}

test_mistakes_are_named() {
    refuses 'explore moment' 'explore needs a data set'
    refuses 'explore privunti' "did you mean 'privunit'"
    refuses "$small; explore moment,moment" 'moment is named twice'
    refuses "$small; explore moment esp=1" "there is no knob 'esp'"
    refuses "$small; explore moment eps=0" 'eps must be'
    refuses "$small; explore moment knobs=colour" 'the knobs are n, d'
    refuses "$small; explore privunit data" 'only methods are explored on a data set'
    refuses 'load wdbc test=0; explore moment' 'test rows, and data has none'
    refuses 'explore absent.nldp' 'absent.nldp'
    echo 'print 1' >plain.nldp
    refuses 'explore plain.nldp' 'has no knobs'
    echo 'default a = 1' >blank.nldp
    refuses 'explore blank.nldp' 'makes no plot and no claim'
    printf 'default a = 1\nprint b\n' >wrong.nldp
    refuses 'explore wrong.nldp' "wrong.nldp:2: there is no variable 'b'"
    printf 'default a = 1\nexplore self.nldp\n' >self.nldp
    refuses 'explore self.nldp' 'cannot itself explore'
}

run_tests
