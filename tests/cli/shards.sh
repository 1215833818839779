#!/usr/bin/env bash
# Shards of a sweep, as GNU parallel runs them, and what merge refuses.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

data='generate sphere d=3 n=300 public=60 test=200'
sweep='sweep moment,baseline m=0,60 d=2,3 trials=3 measure=angle,eps'

# shard FILE I/N [MORE OPTIONS]
shard() {
    runs "$data; $sweep seed=1 shard=$2 ${3:-}; save table $1"
}

test_gnu_parallel_shards_merge_to_the_whole_sweep() {
    parallel --version 2>/dev/null | grep -q 'GNU parallel' || skip 'GNU parallel is not installed'
    printf '%s\n' 'seed 7' "$data" "$sweep shard=\"{i}/{shards}\"" 'save table "part{i}.csv"' >job.nldp
    seq 5 | parallel --will-cite --halt now,fail=1 --quote "$NLDP" -q --threads 1 -D 'i={}' -D shards=5 job.nldp
    runs 'merge part*.csv; save table merged.json'
    nldp --threads 3 -e "seed 7; $data; $sweep; save table whole.json"
    expect_status 0
    cmp merged.json whole.json
}

test_formats_mix_and_raw_rows_survive() {
    shard a.csv 1/3 raw=yes
    shard b.json 2/3 raw=yes
    shard c.tsv 3/3 raw=yes
    runs 'merge c.tsv a.csv b.json; save table merged.csv'
    runs "$data; $sweep seed=1 raw=yes; save table whole.csv"
    cmp merged.csv whole.csv
}

test_loaded_data_is_known_by_its_content() {
    local job='sweep moment eps=1,2 trials=2 seed=1'
    runs "load wdbc; $job shard=1/2; save table a.csv; $job; save table whole.csv"
    runs "load wdbc; $job shard=2/2; save table b.csv; merge a.csv b.csv; save table merged.csv"
    cmp merged.csv whole.csv
    refuses "load wdbc public=100; $job shard=2/2; save table b.csv; merge a.csv b.csv" 'other data'
}

test_the_stored_format_is_still_read() {
    prints "merge \"$NLDP_SOURCE/tests/fixtures/shard-1-of-2.csv\" \"$NLDP_SOURCE/tests/fixtures/shard-2-of-2.json\"
            print table.method, table.m, table.trials, table.failed, table.error[2]" \
        'moment moment baseline baseline 0 60 0 60 0 3 3 3 3 0 0 0 0.1016666667'
}

test_missing_and_repeated_shards_are_refused() {
    shard a.csv 1/3
    cp a.csv again.csv
    refuses 'merge a.csv' 'shards 2, 3 of 3 are missing'
    refuses 'merge a.csv again.csv' 'again.csv: shard 1 is repeated: it was already in a.csv'
}

test_mismatched_shards_are_refused() {
    shard a.csv 1/2
    refuses "$data; $sweep seed=2 shard=2/2; save table b.csv; merge a.csv b.csv" 'another seed'
    refuses "$data flip=0.1; $sweep seed=1 shard=2/2; save table b.csv; merge a.csv b.csv" 'other data'
    shard b.csv 2/2 eps=2
    refuses 'merge a.csv b.csv' 'other methods or options'
    shard b.csv 2/3
    refuses 'merge a.csv b.csv' 'one of 3 shards, but a.csv is one of 2'
}

test_damaged_shards_are_refused() {
    shard a.csv 1/1
    head -n 10 a.csv >cut.csv
    refuses 'merge cut.csv' 'partial, with 9 of its 24 runs'
    { cat a.csv && tail -n 1 a.csv; } >long.csv
    refuses 'merge long.csv' 'row 25 repeats an earlier row'
    sed 's/""keys""/""k/' a.csv >plan.csv
    refuses 'merge plan.csv' 'its plan is damaged'
    refuses 'read a.csv; save table rounded.csv digits=3; merge rounded.csv' 'without digits='
    refuses 'read a.csv; table.format = 2; save table new.csv; merge new.csv' 'needs a newer nldp'
    refuses "$data; $sweep; save table plain.csv; merge plain.csv" 'it is not a shard'
    refuses 'merge nothing*.csv' 'nothing*.csv'
}

test_a_shard_needs_a_seed_and_a_place() {
    refuses "$data; $sweep shard=1/2" 'shards must share a seed'
    refuses "$data; $sweep seed=1 shard=0/2" 'I from 1 to N'
    refuses "$data; $sweep seed=1 shard=3/2" 'I from 1 to N'
    refuses "$data; i = 1; $sweep seed=1 shard=i/2" 'shard="{i}/{n}"'
    refuses "$data; $sweep seed=1 shard=1/25" '24 runs cannot be split into 25 shards'
}

run_tests
