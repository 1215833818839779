#!/usr/bin/env bash
# listing, trace, inspect, until=, back, watch= and randomize METHOD, as a student uses them.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

export LC_ALL=C.UTF-8
data='seed 1; data = generate sphere d=3 n=500 public=300 test=200'
paper='hinge protocol=paper degree=2 eps=8'

test_a_listing_follows_the_options_and_marks_the_next_lines() {
    runs 'listing hinge protocol=paper'
    expect_contains "$out" '     7    G = (Σⱼ cⱼ C(p,j) tⱼ sⱼ) y₀x₀'
    expect_lacks "$out" '▶'
    runs 'listing hinge'
    expect_contains "$out" '† the paper sends Gaussian copies'
    runs "$data; start ftpl; step; listing"
    expect_equal "$(grep '^▶' <<<"$out" | awk '{ print $1, $2 }')" '▶ 3'
    runs 'generate linear; listing ftpl'
    expect_contains "$out" 'for real values'
    runs "$data; learn moment; save run m.json; r = restore m.json; listing r"
    expect_contains "$out" 'start at w = M'
    refuses 'listing hnge' "did you mean 'hinge'?"
    refuses 'listing' 'needs a run'
}

test_outside_utf8_every_listing_is_ascii() {
    local method
    runs 'help methods'
    for method in $(grep -oE '^  [a-z]+' <<<"$out") "$paper" 'logistic protocol=paper'; do
        LC_ALL=C runs "$data; listing $method; generate linear; listing $method"
        expect_equal "$(LC_ALL=C tr -d '\n -~' <<<"$out")" ''
    done
}

test_trace_prints_the_lines_that_ran_and_fits_the_screen() {
    runs "$data; start $paper; step 3; trace; print 'user = {run.vars.user}', run.vars.user"
    expect_contains "$out" "user = ${out##* } "
    expect_contains "$out" 't = [1, '
    expect_contains "$out" 'x_hat = ['
    expect_lacks "$out" 'send every copy'
    runs "generate mixture d=500 n=200 test=10; start $paper reveal=yes; trace 3; inspect"
    expect_contains "$out" '…] length '
    ! grep -E '^.{81}' <<<"$out" || fail 'too wide'
}

test_inspect_noise_says_what_sigma_bounds_and_what_it_does() {
    runs "$data; start $paper; step 2; inspect noise"
    expect_contains "${out//$'\n'/ }" "SIGM's bound on G at ‖w‖ = 1; a larger σ shortens every step"

    # A step is divided by β, and β - L is σ times a factor that depends only on the step's number.
    runs "$data; a = start hinge eps=1; step 2; b = start hinge eps=4; step 2
        assert a.vars.noise > b.vars.noise
        assert abs((a.vars.beta - a.vars.L) / (b.vars.beta - b.vars.L) * b.vars.noise / a.vars.noise - 1) < 1e-9"
}

test_inspect_says_who_knows_each_variable() {
    runs "$data; start $paper; step 2; inspect"
    [[ $out =~ everyone.*alpha.*'the server'.*x0.*'the user alone'.*true_x\ +withheld.*watcher.*true_G ]] ||
        fail "$out"
    runs "$data; start $paper; step 2; inspect t c"
    expect_contains "$out" '3 numbers, of length'
    refuses "$data; start $paper; inspect G" 'G has no value at step 0'
    refuses "$data; start $paper; inspect alpah" "did you mean 'alpha'?"
    refuses "$data; learn moment; save run m.json; restore m.json; inspect" 'restored'
}

test_no_route_shows_a_secret_without_reveal() {
    local use line='seed 1; generate threshold n=300 public=50'
    for use in 'step 2; inspect first' 'step 2; print run.vars.first' 'step 2; print run["vars"]["first"]' \
        'continue until="first == 1"' 'continue until="run.vars.first == 1"' \
        'continue until="true_first == 1"' 'continue until="train_loss < 1"'; do
        refuses "$line; start ftpl; $use" 'reveal=yes'
    done
    refuses "$line; learn hinge watch=true_G" 'reveal=yes'
    refuses "$line; learn hinge watch=train_loss" 'reveal=yes'
    runs "$line; learn ftpl watch=first; show run.history; assert run.history.first != run.history.first"
    expect_contains "$out" 'reveal=yes'
    runs "$line; start ftpl reveal=yes; trace 2"
    expect_contains "$out" ' first = '
    runs "$line; start ftpl; trace 4"
    expect_lacks "$out" 'first = '
}

test_reveal_forfeits_the_guarantee_and_changes_no_number() {
    prints "$data; a = learn massart seed=2; b = learn massart seed=2 reveal=yes
        print min(a.w == b.w), a.eps, b.eps" '1 1 inf'
    refuses "$data; budget limit=5; start moment reveal=yes" 'no privacy guarantee'
}

test_until_stops_at_the_first_step_that_satisfies_it() {
    prints "$data; start hinge eps=8; bound = 0.1; continue until='error < bound'; e = run.error; back
        print e < 0.1, run.error < 0.1" '1 0'
    prints "$data; start $paper; continue until='user > 490 and t[2] < 1'; print run.vars.user > 490" 1
    prints "$data; start ftpl; continue until='error < 2'; print run.steps" 4
    prints "$data; start ftpl; continue until='run.error < 2'; print run.steps" 4
    prints "$data; start hinge; continue until='norm(run.vars.G) > 0'; print run.steps" 2
    runs "$data; start moment; continue until='steps < 0'; assert run.done"
    expect_contains "$out" 'never held'
    refuses "$data; start hinge; continue until='eror < 1'" "'eror'"
    refuses "$data; start hinge; continue until='error <'" 'error'
    refuses "$data; start hinge; continue until='G > 0'" 'a list of 3'
}

