#!/usr/bin/env bash
# `save session` writes a script that replays what succeeded.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"

data='generate sphere d=3 n=200 m=200 test=100'

# replays LINES EXPRESSIONS [OPTION]...: after the lines are typed at a prompt, errors and all, the
# saved session gives the expressions the same values.
replays() {
    nldp -q -i "${@:3}" <<<"$1"$'\nsave session saved.nldp\n'"print \"values:\", $2"
    local expected
    expected=$(grep '^values:' <<<"$out") || fail "$out" "$err"
    nldp -q saved.nldp -e "print \"values:\", $2"
    expect_status 0
    expect_equal "${out##*$'\n'}" "$expected"
}

test_a_session_without_a_seed_and_with_mistakes() {
    replays "$data
learn hinge n=1M
nonsense
learn moment" 'run.w'
    expect_lacks "$(<saved.nldp)" nonsense
}

test_a_loop_is_kept_as_a_loop() {
    replays "$data; for e in 1, 2; learn moment eps=e; if e > 1; break; end; end" 'run.w, e'
    expect_contains "$(<saved.nldp)" $'for e in 1, 2\n    learn moment eps=e\n'
}

test_a_loop_that_failed_half_way() {
    replays "$data
for e in 0.1, 1, -1, 2; learn moment eps=e; append t w=run.w[1]; end
learn hinge" 't.w, run.w, e'
}

test_a_sourced_file_that_failed_half_way() {
    echo "$data; x = 1; oops; x = 2" >part.nldp
    replays $'source part.nldp\nlearn moment' 'x, run.w'
}

test_definitions_and_a_fixed_seed() {
    echo "seed 1; default rows = 100; generate sphere d=2 n=rows; learn moment" >part.nldp
    replays 'source part.nldp' 'rows, run.w, note' -s 9 -D rows=150 -D 'note=a "b" {c}'
}

test_files_that_were_found_beside_a_script() {
    mkdir lab
    printf '%s\n' a,b,y 1,2,0 2,1,1 3,5,0 4,1,1 5,7,0 6,2,1 >'lab/my {rows}.csv'
    printf '%s\n' a,b,y 1,3,0 2,0,1 >lab/held.csv
    cat >lab/lab.nldp <<'END'
for i in 1, 2; t = read h*.csv; end
load 'my {rows}.csv' test=held.csv public=2
learn baseline
p = predict held.csv to=held.csv
END
    replays 'delete i' 't.b, data.test, run.w, p.score' lab/lab.nldp
    expect_contains "$(<saved.nldp)" 'predict "lab/held.csv" to=held.csv'
}

test_a_sourced_file_that_was_edited_or_saved_over() {
    echo 'x = 1' >saved.nldp
    replays $'source saved.nldp\nx = x + 1' x
}

test_functions_and_items() {
    replays 'function f(x) # kept
    return 2 * x
end
x = zeros(3); for i in 1, 2, 4, 9; x[i] = f(i); end' 'x, f(5), i'
    expect_contains "$(<saved.nldp)" '# kept'
}

test_draws_that_no_recorded_statement_made() {
    replays 'normal(1)
x = normal(1)
while uniform(0, 1) < 2; y = laplace(1, 3); z = y[y > 0][2]; end
a = normal(1, 2)[3]
for u in uniform(0, 1, 3); print normal(1); oops; end
b = normal(1)' 'x, y, u, b, normal(1)'
}

test_a_long_loop_that_failed_at_last() {
    replays 'i = 0; while yes; i = i + 1; keep = normal(1, 3) > 0; x = [1][1 + (i > 99999)]; end' \
        'i, [4, 5, 6][keep], normal(1)'
}

test_the_branch_that_a_try_took() {
    replays 'try; t = read later.csv; x = 1; else; x = 2; end
append u a=1; save u later.csv' x
}

test_a_logged_seed_has_all_its_digits() {
    prints 'seed 9007199254740991; s = seed; print s' 9007199254740991
    runs 'append t s=2^53-1; print t; save t t.md'
    expect_contains "$out" 9007199254740991
    expect_contains "$(<t.md)" 9007199254740991
}

