#!/usr/bin/env bash
# What the language says about mistakes, and its limits.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"

data='generate sphere d=2 n=100 m=100 test=100'

# repeat TEXT COUNT
repeat() {
    awk -v text="$1" -v count="$2" 'BEGIN { while (count-- > 0) printf "%s", text }'
}

# file_refuses MESSAGE: the script on standard input fails with it.
file_refuses() {
    cat >script.nldp
    nldp -q script.nldp
    expect_status 1
    expect_contains "$err" "$1"
}

test_an_error_has_a_place_a_caret_and_a_suggestion() {
    printf '\n\n\nlearn selftrain epsilon=1\n' >lab.nldp
    nldp lab.nldp
    expect_equal "$err" "lab.nldp:4:17: error: selftrain has no option 'epsilon'; did you mean 'eps'?
learn selftrain epsilon=1
                ^~~~~~~"
}

test_the_place_counts_characters_and_continued_lines() {
    LC_ALL=C.UTF-8 refuses $'print 1, \\\n  "εε", oops' $'-e:2:9: error: there is no variable \'oops\'\n  "εε", oops\n        ^~~~'
}

test_an_error_in_a_sourced_file_names_that_file() {
    printf 'for i in 1\n  print oops\nend\n' >inner.nldp
    refuses 'source inner.nldp' 'inner.nldp:2:9: error'
}

test_the_caret_goes_under_the_option_that_a_command_blames() {
    refuses "$data"$'\nlearn moment eps=1 n=5000' $'\n                   ^~~~~~'
}

test_the_nearest_word_is_offered() {
    refuses 'lern hinge' "did you mean 'learn'?"
    refuses 'r = lern hinge' "did you mean 'learn'?"
    refuses 'hinge' "did you mean 'learn hinge'?"
    refuses 'learn hing' "did you mean 'hinge'?"
    refuses 'learn hinge protocol=papr' "did you mean 'paper'?"
    refuses 'total = 1; print totl' "did you mean 'total'?"
    refuses 'print sqr(4)' "did you mean 'sqrt'?"
    refuses "$data; print data.row" "did you mean 'rows'?"
    refuses 'append t error=1; print t.eror' "did you mean 'error'?"
    refuses 'help lern' "did you mean 'learn'?"
    refuses 'q' "did you mean 'quit'?"
    refuses 'what is this' "type 'help'"
}

test_habits_from_elsewhere_get_advice_and_not_the_nearest_spelling() {
    refuses clear 'Ctrl-L clears the screen'
    refuses 'man learn' "did you mean 'help'?"
    refuses --help "did you mean 'help'?"
    refuses tour "did you mean 'demo tour'?"
    refuses 'run lab.nldp' "'source FILE' runs a script"
    refuses 'for i in 1, 2; continue; end' "write 'skip'"
    refuses 'print round(pi, 2)' '"{x:.2f}"'
}

test_a_slip_in_a_commands_words_is_named() {
    touch 'my own data.csv'
    refuses 'learn --help' "'help learn' explains it"
    refuses "$data; learn hinge ε=2" 'write eps=2'
    refuses 'generate mixture d=5, n=20' 'leave out this comma'
    refuses 'generate mixture n=2,000' 'a number has none'
    refuses 'generate mixture flip=0,05' 'or 0.05'
    refuses 'generate mixture n=200,300' 'one value here'
    refuses 'verify lemma 13' 'write lemma13'
    refuses 'verify lemma 99' 'one word too many'
    refuses 'load my own data.csv label=y' 'write "my own data.csv"'
    refuses 'load wdbc public=my own data.csv' 'write "my own data.csv"'
    refuses 'load other data.csv' 'one word too many'
    refuses "$data; plot data a.png" 'write to=a.png'
    refuses 'randomizer mine(z, eps); return z; end; learn mine' 'mechanism=mine'
    refuses "$data; learn moment; print run.accuracy" "'help fields'"
    refuses "$data; learn moment; save data" "as in 'save data data.csv'"
    refuses "$data; learn moment; save run" "as in 'save run run.json'"
    refuses "$data; save session" "as in 'save session session.nldp'"
    refuses 'nldp lab.nldp' "'source FILE'"
    refuses 'lab.nldp' "did you mean 'source lab.nldp'?"
}

test_at_the_prompt_an_error_says_when_it_drops_a_block() {
    nldp -q -i <<<$'for i in 1, 2\nx = (\nprint 6 * 7'
    expect_contains "$err" 'The whole block is dropped'
    expect_contains "$out" 42
    nldp -q -i <<<$'\nx = (\nfor i in 1, 2\nprint oops\nend'
    expect_lacks "$err" dropped
}

