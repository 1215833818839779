#!/usr/bin/env bash
# What the local learners report, and what they refuse.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

data='seed 1; generate mixture d=3 n=600 public=300 test=300'

test_eps_is_what_was_really_spent() {
    prints "$data; learn hinge eps=0.3 degree=6; print run.eps, run.delta" '0.3 0'
    prints "$data; learn logistic protocol=paper degree=1; print run.eps, run.delta" \
        '1.138276736 1e-06'
    prints "$data; learn massart k=7 eps=2; print run.eps, len(run.members)" '2 7'
    prints "$data; learn margin via=sq; print run.eps" 1
    prints "$data; learn lhmn; print run.eps; learn baseline; print run.eps" $'inf\ninf'
}

test_stwn_inherits_the_spending_of_its_start() {
    prints "$data; a = learn moment eps=0.5; learn stwn from=a; print run.eps, run.weak == a.error" \
        '0.5 1'
    prints "$data; a = learn baseline; learn stwn from=a; print run.eps" inf
    prints "$data; learn stwn w=1,0,0; print run.eps" 0
    prints "$data; start stwn angle=0.7; print run.angle" 0.7
}

test_the_public_table_holds_the_vote() {
    prints "$data; learn massart k=3; p = run.public
        print p.rows, min(p.label == sign(p.votes - 1.5))" '300 1'
}

test_bad_options_are_explained() {
    refuses "$data; learn massart k=4" 'k must be odd'
    refuses "$data; learn massart n=3" 'need a private row each'
    refuses "$data; learn hinge degree=17" 'from 1 to 16'
    refuses "$data; learn hinge delta=1" 'a number that is at least 1e-100 and below 1, not 1'
    refuses "$data; learn margin gamma=0" 'a number that is above 0 and at most 1, not 0'
    refuses "$data; learn hinge n=601" 'more than the 600 private rows'
    refuses "$data; learn hinge m=0" 'give radius='
    refuses "$data; learn moment m=0" 'needs at least 1 public row'
    refuses "$data; learn moment mechanism=rr" 'single number'
    refuses "$data; learn selftrain base=moment degree=2" 'no effect with base=moment'
    refuses "$data; learn stwn" 'from=RUN'
    refuses "$data; learn stwn w=1,2" 'w= has 2 numbers'
    refuses "$data; learn stwn w=0,0,0" 'no direction'
    refuses "$data; learn hinge protocol=paper degree=16 eps=0.001" 'overflows'
    refuses 'generate linear n=10; learn hinge' 'real labels'
}

test_bad_data_options_are_explained() {
    refuses 'generate sphere d=1 flip=0.1 where=sector' 'two features'
    refuses 'generate interval from=0.8' 'must be below'
    refuses 'generate sphere d=10001' '10,000'
    refuses 'generate sphere n=1e14' 'memory limit'
}

run_tests