test_a_failed_loop_over_a_long_list() {
    replays 'x = zeros(50k); for i in seq(1, 50001); x[i] = x[i] + 1; end
after = 7' 'sum(x), i, after'
}

test_a_list_that_is_longer_than_a_typed_line_or_block_may_be() {
    replays 'x = normal(1, 220k); for i in seq(1, 220001); x[i] = x[i] / 3; end' 'sum(x), x[220k]'
    awk 'length($0) > 4 * 2^20 { long = 1 } END { exit !long }' saved.nldp || fail 'the line is short'
}

# Each round makes an entry of 4 kB, so that the loop passes the 16 MB that entries may take.
test_a_failed_loop_with_too_many_entries() {
    replays "for i in seq(1, 5000); append t a=(i$(printf '%4000s' '')+ normal(1)); x = [1][1 + (i > 4500)]; end
after = 7" 't.rows, sum(t.a), i, after, normal(1)'
}

test_a_long_failed_loop_that_swapped_runs() {
    replays "$data; a = learn moment; b = learn moment
for i in seq(1, 20k); c = a; a = b; b = c; x = [1][1 + (normal(1) + i > 19k)]; end
learn moment" 'a.w, b.w, i, run.w, normal(1)'
    mv saved.nldp first.nldp
    replays 'source first.nldp' 'a.w, b.w, i, run.w, normal(1)'
}

test_a_failed_loop_with_too_many_commands() {
    replays "$data
for i in seq(1, 5000); seed (i$(printf '%4000s' '')); learn moment n=(1 + 1M * (i > 4500)); end
learn moment" 'i, run.w, normal(1)'
}

# The file may be there by the time of the replay, and the loop would then go on.
test_a_loop_that_cannot_be_recorded_is_owned_up_to_at_once() {
    nldp -q -i <<<"$data; a = learn moment; b = learn moment
for i in seq(1, 20k); c = a; a = b; b = c; if i > 19k; read missing.csv; end; end
after = 7; save session saved.nldp"
    expect_contains "$err" 'a replay of this session will stop'
    expect_contains "$(<saved.nldp)" 'after = 7'
    refuses 'source saved.nldp' 'could not be recorded'

    # A later release stops there too, and still gives the prompt.
    sed -i.old '1s/saved by.*/saved by 0.1/' saved.nldp
    nldp -q -i saved.nldp <<<'print "have", defined(a) + 0, defined(after) + 0'
    expect_contains "$out" 'have 1 0'
}

test_a_failed_continue_leaves_the_newest_run_the_newest() {
    replays "$data; a = start hinge; b = start hinge
continue a until=\"error = 0.1\"
step" 'a.steps, b.steps'
    expect_equal "${out##*$'\n'}" 'values: 0 1'
}

test_a_table_that_is_written_out_keeps_its_truths_and_the_pace_of_its_spreads() {
    nldp -q -i <<<"$data; s = sweep moment eps=1,2 trials=2
for i in seq(1, 70k); if i == 70k; s.keep = s.eps > 1; s.sd = 100 * s.sd; x = oops; end; end
s.error = 100 * s.error; save session saved.nldp; print \"values:\", s.eps[s.keep], s.sd, s.low"
    local expected
    expected=$(grep '^values: 2 ' <<<"$out") || fail "$out" "$err"
    expect_contains "$(<saved.nldp)" 's = rebuild'
    prints 'source saved.nldp; print "values:", s.eps[s.keep], s.sd, s.low' "$expected"
}

test_rebuild_refuses_what_is_no_table() {
    local parts
    for parts in 1 '"numbers"' '"numbers", "a", "boss", "", 0, 1, "end"' '"end", 1' \
        '"texts", "a", "key", "", 0, 1, 1, "end"' '"table", "trials", "end"' '"hint", "no such hint", "", "end"' \
        '"numbers", "a", "key", "", 0, 1, "numbers", "b", "key", "", 0, [1, 2], "end"'; do
        refuses "rebuild $parts" 'does not describe a table'
    done
}

test_steps() {
    replays "$data; start hinge; step 3; copy = run; next" 'run.steps, copy.steps, copy.w'
}

run_tests