test_habits_from_python_r_and_matlab() {
    refuses 'print 2**3' 'written 2^3'
    refuses 'x = 1:10' 'seq(1, 10)'
    refuses 'for i in 1:10; end' 'seq(1, 10)'
    refuses 'for i in range(10); end' 'seq(1, 10)'
    refuses 'if 1 > 0:' 'needs no colon'
    refuses 'x = [1 2 3]' 'need commas'
    refuses "$data; learn moment; run\$error" 'run.error'
    refuses 'print("a", 1)' 'write: print "a", 1'
    refuses 'load("adult")' 'write: load "adult"'
    refuses 'exit()' 'write: exit'
    refuses 'describe' "'show'"
    refuses 'head(t)' 'rows=5'
    refuses 'x = 1; x += 1' 'x = x + 1'
    refuses 'x = True' 'yes or no'
    refuses 'x = np.sqrt(2)' 'no module'
    refuses 'def f(x):' 'function NAME'
    nldp -q -i <<<$'x = 1\nx <- 5'
    expect_contains "$err" "write 'x = 5'"
}

test_an_error_in_a_function_shows_its_place_and_the_calls() {
    printf '%s\n' 'function inner(x)' '    return x[5]' 'end' \
        'function outer(x); return 1 + inner(x); end' 'print outer([1, 2])' >lab.nldp
    nldp lab.nldp
    expect_equal "$err" 'lab.nldp:2:12: error: there is no item 5: this list runs from 1 to 2
    return x[5]
           ^~~~
  in function inner, from inner(x) at lab.nldp:4
  in function outer, from outer([1, 2]) at lab.nldp:5'
}

test_mistakes_in_definitions() {
    refuses 'function f(x); print x; end' 'a function runs none'
    refuses 'function f(x); r = learn moment; end' 'a function runs none'
    refuses 'function f(x); x + 1; end' 'alone does nothing'
    refuses 'function f(x); y = x; end; print f(1)' "without a 'return'"
    refuses 'function f(x); return x; end; print f(1, 2)' 'f(x) cannot take 2'
    refuses 'function f(x, x); return x; end' 'two parameters'
    refuses 'function f(pi); return 1; end' 'is a constant'
    refuses 'function f(); function g(); end; end' 'cannot stand inside'
    refuses 'for i in 1; function f(); break; end; end' 'belongs to no'
    refuses 'return 1' 'inside a function'
    refuses 'print ask(f, 1)' 'only a learner'
}

test_check_knows_the_functions_of_a_script() {
    nldp --check -e 'function f(x); return g(x); end; function g(x); return x; end; print f(1)'
    expect_status 0
    nldp --check -e 'function f(x); return gg(x); end'
    expect_contains "$err" "no function 'gg'"
}

test_a_query_refuses_to_mix_rows_through_a_function() {
    local setup='generate sphere d=2 n=5000' body
    for body in 'return v - mean(v)' 'u = 2 * v; return u[1]' 'for u in v; return u; end' \
        'if v > 0; return 1; end' 'try; return sum(v); else; return 0; end' \
        'u = zeros(5000); u[:] = v; return u' 'return v - data.private[1, 1]' \
        'return v - data["private_y"][1]'; do
        refuses "$setup; function f(v); $body; end; query \"f(x1)\"" 'looks across rows'
    done
    prints "$setup; function f(v); return where(v > -2, sum([0.25, 0.25]), 0); end
            t = query \"f(x1)\"; print t.truth" 0.5
}

test_an_option_with_spaces_is_told_of_parentheses() {
    refuses "$data; learn moment eps=1 + 1" 'needs parentheses, as in eps=(1 / 2)'
}

test_sweep_is_offered_only_for_options_that_it_takes() {
    refuses "$data; learn moment eps=1,2" "'sweep' tries several"
    refuses 'set pace=1,2' 'takes one value'
    expect_lacks "$err" sweep
}

test_reserved_names_cannot_be_variables() {
    refuses 'pi = 3' 'is a constant'
    refuses 'end = 3' 'is a keyword'
}

test_a_bare_word_is_not_a_variable() {
    refuses 'which = "hinge"; learn which' 'write "{which}"'
    refuses 'p = "lean"; learn hinge protocol=p' 'write "{p}"'
    refuses 'f = "a.nldp"; source f' 'write "{f}"'
    refuses 'for m in hinge, moment; end' 'write "hinge"'
    refuses 'append t kind=mine' 'write "mine"'
}

test_a_command_that_lacks_something_shows_an_example() {
    refuses 'learn' $'For example:\n    '
    refuses 'learn hinge' 'needs a data set'
    expect_contains "$err" '    generate '
    refuses 'assert' 'For example:'
}

