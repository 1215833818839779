#!/usr/bin/env bash
# A prompt session outlives its end, and a signal leaves no half-written file.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

sessions=.local/state/nldp/sessions
work='generate sphere d=2 n=200 public=20 test=20; learn moment'

# Until a file matches the pattern.
wait_for_file() {
    local deadline=$((SECONDS + 60))
    until compgen -G "$1" >/dev/null; do
        ((SECONDS < deadline)) || fail "there is no $1"
        sleep 0.01
    done
}

test_the_end_of_input_says_how_to_get_the_session_back() {
    nldp -i <<<"$work"$'\nmistake\nsave run first.json'
    expect_contains "$err" "nldp -i ~/$sessions/2"
    expect_equal "$(find $sessions -type f -perm 600 | count_lines)" 1
    mv first.json kept.json
    nldp -q $sessions/*.nldp
    cmp first.json kept.json
}

test_a_hangup_loses_nothing_that_had_run() {
    mkfifo keys
    "$NLDP" -i <keys >/dev/null 2>&1 &
    exec 3>keys
    printf '%s\n' "$work" 'save run first.json' 'save session done.nldp' >&3
    wait_for_file done.nldp
    kill -HUP $!
    wait $! || true
    cmp $sessions/*.nldp done.nldp
}

test_only_the_last_ten_sessions_that_did_something_are_kept() {
    local i
    nldp -i <<<'help'
    NLDP_HISTORY='' nldp -i <<<'x = 1'
    [[ ! -e $sessions ]] || fail 'a record was kept'
    mkdir -p $sessions
    for i in {10..29}; do touch "$sessions/200101$i-120000-7.nldp"; done
    touch $sessions/1-mine.nldp
    nldp -i <<<'x = 1'
    expect_equal "$(find $sessions -type f | count_lines)" 11
    [[ -e $sessions/1-mine.nldp && -e $sessions/20010121-120000-7.nldp ]] || fail "$(ls $sessions)"
}

test_a_record_that_cannot_be_written_is_owned_up_to() {
    mkdir -p .local/state/nldp
    touch $sessions
    nldp -i <<<'x = 1'
    expect_status 0
    expect_contains "$err" 'This session could not be kept'
}

test_a_read_only_state_folder_is_called_so() {
    local plainly=(env) said
    mkdir -p .local/state
    chmod 500 .local/state

    # Root may write anywhere, so the program runs without that right.
    if [[ -w .local/state ]]; then
        plainly=(setpriv --bounding-set=-dac_override --inh-caps=-dac_override)
    fi
    "${plainly[@]}" test ! -w .local/state || skip 'this user may write anywhere'
    said=$("${plainly[@]}" "$NLDP" -i 2>&1 <<<$'x = 1\nprint "later"')
    [[ $said == *'could not be kept'*'Permission denied'*later* ]] || fail "$said"
}

# A limit on the size of files acts as a full disk does.
test_a_full_disk_is_told_of_at_once_and_leaves_a_whole_record() {
    local said
    said=$(printf 'x = 1\ny = "%2000s"\nprint "later"\n' '' | (limit_files 1 && "$NLDP" -q -i 2>&1))
    [[ $said == *'could not be kept'*'save session'*later* ]] || fail "$said"
    expect_equal "$(find $sessions -type f | count_lines)" 1
    prints "source $(echo $sessions/*); print x, defined(y) + 0" '1 0'
}

test_a_saved_session_lists_the_files_that_it_writes() {
    runs "$work"'; for i in 1, 2, 1; save run "m{i}.json"; end; plot run to="a\nb.txt"
        try; save run no/such.json; else; end; save session s.nldp; save session s.nldp'
    expect_equal "$(sed '/^seed/,$d' s.nldp | tail -n +2)" '# A replay writes these files, over any that are there:
#   "m1.json"
#   "m2.json"
#   "a\nb.txt"'
    runs 'source s.nldp'
}

test_a_signal_during_save_leaves_no_partial_file() {
    local signal status
    for signal in TERM HUP; do
        "$NLDP" -q -e 'generate sphere d=10 n=100k; for i in seq(1, 1000); save data big.csv; end' &
        wait_for_file '.nldp-*'
        kill -"$signal" $!
        wait $! && status=0 || status=$?
        expect_equal "$(kill -l "$status")" "$signal"
        expect_equal "$(find . -name '.nldp-*')" ''
    done
}

run_tests
