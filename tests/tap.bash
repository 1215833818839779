# shellcheck shell=bash
# What shell tests share. A test file defines functions named test_*, then calls run_tests.
# Each function runs under `set -e` in an empty folder of its own, which is also its HOME.
# $NLDP is the program, and $NLDP_SOURCE the top of the source tree.
#
# Every test is seeded: $NLDP_TEST_SEED stands in for the seed that the system would draw. It goes up
# by one at each call of `nldp`, so that two runs agree only if something makes them. A test of the
# system's own seed unsets it.
#
# The tests must also run on macOS, with Bash 3.2 and BSD's tools. tools/check-shell says what to avoid.

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

skip() {
    echo "$1" >"$HOME/.skipped"
    exit 0
}

# nldp ARGUMENT...: runs the program, leaving $out, $err and $status.
nldp() {
    status=0
    if [[ -n ${NLDP_TEST_SEED-} ]]; then
        NLDP_TEST_SEED=$((NLDP_TEST_SEED + 1))
    fi
    "$NLDP" "$@" >"$HOME/.out" 2>"$HOME/.err" || status=$?
    out=$(<"$HOME/.out")
    err=$(<"$HOME/.err")
    [[ $err != *Sanitizer* && $err != *'runtime error:'* ]] || fail "$err"
}

# limit_files BLOCKS: no file may grow past this size, as on a full disk. Call it in a subshell. A build
# for coverage would cut its files of counts short too, so it is told to write them elsewhere.
limit_files() {
    export GCOV_PREFIX=$HOME/.counts GCOV_ERROR_FILE=/dev/null
    ulimit -f "$1"
}

# count_lines: prints the number of lines on standard input, without the spaces that BSD's wc adds.
count_lines() {
    wc -l | tr -d ' '
}

# without_last COUNT FILE: prints the file without its last COUNT bytes.
without_last() {
    head -c $(($(wc -c <"$2") - $1)) "$2"
}

# signal_after SECONDS SIGNAL COMMAND...: runs the command, and sends it the signal, such as INT, if it
# is still running after that time. A command that survives for 30 seconds more is killed. The status
# is the command's, so it is 130 if INT ended the command, and 137 if KILL did.
signal_after() {
    python3 -c '
import signal, subprocess, sys
child = subprocess.Popen(sys.argv[3:])
for seconds, name in (sys.argv[1:3], (30, "KILL")):
    try:
        child.wait(float(seconds))
    except subprocess.TimeoutExpired:
        child.send_signal(signal.Signals["SIG" + name])
status = child.wait()
sys.exit(128 - status if status < 0 else status)' "$@"
}

expect_equal() {
    [[ $1 == "$2" ]] || fail "expected: $2" "     got: $1"
}

expect_contains() {
    [[ $1 == *"$2"* ]] || fail "expected to find: $2" "in: $1"
}

expect_lacks() {
    [[ $1 != *"$2"* ]] || fail "expected not to find: $2" "in: $1"
}

expect_status() {
    [[ $status == "$1" ]] || fail "expected status $1, got $status" "$out" "$err"
}

# runs COMMANDS: they succeed.
runs() {
    nldp -e "$1"
    expect_status 0
}

# prints COMMANDS OUTPUT: they succeed, and `print` writes exactly this.
prints() {
    nldp -q -e "$1"
    expect_status 0
    expect_equal "$out" "$2"
}

# refuses COMMANDS MESSAGE: they fail with an error that contains this.
refuses() {
    nldp -q -e "$1"
    expect_status 1
    expect_contains "$err" "$2"
}

run_test() {
    set -eu
    export HOME=$2 NLDP_TEST_SEED=1000000000000000
    export DISPLAY='' # On macOS, windows open unless DISPLAY is empty.
    unset XDG_CONFIG_HOME XDG_STATE_HOME NLDP_HISTORY WAYLAND_DISPLAY NO_COLOR PAGER
    cd "$HOME"
    "$1"
}

# Runs the test_* functions, or those that match the pattern in $ONLY, and reports them as TAP.
# If there is none, the file fails.
run_tests() {
    local names name number=0 folder result
    read -ra names <<<"$(compgen -A function test_ | grep -e "${ONLY:-.}" | xargs)"
    if ((${#names[@]} == 0)); then
        printf '%s\n' 1..1 "not ok 1 - this file has no test${ONLY:+ that matches $ONLY}"
        exit 1
    fi
    echo "1..${#names[@]}"
    for name in "${names[@]}"; do
        number=$((number + 1))
        folder=$(mktemp -d)
        (run_test "$name" "$folder") >"$folder.log" 2>&1 </dev/null
        result=$?
        if ((result != 0)); then
            echo "not ok $number - ${name#test_}"
            sed 's/^/# /' "$folder.log"
        elif [[ -e $folder/.skipped ]]; then
            echo "ok $number - ${name#test_} # SKIP $(<"$folder/.skipped")"
        else
            echo "ok $number - ${name#test_}"
        fi
        rm -rf "$folder" "$folder.log"
    done
}