test_misshapen_commands() {
    refuses 'load a.csv sep=;' 'sep=";"'
    refuses 'generate sphere d = 5' 'without spaces'
    refuses 'generate sphere m=5 public=6' 'given twice'
    refuses 'generate sphere d=2,3' 'not a list'
    refuses 'generate sphere d="2"' 'without quotes'
    refuses 'generate sphere seed=0.5' 'whole number'
    refuses 'list everything' 'one word too many'
    refuses 'x = list' 'no result'
    refuses 'x = 1; learn hinge x' 'x is a number, but learn needs a data set'
    refuses 'x = 1; x + 1' "did you mean 'print x + 1'?"
    refuses 'sweep moment eps=1, 2' 'needs brackets'
    refuses 'my-name = 1' 'cannot be a variable'
    refuses 'x = 1; x += 1' 'expected a value'
    refuses 'for i in 1, 2 print i; end' "needs a ';'"
    refuses $'print a\xe2\x80\x9d' 'is a curly quote'
    refuses 'source ""' 'cannot be empty'
}

test_syntax_errors() {
    refuses 'print "a' 'no closing "'
    refuses 'print "{1"' "is not closed"
    refuses 'print "{1:n}"' 'expected a format'
    refuses 'print (1' "expected ')'"
    refuses 'print 1 +' 'expected a value'
    refuses 'print 1 2' 'a comma'
    refuses 'print 20K' 'not a number'
    refuses 'print 1e999' 'too large'
    refuses 'print 0 < 1 < 2' 'do not chain'
    refuses 'if 1 = 1; end' 'write =='
    refuses 'for i 1; end' "expected 'in'"
    refuses $'if 1\nprint 1' "-e:1:1: error: this 'if' has no 'end'"
    refuses 'end' 'belongs to no'
    refuses 'for i in 1; else; end' 'belongs to no'
    refuses 'if 1; break; end' "belongs to no 'for'"
}

test_errors_of_evaluation() {
    refuses 'print 0 / 0' 'not a number'
    refuses 'print sqrt(-1)' 'not a number'
    refuses 'print [1, 2] + [1, 2, 3]' 'differ in length'
    refuses 'print [1, 2][0]' 'from 1 to 2'
    refuses 'print [1, "a"]' 'not both'
    refuses 'print "a" + "b"' 'to join text'
    refuses 'print mean(1, 2)' 'keeps its brackets'
    refuses 'print mean([])' 'needs more values'
    refuses 'print slope([1, 2], [1, 0])' 'above 0'
    refuses 'print seq(1, 2, 0)' 'cannot be 0'
    refuses 'if [1, 1]; end' 'one number'
    refuses "$data; print data + 1" 'one of its fields'
    refuses "$data; data.n = 1" 'not a table'
    refuses "$data; learn moment; print run.members" "has no 'members'"
    refuses 'append t a=1; filter "b > 1"' 'the table has a'
}

test_the_complaint_about_a_query_quotes_no_private_cell() {
    refuses 'generate sphere d=2 n=5000; query "[1,2][x1]"' 'looks across rows'
    expect_lacks "$err" 'no item'
}

test_assert_shows_what_was_compared() {
    refuses 'x = 0.25; assert x < 0.1' 'assertion failed: 0.25 < 0.1 is false'
    refuses 'x = 3; assert x > 0 and [1, x] < 2 "x is {x}"' 'x is 3: 3 < 2 is false, at item 2 of 2'
    refuses 'assert [] > 0' 'an empty list'
}

test_a_line_is_limited() {
    file_refuses 'limit is 1 MB' < <(repeat '# 1' 400000)
    file_refuses 'limit is 1 MB' < <(repeat ' 1 +\\\n' 300000)
    file_refuses 'zero byte' < <(printf 'p\0r\0')
    nldp /dev/zero
    expect_status 1
}

test_a_long_flat_expression_is_not_nested() {
    { printf 'print 0' && repeat '+1' 100000; } >sum.nldp
    nldp sum.nldp
    expect_equal "$out" 100000
}

test_nesting_is_limited() {
    local piece
    prints "print $(repeat '(' 200)1$(repeat ')' 200)" 1
    prints "$(repeat 'if 1;' 200) print 1 $(repeat ';end' 200)" 1
    for piece in '(' '[' '-' 'not ' '2^' 'abs(' '"{'; do
        refuses "print $(repeat "$piece" 5000)1" 'limit is 200'
    done
    refuses "print x$(repeat '.a' 5000)" 'limit is 200'
    refuses "$(repeat 'if 1;' 5000)" 'limit is 200'
    file_refuses 'limit is 200' <<<'source script.nldp'
}

test_lists_strings_and_memory_are_limited() {
    refuses 'x = seq(1, 1e300)' 'ten million'
    refuses 'x = geom(1, 2, 10000001)' 'ten million'
    refuses 's = "a"; for i in seq(1, 30); s = "{s}{s}"; end' 'limit is 1 MB'
    refuses 'set memory=1M; x = seq(1, 1M)' 'memory'
    prints 'set memory=1M; set memory=0; print len(seq(1, 1M))' 1000000
}

run_tests
