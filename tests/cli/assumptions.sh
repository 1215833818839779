#!/usr/bin/env bash
# assumptions, against closed forms and on laws that each break one hypothesis.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"

# measures LAW OPTIONS CONDITION: the condition holds of the table `t`.
measures() {
    prints "seed 1; generate $1 n=1 public=0 test=1; t = assumptions $2; print $3" 1
}

# Of 200,000 rows, half measure. For U, a ring of depth 0.1 has 6,000 of them. Its mean density is
# 5% above the rim's, with a deviation of 1.3%. For K, the tail is read where a tenth of the rows
# are nearer, which is 5% low with a deviation of 1%. So 10% leaves about 4 deviations.
test_the_normal_law_has_its_closed_forms() {
    local near='abs(t.U / (2 * pi * exp(0.5)) - 1) < 0.1 and abs(t.K / sqrt(pi / 2) - 1) < 0.1'
    measures 'gaussian d=3' rows=200k "$near and t.isotropic and not t.bounded and not t.theorem11"
    measures 'mixture d=3 mu=4' rows=200k "$near and t.isotropy < 1.03 and abs(t.mu - 4) < 0.01"
}

# A flat density has no bias, and a quarter of 25,000 rows gives a deviation of 1.1%.
test_the_disc_has_its_closed_forms() {
    local near='abs(t.U / (4 * pi) - 1) < 0.06 and t.R <= 2 and t.R > 1.999'
    measures 'ball d=2' rows=50k "$near and t.theorem11 and not t.theorem1 and not t.theorem21"
    measures 'ball d=2' 'rows=50k r=2' "$near"
    measures 'ball d=2' 'rows=50k r=2.2' 't.U == inf'
}

test_each_broken_hypothesis_shows() {
    measures 'ball d=3 stretch=0.1' rows=20k 'abs(t.isotropy / 100 - 1) < 0.06 and t.bounded and not t.clusters'
    measures 'sphere d=4' rows=20k 't.isotropy < 1.1 and abs(t.variance - 1 / 4) < 1e-9 and not t.isotropic'
    measures 'ball d=2 flip=0.1' rows=20k 't.margin < -1.9 and not t.theorem11'
    measures 'margin d=3 gamma=0.2' rows=20k 'abs(t.margin - 0.2) < 0.001 and t.theorem1 and t.U == inf'
    measures 'mixture d=2 tails=ball mu=200' rows=20k 't.theorem21 and t.R < 2.05'
    measures 'mixture d=2 tails=ball mu=20' rows=20k 'not t.theorem21 and t.far > 100'
    measures 'mixture d=2 tails=ball mu=20' 'rows=20k mixture=no' 't.R > 21.9 and not t.isotropic'
}

# The first law is a square of area 12. The second puts half of its rows in a square of area 0.01.
test_scripted_laws_are_measured() {
    prints 'seed 1
        generator square(d=2, spike=0, gap=0)
            w = [1, 0]
            x = uniform(-sqrt(3), sqrt(3), 2)
            if bernoulli(spike); x = uniform(-0.05, 0.05, 2); end
            x[1] = x[1] + gap * sign(x[1])
            return x, sign(x[1])
        end
        generate square n=1 public=0 test=1; t = assumptions rows=40k
        print abs(t.U / 12 - 1) < 0.06, t.theorem11
        generate square spike=0.5 n=1 public=0 test=1; t = assumptions rows=40k
        print abs(t.U / 50 - 1) < 0.15
        generate square gap=0.05 n=1 public=0 test=1; t = assumptions rows=40k mixture=no
        print t.U' $'1 1\n1\ninf'
}

test_a_generator_tells_what_its_rows_hide() {
    measures 'ball d=2 flip=1e-9' rows=5k 't.margin >= 0 and not t.separable and not t.theorem11'
    measures 'ball d=2 shift=1e-9' rows=5k 'not t.alike and not t.theorem11'
    measures 'mixture d=2 mu=1000' 'rows=5k mixture=no' 'not t.bounded and not t.theorem1'
}

# A tenth of the square has its labels flipped with chance 0.45, which is 0.045 on average. A slice
# of 1,250 rows fits there, and its floor is 0.37 with a deviation of 0.014.
test_a_script_shows_its_local_flips_and_its_public_rows() {
    prints 'seed 1
        generator square(chance=0, wider=1)
            w = [1, 0]
            x = uniform(-1, 1, 2)
            y = sign(x[1])
            if x[2] > 0.8 and bernoulli(chance); y = -y; end
            if public; x = x * wider; end
            return x, y
        end
        generate square chance=0.45 n=1 public=0 test=1; t = assumptions rows=20k
        print t.flips > 0.3, t.flips < 0.45, t.alike
        generate square wider=1.2 n=1 public=0 test=1; t = assumptions rows=5k
        print t.flips, t.alike' $'1 1 1\n0 0'
}

test_a_scripted_mixture_is_recognised() {
    prints 'seed 1; generator pair(d=2); y = 2 * bernoulli(0.5) - 1; return 3 * y * direction + normal(1, d), y; end
        generate pair n=1 public=0 test=1; t = assumptions rows=10k; print round(t.mu), t.isotropic' '3 1'
}

test_a_file_is_measured_on_its_public_rows_alone() {
    printf 'a,b,y\n' | tee one.csv >two.csv
    printf 'a,b\n' >public.csv
    for i in $(seq 40); do
        echo "$i,1,$((i % 2))" >>one.csv
        echo "$((i * 1000)),-7,$((i % 2))" >>two.csv
        echo "$((i % 5)).5,$((i / 5))" >>public.csv
    done
    prints 'load one.csv public=public.csv scale=no seed=1; a = assumptions seed=1
        load two.csv public=public.csv scale=no seed=1; b = assumptions seed=1
        print a.rows, a.R == max(norm(data.public)), [a.R, a.U, a.K] == [b.R, b.U, b.K]' '40 1 1 1 1'
    refuses 'load one.csv public=5; assumptions' 'only a file'
    refuses 'load one.csv public=public.csv; assumptions mixture=yes' 'generated rows'
}

test_the_report_and_the_plot() {
    runs 'generate ball d=2 n=1; assumptions rows=20k; plot'
    expect_contains "$out" 'Theorem 11  applies'
    expect_contains "$out" 'U and K are estimates'
    expect_contains "$out" 'in the worst plane'
    prints 'generate threshold n=1; t = assumptions rows=1k; print t.theorem11' 0
}

run_tests
