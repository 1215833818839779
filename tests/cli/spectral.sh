#!/usr/bin/env bash
# The learner spectral on awkward data, and its saved models.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

fixture=$NLDP_SOURCE/tests/fixtures/model-format-2-spectral.json

# disc ROWS [GAPS]: the label says whether (u, v) lies in a disc, which no halfspace can tell.
disc() {
    awk -v rows="$1" -v gaps="${2:-0}" 'BEGIN { print "u,v,y"
        for (i = 1; i <= rows; i++) {
            u = 2 * ((i * 0.7548776662) % 1) - 1; v = 2 * ((i * 0.5698402910) % 1) - 1
            print (gaps && i % gaps == 0 ? "?" : u) "," v "," (u * u + v * v < 0.6 ? "in" : "out")
        } }' >disc.csv
}

# The scores, by hand: 2a + 3·exp(-(g/2 - 1)²) - 1, where at x1 = 0, 1, 3 and beyond
# (a, g) is (-1, 0), (0, 2), (0.5, 3) and (1, 4).
test_a_saved_model_predicts_these_exact_scores() {
    printf 'x1\n-7\n1\n3\n99\n' >rows.csv
    runs "restore '$fixture'; p = predict rows.csv
        assert max(abs(p.score - [3 * exp(-1) - 3, 2, 3 * exp(-0.25), 1 + 3 * exp(-1)])) < 1e-12"
}

test_a_damaged_model_is_refused() {
    local edit message
    while IFS='|' read -r edit message; do
        sed "$edit" "$fixture" >bad.json
        refuses 'restore bad.json' "$message"
    done <<'END'
s/\[0, 1, 5\]/[0, 5, 1]/|a rising "x"
s/\[0, 2, 4\]/[0, 2]/|as many numbers
s/"ranks"/"tanks"/|a table for each of the 1 features
s/\[\[0.5\]\]/[[0.5, 1]]/|"metric" is missing, or is not a list of rows of 1
s/\[\[1\]\]/[]/|unless both are empty
s/\[2, 3, -1\]/[2, 3]/|"weights" does not hold
END
}

test_a_restored_model_predicts_what_the_original_did() {
    disc 1500
    local options
    for options in '' 'bumps=0 trust=central'; do
        runs "seed 1; load disc.csv; learn spectral $options; save run m.json
            predict run disc.csv to=a.csv; back = restore m.json; predict back disc.csv to=b.csv"
        cmp a.csv b.csv
        expect_contains "$(<m.json)" '"format": 3'
    done
}

# A tenth of the rows lack u, and about a quarter of those cannot be told without it.
test_it_learns_a_disc_with_missing_cells_where_moment_cannot() {
    disc 8000 10
    runs 'seed 1; load disc.csv; curved = learn spectral eps=4; flat = learn moment eps=4
        assert curved.error < 0.15 and flat.error > 0.3'
}

# With every row public too, spectral shows ψ of the private rows, and at the least point the
# gradient Σ -y·ψ/(1 + exp(y⟨w,ψ⟩)) + w/4 is 0.
test_its_control_is_logistic_regression_on_the_same_features() {
    disc 300
    runs 'load disc.csv public=disc.csv test=disc.csv shuffle=no
        s = start spectral bumps=8; psi = s.vars.psi; y = data.private_y
        learn ranklogit bumps=8; w = run.vars.w; score = dot(psi, w); gradient = w / 4
        for i in seq(1, 300)
            gradient = gradient - y[i] * psi[i] / (1 + exp(y[i] * score[i]))
        end
        assert norm(gradient) < 1e-5 and norm(w) > 1 and run.eps == inf
        save run m.json; back = restore m.json; p = predict back disc.csv
        assert max(abs(p.score - score)) < 1e-9'
}

test_its_boundary_is_drawn_on_the_circle() {
    disc 8000
    runs 'seed 1; load disc.csv; learn spectral eps=100 trust=central; plot data run to=p.gp'
    # The last block is the boundary. In standard units the circle's radius is √(0.6·3) = 1.34.
    awk '/<< *EOD/ { count = bad = 0; inside = 1; next } /^EOD/ { inside = 0 }
        inside && $1 ~ /^-?[0-9]/ { count++; r = sqrt($1 * $1 + $2 * $2); bad += r < 1.1 || r > 1.6 }
        END { exit !(count > 100 && bad == 0) }' p.gp || fail "$(tail -n 40 p.gp)"
}

test_it_takes_wide_rows_and_few_public_ones() {
    runs 'seed 1; generate mixture d=300 n=2000 public=400 test=500
        learn spectral eps=8; assert run.error < 0.1
        generate mixture d=5 n=2000 public=10 test=500
        learn spectral eps=8; assert run.error < 0.25
        learn spectral m=1; assert run.done'
    refuses 'generate sphere d=3 n=100; learn spectral m=0' 'needs at least 1 public row'
    refuses 'generate linear d=3 n=100; learn spectral' 'learns two classes'
}

test_private_rows_do_not_shape_the_map() {
    disc 1000
    awk -F, -v OFS=, 'NR > 1 && NR <= 600 { $1 = 9 * $2; $3 = NR % 2 ? "in" : "out" } 1' \
        disc.csv >other.csv
    local file
    for file in disc other; do
        runs "seed 1; load $file.csv shuffle=no; learn spectral trust=central; save run $file.json"
        sed -n '/"ranks"/,$p' $file.json >$file.map
    done
    expect_contains "$(<disc.map)" landmarks
    cmp disc.map other.map
}

test_the_audit_passes_it_and_catches_halved_noise() {
    runs 'seed 1; a = audit spectral trials=20k; assert a.violated == 0 and a.lower > 0.7
        a = audit spectral trials=20k flaw=halfnoise; assert a.lower > 1'
}

run_tests
