#!/usr/bin/env bash
# A scripted learner learns of private rows through its reports alone.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"

data='generate sphere d=3 n=1000 m=100 test=100'

# Two files that differ in every private label, and share their public and test rows.
neighbours() {
    printf '%s\n' a,b,y 1,2,1 2,1,0 3,3,1 1,1,0 >held.csv
    printf '%s\n' a,b 1,5 2,6 7,3 >open.csv
    printf '%s\n' a,b,y 4,1,1 5,2,0 6,3,1 7,4,0 >first.csv
    printf '%s\n' a,b,y 4,1,0 5,2,1 6,3,0 7,4,1 >second.csv
}

test_no_session_variable_is_in_reach() {
    local setup="$data; X = data.private; w0 = data.w; s = mean(data.test_y); r = learn baseline
        function peek(); return X; end; function on_device(x, y); return X[1]; end" route
    for route in data.private data.test_x data.w X w0 s r.w 'peek()' '"{s}"' 'ask(on_device, 1)'; do
        refuses "$setup; learner l(); v = $route; return zeros(d); end; learn l" ' here: '
    done
    refuses "$setup; learner l(); w0[1] = 0; return w0; end; learn l" 'w0 has no value yet'
    refuses "$setup; learner l(k=s); return zeros(d); end" 'a default is a constant'
    refuses "$setup; learner l(k=peek()); return zeros(d); end" "no function 'peek'"
    refuses "$setup; randomizer r(z, eps); return z + s; end; randomize r" ' here: '
    refuses "$setup; learner l(); return public.private; end; learn l" "no field 'private'"
    refuses "$setup; learner l(); return public[101]; end; learn l" 'from 1 to 100'
    refuses "$setup; learner l(); return public[11]; end; learn l m=10" 'from 1 to 10'
    refuses "$setup; learner l(); return zeros(d); end; learn l angle=0" "no option 'angle'"
    prints "$setup; learner l(); return defined(X), defined(data.n), defined(n); end; learn l
        print run.w" '0 0 1'
}

test_nothing_outside_is_changed() {
    runs "$data; before = data.private + 0; open = data.public + 0
        function f(x, y, v); x[1] = 5; v[1] = v[1] + y; return v; end
        learner l(); public[1] = 0; v = zeros(d); a = ask(f, n, v); return v; end
        learn l; assert run.w == 0 and data.private == before and data.public == open"
}

test_nobody_speaks_twice() {
    local f='function f(x, y); return y * x; end'
    refuses "$data; $f; learner l(); a = ask(f, n); return ask(f, 1); end; learn l" 'nobody speaks twice'
    prints "$data; $f; learner l(); for i in seq(1, n); w = ask(f, 1); end; return w; end
        learn l eps=0.5; t = budget; print run.steps, max(t.eps)" '1000 0.5'
}

test_a_mistake_is_reported_from_the_rehearsal_on_public_rows() {
    local learner='learner l(); try; a = ask(f, n); else; end; return zeros(d) + 1; end; learn l'
    refuses "$data; function f(x, y); return [0, 0][2 + y]; end; $learner" 'no item'
    refuses "$data; function f(x, y); return zeros(1 + (y < 0)); end; $learner" '1 number for every'
    refuses "$data; function f(x, y); while y < 0; end; return 1; end; $learner" 'works too long'
    refuses "$data; function f(x, y); for i in seq(1, 3); v = zeros(4M); end; return 1; end
        $learner" 'allowance of 80'
}

# The private rows have b of 1 to 4, and the public ones 3 to 6. So two of four users fail.
test_a_device_that_fails_reports_0_and_no_other_changes() {
    neighbours
    local rows='load first.csv public=open.csv test=held.csv shuffle=no
        randomizer bare(z, eps); return z; end; low = min(data.public[:, 2])' body
    local learner='learner l(); return zeros(d) + ask(f, n, min(public[:, 2])); end
        learn l mechanism=bare'
    for body in 'return [0, 0][3]' 'return 1, 2' 'return "{x}"' 'while 1; try; u = 1; end; end' \
        'return zeros(6M)[1] + zeros(6M)[1]'; do
        local f="function f(x, y, low); if x[2] < low; $body; end; return 1; end"
        prints "$rows; $f; $learner; print run.w[1], mean(data.private[:, 2] >= low)" '0.5 0.5'
        nldp -q -e "$rows; $f; $learner reveal=yes"
        expect_status 1
    done
}

test_what_a_device_may_hold_does_not_depend_on_free_memory() {
    prints "$data; set memory=2M; randomizer bare(z, eps); return z; end
        function f(x, y); return zeros(300k)[1] + 1; end
        learner l(); return zeros(d) + ask(f, 4); end; learn l mechanism=bare m=1; print run.w[1]" 1
}

test_a_randomizer_that_fails_on_a_user_reports_as_on_0_and_is_charged() {
    prints "seed 1; generate threshold n=200; randomizer r(z, eps)
        if z[1] != 0 and abs(z[1]) < 0.2; return z[9]; end; return z + 4; end
        t = randomize r; hit = abs(t.z1) < 0.2; b = budget
        print sum(hit) > 0, max(abs(t.r1 - 4 - t.z1 * (1 - hit))) < 0.01, max(b.eps)" '1 1 1'
}

# With a mechanism that says nothing, whatever differs between the two runs has leaked.
test_without_reports_all_that_is_shown_is_the_same() {
    neighbours
    local file shown=()
    for file in first second; do
        cp $file.csv rows.csv
        nldp -s 1 -e "set quiet=yes; load rows.csv public=open.csv test=held.csv shuffle=no; set quiet=no
            randomizer mute(z, eps); return 0 * z; end
            function f(x, y); for i in seq(1, 50 + 9 * y); u = normal(1); end; return y * x / (y > 0); end
            learner l(); w = zeros(d); for t in seq(1, n); w = w + ask(f, 1) + normal(1, d); end; return w; end
            start l mechanism=mute; step; inspect; listing; step 3; inspect; print run.w, run.steps"
        expect_status 0
        shown+=("$out")
    done
    expect_equal "${shown[0]}" "${shown[1]}"
}

test_a_value_is_clipped_and_what_is_not_finite_counts_as_0() {
    prints "$data; randomizer bare(z, eps); return z; end
        function f(x, y); return 30, 0 / 0, 40, 1 / 0; end
        learner l(); return ask(f, n)[:3]; end; learn l mechanism=bare; print run.w" '0.6 0 0.8'
}

run_tests
