#!/usr/bin/env bash
# An installed copy stands alone: it finds its lessons and data wherever it is put.
# If $SEEDS is set, the lessons and the model answers are also tried on that many seeds.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
MAKEFLAGS='' make -C "$(dirname "$NLDP")" install DESTDIR="$stage" prefix=/usr >"$stage/log" 2>&1 ||
    fail "$(<"$stage/log")"
NLDP=$stage/usr/bin/nldp

test_it_reads_its_own_files() {
    prints 'load wdbc; print data.rows' 569
    [[ -s $stage/usr/share/man/man1/nldp.1 && -s $stage/usr/share/man/man5/nldp-language.5 ]] ||
        fail 'a man page is missing'
    [[ -x $stage/usr/share/nldp/solvers/conjunction.py ]] || fail 'the example solver cannot be run'
    mv "$stage/usr/share/nldp/data" data
    refuses 'load wdbc' 'comes with nldp'
    mv data "$stage/usr/share/nldp/data"
}

test_it_is_found_through_the_path_and_a_link() {
    mkdir 'my bin'
    ln -s "$NLDP" 'my bin/nldp'
    expect_equal "$(env PATH="/absent:$PWD/my bin" nldp -q -e 'load wdbc; print data.rows' || true)" 569
}

test_bash_completes_flags_and_scripts() {
    # shellcheck source=/dev/null
    source "$stage/usr/share/bash-completion/completions/nldp"
    touch 'a lesson.nldp' answers.txt
    COMP_WORDS=(nldp --thr) COMP_CWORD=1
    _nldp "$NLDP"
    expect_equal "${COMPREPLY[*]}" --threads
    COMP_WORDS=(nldp a) COMP_CWORD=1
    _nldp "$NLDP"
    expect_equal "${COMPREPLY[*]}" 'a lesson.nldp'
}

test_vim_highlights_a_script() {
    echo 'r = learn hinge eps=0.5; print sqrt(r.eps) # why' >a.nldp
    vim -Nes -u NONE -i NONE --cmd "set runtimepath^=$stage/usr/share/vim/vimfiles" \
        --cmd 'filetype on' --cmd 'syntax on' a.nldp \
        -c "call writefile(map([1, 5, 11, 17, 21, 32, 46], 'synIDattr(synID(1, v:val, 1), \"name\")'), 'kinds')" -c 'quit!'
    expect_equal "$(xargs <kinds)" 'nldpCommand nldpSubject nldpOption nldpNumber nldpFunction nldpComment'
}

test_demo_lists_every_lesson_under_its_own_number() {
    local scripts=("$NLDP_SOURCE"/scripts/*.nldp)
    runs demo
    expect_equal "$(grep -oE '^ +[0-9]+  ' <<<"$out" | sort -u | grep -c .)" "${#scripts[@]}"
}

# The lesson runs to its end at a terminal, judges a reply, and fits each slide into 80 by 24.
teaches() {
    out=$("$NLDP_SOURCE/tools/check-slides" -v "$NLDP" "$1") || fail "$(grep "^$1: " <<<"$out")"
    expect_contains "$out" 'the answer is'
    expect_contains "$out" 'Try it'
}

test_lessons_and_model_answers_hold_on_more_seeds() {
    [[ -n ${SEEDS-} ]] || skip 'SEEDS is not set'
    "$NLDP_SOURCE/tools/try-seeds" "$NLDP" "$SEEDS"
}

for script in "$NLDP_SOURCE"/scripts/*.nldp; do
    lesson=$(basename "$script" .nldp)
    eval "test_lesson_$lesson() { teaches $lesson; }"
done

run_tests
