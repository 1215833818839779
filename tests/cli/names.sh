#!/usr/bin/env bash
# Which names a user may give to variables and functions, and what such a name then means.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

read -ra commands <<<"$(sed -n 's/^COMMAND(\(.*\))$/\1/p' "$NLDP_SOURCE/src/commands/commands.def" | xargs)"
words=("${commands[@]}" ls exit learner randomizer)
run='generate sphere d=2 n=200 seed=1; start hinge seed=1'

test_the_name_of_every_command_can_be_a_variable() {
    ((${#commands[@]} > 40)) || fail 'the commands were not found'
    local c
    for c in "${words[@]}"; do
        cat >names.nldp <<END
assert given_$c == 1 and $c == 5
$c = 1; a = $c; b = $c + 1; c = $c -1; d = $c / 2; l = $c, 3; truth = $c and no
assert [a, b, c, d, truth] == [1, 2, 0, 0.5, 0] and l == [1, 3]
${c}[2] = 7; a = ${c}[2]
assert a == 7
total = 0
for $c in 1, 2; a = $c; total = total + a; end
assert total == 3
delete $c; append $c x=1; $c.x = 4; a = $c.x
assert a == 4
function twice($c); a = $c; $c = $c + a; return $c; end
assert twice(3) == 6
print "done"
save session replay.nldp
END
        nldp -q -D "given_$c=1" -D "$c=5" names.nldp
        expect_equal "$c: $out$err" "$c: done"
        nldp -q replay.nldp
        expect_equal "$c: $out$err" "$c: done"
        nldp --check names.nldp
        expect_equal "$c: $status$err" "$c: 0"
    done
}

test_the_name_of_every_command_can_be_a_function() {
    local c
    for c in "${words[@]}"; do
        prints "function $c(x); return x + 1; end; a = $c(1); b = $c(a) * 2; print a, b" '2 6'
    done
}

# Since this holds for every built-in function, adding one cannot break a script. Only `ask` and
# `defined` are part of the language, and a new constant would take a name from users.
test_a_definition_of_the_users_wins_over_every_built_in_function() {
    local f names
    nldp -e 'help expressions'
    read -ra names <<<"$(sed -nE 's/^ +([a-z_0-9]+)\(.*/\1/p' <<<"$out" | grep -vxE 'ask|defined' | sort -u | xargs)"
    ((${#names[@]} > 35)) || fail 'the functions were not found'
    for f in "${names[@]}"; do
        cat >names.nldp <<END
function early(x); return $f(x); end
function $f(x, a=0, b=0, c=0, d=0, e=0, f=0, g=0, h=0); return 41 + x; end
$f = 1; got = $f; called = $f($f)
append t v=1; kept = filter t "$f(v) == 42"
learner mine(); return zeros_of(d) + $f(1); end
function zeros_of(d); return [0, 0]; end
generate sphere d=2 n=10 public=10 test=10; learn mine
print got, called, early(1), $f(0, 1), $f(1, 2, 3, 4, 5, 6, 7, 8, 9), kept.rows, run.w[1]
save session replay.nldp
END
        nldp -q names.nldp
        expect_equal "$f: $out$err" "$f: 1 42 42 41 42 1 42"
        nldp -q replay.nldp
        expect_equal "$f: $out$err" "$f: 1 42 42 41 42 1 42"
        nldp --check names.nldp
        expect_equal "$f: $status$err" "$f: 0"
    done
}

test_a_variable_does_not_hide_the_command_that_starts_a_statement() {
    prints "$run; step = 2; step; print run.steps; step step; print run.steps, step" $'1\n3 2'
    prints 'print = 1; print print; print -1; print(2)' $'1\n-1\n2'
    refuses "$run; step = 2; step + 1" "write 'print step + 1'"
    refuses "$run; step = 2, 3; step[1]" "did you mean 'print step[1]'?"
}

test_after_an_equals_sign_the_command_runs_unless_the_variable_fits() {
    prints "$run; a = budget; budget = 5; b = budget; c = budget data; print a.rows == c.rows, b" '1 5'
    runs "$run; budget = budget; budget = budget"
    expect_contains "$err" 'runs no command'
    refuses 'x = step' 'gives no result'
    refuses 'x = step 3' 'gives no result'
}

test_the_variable_reading_ends_where_its_expression_ends() {
    prints $'budget = 2; x = budget+1#a comment; print 99\nprint x' 3
}

test_a_variable_called_seed_is_not_taken_for_the_seed() {
    runs 'seed = 7; generate sphere n=100'
    expect_contains "$err" 'does not set the seed'
    runs 'seed = 7; generate sphere n=100 seed=seed; seed seed; generate sphere n=100'
    expect_equal "$err" ''
}

test_keywords_are_reserved() {
    local word script
    for word in and break default else end for function if in not or return skip try while; do
        for script in "$word = 1" "for $word in 1; end" "default $word = 1" "append $word a=1" \
            "function $word(); return 1; end" "function f($word); return 1; end" \
            "function f(); $word = 1; return 1; end"; do
            refuses "$script" "'$word' is a keyword"
        done
        nldp -D "$word=1" -e ''
        expect_contains "$err" "'$word' is a keyword"
    done
}

test_a_keyword_alone_shows_its_form() {
    refuses 'while' "'while CONDITION'"
    refuses 'function' "'function NAME(x, y)'"
}

# Release 1.1.0 wrote this session, and printed these values from it.
test_a_saved_session_may_have_variables_that_are_keywords_now() {
    local old=$NLDP_SOURCE/tests/release/formats-1.1/keywords.nldp
    local values='print function, while, return.x, total, copy'
    prints "source \"$old\"; save session again.nldp; $values" '2 5 4 1 9 3'
    prints "source again.nldp; $values; delete while; print defined(while)" \
        $'2 5 4 1 9 3\n0'
    nldp --check "$old"
    expect_equal "$status$err" 0
}

test_check_reads_a_command_that_runs_into_a_parenthesis() {
    nldp --check -e 'print(nosuch(1)); r = learn(hinge)'
    expect_contains "$err" "there is no function 'nosuch'"
    expect_contains "$err" "there is no method '(hinge)'"
    nldp --check -e 'function learn(x); return x; end; r = learn(1)'
    expect_equal "$status$err" 0
}

# A script that ran on 1.1.0 may define any name but these, so no later built-in may take one.
test_only_the_first_methods_and_randomizers_keep_their_names() {
    local reserved=' baseline cover erm ftpl ftrl hinge leasthinge lhmn logistic margin massart moment
        pate ranklogit selftrain sgd spectral stwn privunit laplace gauss rr ' name names
    read -ra names <<<"$(sed -nE 's/^(LEARNER|RANDOMIZER)\((.*)\)/\2/p' \
        "$NLDP_SOURCE/src/learn/learners.def" "$NLDP_SOURCE/src/privacy/randomizers/randomizers.def" | xargs)"
    ((${#names[@]} >= 22)) || fail 'the names were not found'
    for name in "${names[@]}"; do
        if [[ $reserved == *[[:space:]]"$name"[[:space:]]* ]]; then
            refuses "learner $name(); return 1; end" 'is a built-in'
        else
            prints "learner $name(); return zeros(d) + 7; end
                generate sphere d=2 n=100; learn $name; print run.w
                delete $name; randomizer $name(z, eps); return z; end
                learn moment mechanism=$name" '7 7'
        fi
    done
}

test_verify_leaves_the_users_own_methods() {
    runs 'learner mine(); return zeros(d) + 1; end; generate sphere d=2 n=100
        verify lemma31; learn mine'
}

run_tests
