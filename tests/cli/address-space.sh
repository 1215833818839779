#!/usr/bin/env bash
# Under ulimit -v, linear algebra either works or says what it needs. OpenBLAS itself would spin.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

test_a_tight_limit_never_hangs() {
    (ulimit -v 400000 && "$NLDP" --version) >/dev/null 2>&1 || skip "sanitizers need more addresses"
    local limit
    for limit in 150000 250000 400000 600000; do
        status=0
        (
            ulimit -v $limit -t 20
            exec "$NLDP" -q --seed 1 --threads 4 -e 'set memory=300M; generate mixture d=90 n=20k public=1 test=1
                learn baseline'
        ) 2>err || status=$?
        ((status == 0)) || expect_contains "$(<err)" "raise 'ulimit -v'"
    done
}

run_tests
