#!/usr/bin/env bash
# Two promises to users: a seed keeps its numbers, and the models, sessions and shards which a
# release wrote can still be read.
#
# recorded/ holds what each of scripts/ printed, and seeded-1.1/ has scripts and recordings for the
# learners and commands that release 1.1.0 added. If one of them fails, mend the program. Only where
# NEWS.md says that the numbers have moved, renew them with `tests/release/record`.
#
# written/ holds what release 1.0.0 (commit 8f81ef5) saved from write.nldp and parts/typed.nldp.
# formats-1.1/ and formats-1.2/ hold the files that releases 1.1.0 and 1.2.0 added, and what is read
# from them. cells-1.1/ and spaces-1.1/ hold what 1.1.0 saved from files that are now read
# differently. sessions-1.1/ holds sessions that 1.1.0 saved, each with what that release printed.
# None of those files is ever written again.
#
# The scripts print named values, one name to a line, and no summary or whole table, since wording
# and layout may change. compare.awk says how near a value must be.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

release=$NLDP_SOURCE/tests/release

# agrees NAME: scripts/NAME.nldp prints the values in recorded/NAME.txt.
agrees() {
    nldp -q "$release/scripts/$1.nldp"
    expect_status 0
    compare "$release/recorded/$1.txt" "$HOME/.out"
}

compare() {
    LC_ALL=C awk -f "$release/compare.awk" "$1" "$2"
}

test_generators() { agrees generators; }
test_loaders() { agrees loaders; }
test_local_learners() { agrees local; }
test_central_learners() { agrees central; }
test_stepping() { agrees stepping; }
test_releases_and_their_budget() { agrees releases; }
test_sweeps_and_searches() { agrees sweeps; }
test_audits() { agrees audits; }
test_formulas() { agrees formulas; }
test_the_seed_passes_from_command_to_command() { agrees seeds; }
test_saved_models() { agrees models; }
test_a_saved_session() { agrees session; }
test_saved_shards() { agrees shards; }

test_the_seeds_of_the_second_release() {
    local name
    for name in learners studies; do
        nldp -q "$release/seeded-1.1/$name.nldp"
        expect_status 0
        compare "$release/seeded-1.1/$name.txt" "$HOME/.out"
    done
}

test_the_formats_of_the_second_release() {
    nldp -q "$release/formats-1.1/read.nldp"
    expect_status 0
    compare "$release/formats-1.1/values.txt" "$HOME/.out"
    runs "restore \"$release/formats-1.1/claimed.json\""
    expect_contains "$out" '(claimed)'
}

# In that sweep reveal= applied to ftpl, and not to cover.
test_shards_with_a_key_that_sweeps_no_longer_take_still_merge() {
    prints "t = merge \"$release/written/threshold-shard-1.csv\" \"$release/written/threshold-shard-2.csv\"
        print t.guarantee, t.ignored == 'reveal'" 'none central 0 1'
}

test_shards_of_two_releases_are_not_mixed() {
    refuses "generate threshold n=200; sweep ftpl,cover trials=2 seed=1 shard=2/2; save table 2.csv
        merge \"$release/written/threshold-shard-1.csv\" 2.csv" 'another release of nldp'
}

test_a_stored_set_from_the_first_two_releases_merges() {
    prints "merge \"$release/written/threshold-shard-1.csv\" \\
        \"$release/formats-1.1/threshold-shard-2.csv\"; print table.method" 'ftpl cover'
}

# Release 1.1.0 cut this file at the spaces in its cells, so the model has two columns too many.
test_a_model_of_a_file_that_was_cut_at_spaces_still_predicts() {
    cp "$release"/spaces-1.1/* .
    prints 'm = restore model.json; now = predict m rows.tsv; was = read predictions.csv
        print len(now), max(abs(now.score - was.score)) < 1e-12' '40 1'
}

# The names with ~ are of numbers with noise that is now rounded. NEWS.md says that those move in
# their fourth or fifth digit.
test_sessions_of_the_second_release_keep_their_defaults_and_can_be_saved_again() {
    local name first
    for name in learners secrets; do
        nldp -q "$release/sessions-1.1/$name.nldp" -e 'save session again.nldp'
        expect_status 0
        LC_ALL=C awk -v rough=1e-4 -f "$release/compare.awk" "$release/sessions-1.1/$name.txt" "$HOME/.out"
        first=$out
        expect_contains "$(<again.nldp)" '# nldp session, format 2'
        prints 'source again.nldp' "$first"
    done
}

test_the_formats_of_the_third_release() {
    nldp -q "$release/formats-1.2/read.nldp"
    expect_status 0
    compare "$release/formats-1.2/values.txt" "$HOME/.out"
}

test_the_comparison_allows_only_for_rounding() {
    local change
    printf '%s\n' 'a 0.25 1e+15 inf local' '~b 2' 'c.w 3 0.001' >recorded
    printf '%s\n' 'a 0.25000001 1000000000000001 inf local' 'new 1' '~b 2.00001' \
        'c.w 3 0.0010001' >printed
    compare recorded printed
    for change in s/0.25/0.2500001/ s/0.25/nan/ s/0.25/inf/ s/inf/1e308/ s/local/none/ \
        's/ local//' 's/local/& 1/' 's/b 2/&.0001/' s/0.001/0.001001/ /b/d /b/p d; do
        sed "$change" recorded >printed
        ! compare recorded printed || fail "not noticed: $change"
    done
}

test_renewing_rewrites_only_the_lines_that_moved() {
    printf '%s\n' 'a 0.25' 'b 1' 'c 2' 'stored 3' >recorded
    printf '%s\n' 'a 0.25000001' 'd 4' 'b 1.5' 'stored 5' >printed
    LC_ALL=C awk -v renew='^.$' -f "$release/compare.awk" recorded printed >renewed 2>moved
    printf '%s\n' 'a 0.25' 'b 1.5' 'stored 3' 'd 4' | diff - renewed
    printf '%s\n' b 'c(gone)' 'd(new)' | diff - moved
}

run_tests
