#!/usr/bin/env bash
# --report, save session FILE.html, demo FILE, and the course's handouts.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"

need_gnuplot() {
    command -v gnuplot >/dev/null || skip 'gnuplot is not installed'
}

lesson() {
    cat >lesson.nldp <<'END'
# 3. halves and doubles
say "Guess ε first."
set pace=2
x = 21
pause
print 2 * x
assert x == 21
for n in 1,2
    append t n=n word="w{n}" half=n/2
end
pause
print t
END
}

test_a_page_has_prose_commands_results_tables_and_folds() {
    lesson
    LC_ALL=C nldp --report a.html lesson.nldp
    expect_status 0
    expect_equal "$out$err" 'wrote a.html'
    expect_equal "$(sed -n '/<h1>/,/<footer>/p' a.html | sed '$d;/^$/d')" '<h1>3. Halves and doubles</h1>
<p>Guess ε first.</p>
<pre><kbd>x = 21</kbd>
</pre>
<details><summary>Go on</summary>
<pre><kbd>print 2 * x</kbd>
42
<kbd>for n in 1,2
    append t n=n word=&quot;w{n}&quot; half=n/2
end</kbd>
</pre>
</details>
<details><summary>Go on</summary>
<pre><kbd>print t</kbd>
</pre>
<figure><table>
<tr><th class="r">n</th><th>word</th><th class="r">half</th></tr>
<tr><td class="r">1</td><td>w1</td><td class="r">0.5</td></tr>
<tr><td class="r">2</td><td>w2</td><td class="r">1&puncsp;&numsp;</td></tr>
</table></figure>
</details>'
}

test_markdown_has_tables_and_its_figures_beside_it() {
    need_gnuplot
    lesson
    mkdir out
    nldp -q --report 'out/my notes.md' lesson.nldp -e 'plot t x=n title="[Half]"'
    expect_equal "$status$out$err" 0
    expect_contains "$(<'out/my notes.md')" $'    nldp> print 2 * x\n    42\n'
    expect_contains "$(<'out/my notes.md')" $'| n | word | half |\n|---:|---|---:|\n| 1 | w1 | 0.5 |'
    expect_contains "$(<'out/my notes.md')" '![\[Half\]](my%20notes-1.svg)'
    expect_contains "$(<'out/my notes-1.svg')" '>[Half]<'
}

test_figures_are_inline_and_open_no_window() {
    need_gnuplot
    DISPLAY=:stand-in nldp --report a.html -e 'append t a=1 b=2; set terminal=qt; plot t; plot t to=t.gp'
    expect_equal "$status $err" '0 wrote a.html'
    expect_equal "$(grep -c '^<svg' a.html)" 2
    expect_lacks "$(<a.html)" '<?xml'
}

test_text_stays_text() {
    need_gnuplot
    local words='</title></text></pre><i>a</i> &lt; *b* | c' format
    printf '# %s\n' "$words" >s.nldp
    printf '%s\n' "w = '$words'" 'say "{w}"; say "1. one"; print w' 'append t a=1 b=2 w=w; append t a=2 b=1 w=w; print t' \
        'plot t by=w title="{w}" xlabel="{w}"' >>s.nldp
    for format in html md; do
        nldp --report "a.$format" s.nldp
        expect_status 0
    done
    expect_lacks "$(cat a.html a-1.svg; grep -v '^    ' a.md)" '<i>'
    expect_contains "$(<a.html)" '<p>&lt;/title&gt;&lt;/text&gt;&lt;/pre&gt;&lt;i&gt;a&lt;/i&gt; &amp;lt; *b* | c</p>'
    expect_contains "$(<a.md)" '\&lt; \*b\* \| c |'
    expect_contains "$(<a.md)" '1\. one'
    nldp --report b.md -e 'say "https://a.example/b_c www.a.example"'
    expect_contains "$(<b.md)" 'https\://a.example/b\_c www\.a.example'
    runs 'append t link="https://a.example/b_c www.a.example"; save t t.md'
    expect_contains "$(<t.md)" '| https\://a.example/b\_c www\.a.example |'
    nldp --report b.html -D $'word=a\x01\xff' -e 'print word'
    expect_contains "$(<b.html)" 'a��'
}

test_warnings_are_on_the_page_and_an_unchosen_seed_is_not() {
    need_gnuplot
    nldp --report a.html -e 'append t a=1 b=1; append t a=2 b=inf; plot t'
    expect_contains "$(<a.html)" '<p class="warning">Warning: left out 1 point'
    expect_lacks "$(<a.html)" seed
    nldp --seed 5 --report a.html -e 'x = 1'
    expect_contains "$(<a.html)" 'with --seed 5.'
}

test_a_page_names_no_file_of_the_installation() {
    nldp --report a.html -e 'verify littlestone'
    expect_contains "$(<a.html)" "'help littlestone' explains it."
    expect_lacks "$(<a.html)" littlestone.nldp
}

test_a_failure_leaves_the_old_page() {
    echo old >a.html
    nldp --report a.html -e 'print 1; print nothing'
    expect_status 1
    PATH=$PWD nldp --report a.html -e 'append t a=1 b=2; plot t'
    expect_status 1
    expect_contains "$err" 'apt install gnuplot'
    expect_equal "$(<a.html)" old
    lesson
    nldp --report lesson.nldp
    expect_status 2
    expect_contains "$(<lesson.nldp)" halves
}

test_endless_output_is_cut() {
    nldp --report a.html -e 'for i in seq(1, 50000); print i; end; print "after"'
    expect_contains "$(<a.html)" $'…\n'
    expect_contains "$(<a.html)" after
    expect_lacks "$(<a.html)" 49999
}

test_a_saved_session_shows_what_was_typed_but_not_its_mistakes() {
    nldp --norc -i <<<$'x = 6\nprint y\nprint x * 7\nsave session s.html\nsave session s.md'
    expect_contains "$(<s.html)" $'<pre><kbd>x = 6</kbd>\n<kbd>print x * 7</kbd>\n42\n</pre>'
    expect_contains "$(<s.md)" $'    nldp> print x * 7\n    42\n'
    refuses 'save session s.pdf' '.html or .md'
}

test_demo_runs_a_file_as_a_lesson() {
    lesson
    runs 'x = 1; demo lesson.nldp; print x'
    expect_contains "$out" $'nldp> print 2 * x\n42\n'
    expect_lacks "$out" assert
    expect_equal "${out##*$'\n'}" 1
    refuses 'demo absent.nldp' "cannot read 'absent.nldp'"
}

# With a stand-in for the program's --report, since every lesson is run elsewhere.
test_the_index_links_every_lesson_under_its_week() {
    cat >stand-in <<END
#!/bin/sh
if [ "\$1" = -e ]; then exec "$NLDP" "\$@"; fi
cp "\$6" "\$5"
END
    chmod +x stand-in
    "$NLDP_SOURCE/tools/make-handouts" ./stand-in course >/dev/null
    local script
    for script in "$NLDP_SOURCE"/scripts/*.nldp; do
        cmp "$script" "course/$(basename "$script" .nldp).html"
        expect_contains "$(<course/index.html)" \
            "href=\"$(basename "$script" .nldp).html\">$(sed -n '1{s/^# [0-9]*\. //;s/&/\&amp;/g;s/</\&lt;/g;p;}' "$script" | sed 's/^ *//')</a>"
    done
    expect_contains "$(<course/index.html)" '<h2>Week 1: '
}

run_tests