test_back_costs_nothing_and_gives_the_same_numbers() {
    prints "$data; budget limit=1; learn selftrain; w = run.w; n = run.history.rows; back 300; G = run.vars.G
        step; back; print min(G == run.vars.G), defined(run.weak); back 1M; print run.steps
        continue; b = budget; print min(w == run.w), run.history.rows == n, max(b.eps)" $'1 0\n0\n1 1 1'
    prints "$data; learn moment; keep = run; back keep 2; print run.done, keep.done" '1 0'
    refuses "$data; start moment; back" 'before its first step'
    refuses "$data; learn moment; back 0" 'at least 1'
}

test_a_saved_session_replays_every_move() {
    runs "$data; start hinge; trace 2; continue until='steps > 40'; back 5; save session s.nldp; print run.w"
    local weights=${out##*$'\n'}
    nldp -q s.nldp -e 'print run.w; print run.steps'
    expect_contains "$out" "$weights"$'\n36'
}

test_watch_adds_columns_to_the_history() {
    prints "$data; start hinge watch=G,beta,angle; step 6; h = run.history; k = h.rows
        print h.G[k] == norm(run.vars.G), h.beta[k] == run.vars.beta, h.angle[k] == run.angle, h.G[1]" \
        '1 1 1 nan'
    runs "$data; learn hinge watch=G,y; plot run y=G,y"
    expect_contains "$out" 'step'
    refuses "$data; learn hinge; plot run y=G" 'watch=G'
    refuses "$data; learn hinge watch=gradient" "no variable 'gradient'"
}

test_randomize_gives_the_messages_that_the_learner_reads() {
    prints "$data; m = randomize $paper seed=4; start $paper seed=4; step 9; v = run.vars
        print m.rows, m.user[v.user] == v.user, m.x0_2[v.user] == v.x0[2], m.y0[v.user] == v.y0
        print m.x6_3[v.user] == v.xk[6][3], m.y6[v.user] == v.yk[6], defined(m.true_y0)" $'500 1 1 1\n1 1 0'
    prints "$data; m = randomize massart k=5 eps=2; b = budget; print m.rows, len(m.z3_3), max(b.eps)" '500 500 2'
    prints "$data; m = randomize margin via=sq reveal=yes; print m.coordinate[[1, 500]], defined(m.true_r1)" '1 3 1'
    prints "$data; m = randomize moment trust=shuffle; print defined(m.user), m.rows" '0 500'
    refuses "$data; randomize moment trust=central" 'curator'
    refuses "$data; randomize sgd" 'trace'
    refuses "$data; budget limit=0.5; randomize hinge" 'limit'
}

test_a_shuffled_run_names_no_user() {
    runs "$data; start hinge trust=shuffle batch=1; trace 3; inspect; assert not defined(run.vars.user)"
    ! grep -E 'user (= )?[0-9]|^  user ' <<<"$out" || fail 'a user is named'
}

test_the_training_loss_is_that_of_the_private_rows() {
    prints "$data; learn hinge radius=1 n=100; m = (data.private_y * dot(data.private, run.w))[seq(1, 100)]
        print abs(run.train_loss - mean(max(0, 1 - m))) < 1e-12
        e = evaluate part=private; print e.error == mean(sign(dot(data.private, run.w)) != data.private_y)" \
        $'1\n1'
}

test_a_move_names_its_run_when_there_are_several() {
    runs "$data; start hinge; step"
    expect_contains "$out" $'\nStep 1:'
    local move
    for move in step next trace 'step; back' 'continue until="steps > 1"'; do
        runs "$data; start hinge; keep = run; $move"
        expect_contains "$out" $'\nkeep: Step '
    done
}

test_ftpl_keeps_its_random_labels() {
    prints 'seed 1; generate threshold n=2000; start ftpl m=50 reveal=yes; step; drawn = run.public.random_label; continue
        p = run.public; print min(p.random_label == drawn), min(p.label == drawn)' '1 0'
}

test_the_summary_names_the_start_and_explains_a_short_w() {
    runs "$data; learn stwn angle=1"
    expect_contains "$out" 'at the start '
    expect_lacks "$out" 'private stage'
    runs 'seed 1; generate margin d=5 n=20k; learn hinge eps=0.5'
    expect_contains "$(xargs -0 <<<"$out" | tr -s ' \n' ' ')" "the error depends on w's direction alone"
}

test_help_finds_pages_by_the_papers_numbers() {
    local pair
    for pair in 'algorithm 7:sigm' 'algorithm 5:learn hinge' 'Algorithm 6:learn logistic' \
        'algorithm 1:algorithm1' 'algorithm 2:learn lhmn' 'algorithm 3:algorithm3' \
        'definition 10:def10' 'definition 24:def24' 'remark 12:remark12' 'remark 22:verify remark22'; do
        runs "help ${pair%:*}"
        expect_equal "${out%%:*}" "${pair#*:}"
    done
    runs 'help sigm' # the glossary's definition comes first, and then the page
    expect_contains "$out" $'\nsigm: the optimiser'
    runs 'apropos lemma 29'
    expect_contains "$out" hinge
    runs 'apropos lemma 2'
    expect_lacks "$out" hinge
    refuses 'help algorithm 99' 'no page mentions'
}

test_trace_prints_one_part_of_a_step() {
    local setup='generate sphere d=2 n=100; start hinge protocol=paper degree=1; step 2'
    runs "$setup; trace part=3"
    expect_contains "$out" 'update SIGM by G'
    expect_lacks "$out" 'x_hat'
    refuses "$setup; trace part=5" 'only 4 headings'
}

run_tests
