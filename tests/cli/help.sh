#!/usr/bin/env bash
# help, apropos, completion and the man pages. Every example in them is run.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"

language_page=$(dirname "$NLDP")/man/nldp-language.5

unescape() {
    sed -e 's/\\&//; s/\\-/-/g; s/\\(aq/'\''/g; s/\\(dq/"/g; s/\\(ha/^/g; s/\\(ti/~/g; s/\\e/\\/g'
}

# offers TEXT WORDS: Tab after TEXT offers just these, once $setup has run.
offers() {
    runs "${setup:-}; print '--'; complete '$1'"
    expect_equal "$(xargs <<<"${out##*--}")" "$2"
}

test_the_example_of_every_page_works() {
    local title example count=0
    while read -r title; do
        runs "help $title"
        [[ $out == *$'\nExample\n'* ]] || continue
        example=${out#*$'\nExample\n'}
        mkdir "$((++count))"
        (cd $count && runs "${example%%$'\n\n'*}") || fail "in the example of: help $title"
    done < <(sed -n 's/^\.SS //p' "$language_page" | unescape)
    ((count > 50)) || fail "only $count examples were found"
}

test_every_command_has_an_example() {
    local command
    runs 'help commands'
    while read -r command; do
        runs "help $command"
        expect_contains "$out" $'\nExample\n'
    done < <(grep -oE '^  [a-z]+' <<<"$out")
}

test_every_page_fits_80_columns() {
    LC_ALL=C.UTF-8 runs "$(sed -n 's/^\.SS /help /p' "$language_page" | unescape)"
    expect_contains "$out" 'learn selftrain: '
    expect_equal "$(LC_ALL=C.UTF-8 grep -E '^.{81}' <<<"$out")" ''
}

test_each_heading_of_the_overview_lists_its_pages() {
    runs 'help privacy'
    expect_contains "$out" 'test a privacy claim'
    expect_lacks "$out" sweep
    runs 'help debugger'
    expect_contains "$out" 'undo one step'
    runs 'help scripting'
    expect_contains "$out" 'writing your own randomizer'
}

test_a_page_opens_with_its_example() {
    local name
    for name in sweep moment sphere syntax; do
        runs "help $name"
        expect_equal "$(sed -n 3p <<<"$out")" Example
    done
}

test_a_command_comes_before_the_function_of_its_name() {
    local name
    for name in sort solve; do
        runs "help $name"
        expect_equal "${out%%:*}" "$name"
    done
}

test_a_common_option_is_explained_once_on_one_screen() {
    runs 'help eps'
    expect_equal "$(grep -c '^  eps=' <<<"$out")" 1
    expect_contains "$out" lemma13
    (($(count_lines <<<"$out") < 24)) || fail "$out"
    runs 'help audits'
    expect_contains "$out" 'An option of verify def23'
}

test_the_overview_fits_one_screen_and_its_first_result_works() {
    runs help
    (($(count_lines <<<"$out") < 24)) || fail "$out"
    command -v gnuplot >/dev/null || skip 'gnuplot is not installed'
    runs "$(grep 'a first result' <<<"$out")"
}

test_the_first_help_has_a_dozen_commands_that_exist() {
    runs help
    local word words
    words=$(sed -n '/need first/,/^$/p' <<<"$out" | grep -oE '^  [a-z]+')
    expect_equal "$(count_lines <<<"$words")" 12
    runs 'help all'
    for word in $words; do
        expect_contains "$out" " $word"
    done
}

test_a_methods_page_opens_with_its_main_options() {
    runs 'help selftrain'
    expect_equal "$(sed '/^How it works/q' <<<"$out" | grep -oE '^  [a-z]+=' | xargs)" 'eps= base= temp= n='
    expect_equal "$(grep -c '^  eps=' <<<"$out")" 1
    expect_contains "${out#*More options}" 'ridge='
}

test_help_knows_options_keywords_functions_and_shared_names() {
    runs 'help eps'
    expect_contains "${out//$'\n'/ }" 'learn cover, ftpl, ftrl, hinge'
    runs 'help for'
    expect_contains "$out" 'control: '
    runs 'help slope'
    expect_contains "$out" 'slope(xs, ys)'
    runs 'help margin'
    expect_contains "$out" 'help generate margin'
    runs 'help generate margin'
    expect_contains "$out" 'generate margin: '
}

test_apropos_searches_whole_pages() {
    runs 'apropos CGROUPS'
    expect_contains "$out" 'limits'
    expect_lacks "$out" 'hinge'
    runs 'apropos zebra'
    expect_contains "$out" 'No page'
}

test_completion_of_commands_and_their_words() {
    offers 'lea' 'learn'
    offers 'print 1; r = lea' 'learn'
    offers 'learn s' 'selftrain sgd spectral stwn'
    offers 'generate mi' 'mixture'
    offers 'verify d' 'def23'
    offers 'verify lemma31 sa' 'samples='
    offers 'learn hinge pro' 'protocol='
    offers 'learn hinge protocol=' 'lean paper'
    offers 'learn hinge eps=1 ep' ''
    offers 'help generate ma' 'margin'
    offers 'sweep moment,h' 'hinge'
    offers 'sweep moment,hinge prot' 'protocol='
    offers 'solve n moment data.gam' 'data.gamma='
    offers 'load ad' 'adult'
}

test_completion_of_variables_fields_and_columns() {
    local setup='mine = generate sphere d=2 n=100; model = learn moment; more = 1; append t err=1'
    offers 'learn hinge mi' 'mine'
    offers 'step m' 'model'
    offers 'print 2 * mo' 'model more'
    offers 'print "{model.er' 'model.error'
    offers 'learn hinge eps=mine.po' 'mine.positives'
    offers 'print sq' 'sqrt('
    offers 'plot t x=e' 'err'
}

test_completion_of_files() {
    mkdir labs
    touch labs/one.nldp labs/.hidden
    offers 'source la' 'labs/'
    offers 'source "labs/' 'labs/one.nldp'
    offers 'plot to=~/labs/o' \~/labs/one.nldp
}

test_the_man_pages_are_lint_clean() {
    command -v mandoc >/dev/null || skip 'mandoc is not installed'
    # The level leaves out the complaint that pages which they name are not installed.
    mandoc -Tlint -Wwarning "$NLDP_SOURCE/man/nldp.1" "$language_page"
}

test_the_man_page_names_every_option() {
    local option page
    page=$(unescape <"$NLDP_SOURCE/man/nldp.1")
    nldp --help
    while read -r option; do
        expect_contains "$page" "$option"
    done < <(grep -oE -- ' --?[a-zA-Z]+' <<<"$out")
}

test_the_examples_in_the_man_pages_work() {
    local examples='/^\.EX/,/^\.EE/{/^\./!p;}'
    sed -n "$examples" "$NLDP_SOURCE/man/nldp.1" | unescape >examples.bash
    expect_contains "$(PATH=$(dirname "$NLDP"):$PATH bash -e examples.bash && echo finished)" finished
    runs "$(sed -n "$examples" "$NLDP_SOURCE/man/nldp-language.5.in" | unescape)"
    expect_contains "$out" 'with public data'
}

test_tab_completes_the_defaults_of_a_script() {
    printf '%s\n' 'default width = 2  # how wide' 'default wait = 1; default eps = 1' \
        '# default wrong = 1' 'this is (no statement' >mine.nldp
    offers 'explore mine.nldp w' 'wait= width='
    offers 'explore "mine.nldp" wait=2 ' 'eps= knobs= seed= still= width='
    offers 'explore mine.nldp knobs=eps,wi' width
    offers 'source mine.nldp e' eps=
    mkfifo pipe.nldp
    offers 'source pipe.nldp ' seed=
}

run_tests
