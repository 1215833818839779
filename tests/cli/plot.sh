#!/usr/bin/env bash
# plot, through real gnuplot; and through a stand-in where a window or a failure is needed.
# shellcheck source=../tap.bash
source "$(dirname "$0")/../tap.bash"
export LC_ALL=C.UTF-8

run='seed 1; generate mixture d=5 n=1000 public=500 test=500; learn selftrain'
curve='for n in 1,2,4,8; append t n=n error=0.4/n low=0.3/n high=0.5/n; end'

need_gnuplot() {
    command -v gnuplot >/dev/null || skip 'gnuplot is not installed'
}

# script COMMANDS: they end in a plot, whose gnuplot script is left in $script.
script() {
    runs "$1 to=plot.gp"
    script=$(<plot.gp)
}

# block NUMBER: the rows of that series in $script.
block() {
    sed -n "/^\$series$1 <</,/^EOD/p" <<<"$script" | sed '/EOD/d'
}

# stand_in BODY: a gnuplot that knows the qt terminal. It adds its arguments and its script to the
# files `arguments` and `received`, and runs BODY at the end of each plot.
stand_in() {
    mkdir bin
    cat >bin/gnuplot <<END
#!/bin/sh
while IFS= read -r line; do
    printf '%s\n' "\$line" >>received
    case \$line in
    *GPVAL_TERMINALS*) echo ' dumb qt svg '; exit ;;
    *'nldp drew'*) echo "\$@ \$\$" >>arguments; $1 ;;
    esac
done
[ "\$2" = -p ] || { $1; }
END
    chmod +x bin/gnuplot
    PATH=$PWD/bin:$PATH
}

test_each_format_is_what_its_name_says() {
    need_gnuplot
    runs "$run; plot to=a.png; plot to=a.SVG; plot to=a.pdf; plot to=a.txt; plot to=a.gp"
    expect_equal "$(head -c 4 a.png | tail -c 3)" PNG
    expect_equal "$(head -c 4 a.pdf)" %PDF
    expect_contains "$(<a.SVG)" '>best possible<'
    expect_contains "$(<a.txt)" 'self-train'
    expect_contains "$(gnuplot -d -e 'set terminal dumb' a.gp)" 'best possible'
    refuses "$run; plot to=a.jpeg" '.png, .svg, .pdf, .gif, .txt or .gp'
}

test_several_bands_become_thin_bars_that_stand_apart() {
    script 'for k in 1,2; for n in 1,2,3; append t k=k n=n error=k low=0 high=3; end; end; plot t x=n y=error by=k'
    expect_lacks "$script" filledcurves
    expect_equal "$(grep -o 'using ([^:]*:3:.* with vectors' <<<"$script" | sort -u | count_lines)" 2
}

test_curves_that_would_pass_the_memory_limit_are_refused() {
    local long='set memory=20M; t = table("x", seq(1, 100k), "a", 1)'
    runs "$long; plot t x=x y=a to=a.txt"
    refuses "$long; plot t t t t t t t t x=x y=a to=a.txt" 'the plot'
}

test_a_file_is_written_whatever_gnuterm_says() {
    need_gnuplot
    GNUTERM=no-such-terminal runs "$curve; plot t to=a.svg"
    expect_contains "$(<a.svg)" '</svg>'
}

test_each_panel_has_its_own_blocks_before_the_multiplot() {
    script 'for p in 1,2,3; for n in 1,2; append t p=p n=n e=10*p+n; end; end; plot t x=n y=e panel=p'
    expect_equal "$(block 1) $(block 3)" $'1 11\n2 12 1 31\n2 32'
    expect_lacks "${script#*set multiplot}" EOD
    expect_equal "$(grep -o '^plot .series[0-9]' <<<"$script" | tr -dc 0-9)" 123
}

test_a_window_loads_its_figure_from_a_file_that_is_then_removed() {
    mkdir scratch
    stand_in '[ -s loaded ] || cat scratch/* >loaded; echo nldp drew 0 >&2'
    TMPDIR=$PWD/scratch runs "$curve; set terminal=qt; plot t"
    expect_contains "$(<received)" 'load "/'
    expect_lacks "$(<received)" EOD
    expect_contains "$(<loaded)" EOD
    expect_equal "$(ls scratch)" ''
}

test_a_text_plot_puts_points_over_their_ticks() {
    PATH=$PWD LC_ALL=C runs 'append t a=1 b=10; append t a=2 b=20; append t a=3 b=30; plot t style=points'
    local axis row before
    axis=$(grep -e '+---' <<<"$out")
    for height in 10 20 30; do
        row=$(grep "^$height +" <<<"$out")
        before=${row%o}
        expect_equal "${axis:${#before}:1}" +
    done
}

test_a_run_is_drawn_as_its_history() {
    script "$run; h = run.history; print h.error; plot run"
    local history
    history=$(grep -E '^[0-9.e -]+$' <<<"$out")
    expect_equal "$(block 1 | count_lines)" $(($(wc -w <<<"$history")))
    expect_equal "$(block 1 | sed -n '5s/.* //p')" "$(cut -d' ' -f5 <<<"$history")"
    expect_contains "$script" 'title "best possible"'
}

test_a_table_gets_bands_log_axes_and_ticks_at_its_values() {
    script "$curve; plot t"
    expect_equal "$(block 1 | head -n 1)" '1 0.4 0.3 0.5'
    expect_contains "$script" filledcurves
    expect_contains "$script" 'set logscale x'
    expect_contains "$script" 'set xtics ("1" 1, "2" 2, "4" 4, "8" 8)'
    script "$curve; plot t log=none xrange=0,10"
    expect_lacks "$script" logscale
    script 'for k in 1,2,3,4; append t k=k v=k; end; plot t'
    expect_lacks "$script" logscale
}

test_each_group_and_each_table_gets_a_curve() {
    script 'for n in 2,1; append t method="a" n=n error=n; append t method="b" n=n error=3*n; end
        append bound d=7 n=1 error=9; plot t bound'
    expect_equal "$(block 1; block 2; block 3)" $'1 1\n2 2\n1 3\n2 6\n1 9'
    expect_contains "$script" 'title "b (t)"'
    expect_contains "$script" 'title "bound"'
}

test_each_curve_of_a_long_table_is_thinned_and_keeps_its_outline() {
    awk 'BEGIN { print "who,x,y"; for (i = 0; i < 20000; i++) print "a," i "," (i == 12345) "\nb," i ",2" }' >t.csv
    script 'read t.csv; plot x=x y=y by=who'
    expect_contains "$err" 'of the 40,000 points'
    expect_equal "$(block 1 | grep ' 1$')" '12345 1'
    expect_equal "$(block 2 | sed -n '1p;$p')" $'0 2\n19999 2'
    (($(block 2 | count_lines) <= 1600)) || fail 'the curve was not thinned'
    script 'read t.csv; plot x=x y=y by=who xrange=100,199'
    expect_equal "$(block 2 | awk '$1 >= 100 && $1 <= 199' | count_lines)" 100
}

test_a_thinned_cloud_keeps_rows_that_take_turns_and_its_outliers() {
    awk 'BEGIN { print "x,y"; for (i = 0; i < 40000; i++) print i "," (i == 777 ? 9 : i % 2) }' >t.csv
    script 'read t.csv; plot style=points'
    expect_contains "$(block 1)" '777 9'
    expect_equal "$(block 1 | awk '{ n[$2]++ } END { print (n[0] > 1800), (n[1] > 1800), (NR < 4200) }')" '1 1 1'
}

test_panels_split_the_rows_and_share_one_key() {
    local table='for n in 1,2; append t s="p" who="a" n=n v=n; append t s="q" who="a" n=n v=5*n; end
        append t s="q" who="b" n=1 v=7'
    script "$table; plot t panel=s"
    expect_contains "$script" 'set multiplot layout 1, 2'
    expect_equal "$(block 1 && block 3)" $'1 1\n2 2\n1 5\n2 10'
    expect_equal "$(block 4)" '1 7'
    expect_equal "$(grep -c '^set key at' plot.gp)" 1
    runs "$table; plot t panel=s"
    expect_equal "$(grep -cE '^p +q$|^─● a +─■ b$' <<<"$out")" 2
    refuses "$table; plot t panel=z" "no column 'z'"
    refuses 'for i in seq(1,13); append t s=i n=1 v=i; end; plot t panel=s' '13 panels'
    need_gnuplot
    runs "$table; plot t panel=s size=5,2.5 to=a.svg"
    expect_contains "$(<a.svg)" 'viewBox="0 0 500 250"'
}

# colour_of TITLE: that of the curve with this title in $script.
colour_of() {
    grep "title \"$1" <<<"$script" | grep -o '#[0-9A-F]*'
}

test_a_method_keeps_its_colour() {
    local small='generate sphere d=3 n=200 public=50 test=50' colour
    script "$small; sweep moment,hinge eps=1,2 trials=1; plot"
    colour=$(colour_of hinge)
    [[ $colour != "$(colour_of moment)" ]] || fail 'two methods share a colour'
    script "$small; sweep hinge,logistic eps=1,2 trials=1; plot"
    expect_equal "$(colour_of hinge)" "$colour"
    runs "$small; sweep moment,erm,hinge,baseline n=100,200 trials=1; plot"
    expect_equal "$(grep -o '─[^ ]* [a-z]' <<<"$out" | cut -d' ' -f1 | sort -u | count_lines)" 4
    script "$small; learn hinge; plot run"
    expect_equal "$(colour_of hinge)" "$colour"
    script "$small; hinge = learn hinge; b = learn erm; plot b hinge y=auc"
    expect_equal "$(colour_of hinge)" "$colour"
    script "$small; a = learn hinge; b = learn hinge; plot a.roc b.roc"
    expect_equal "$(colour_of a.roc)" "$colour"
    [[ $colour != "$(colour_of b.roc)" ]] || fail 'two runs share a colour'
}

test_the_key_keeps_off_a_band() {
    printf '%s\n' g,x,error,low,high a,1,1,0,2 a,2,1,0,2 a,3,1,0,9 b,1,2,1,3 b,3,2,1,3 >t.csv
    script 'read t.csv; plot log=none'
    expect_contains "$script" 'set key inside top left'
}

test_a_title_promises_no_interval_that_is_not_drawn() {
    local sweep='generate sphere d=3 n=200 public=50 test=50; sweep moment eps=1,2 trials=2 measure=auc'
    script "$sweep; plot y=auc"
    expect_contains "$script" 'means of 2 trials"'
    script "$sweep; plot y=auc,error"
    expect_contains "$script" 'intervals"'
}

test_errors_that_were_rescaled_get_no_line_of_guessing() {
    local sweep='load wdbc; t = sweep moment eps=1,2 trials=1'
    script "$sweep; plot t"
    expect_contains "$script" guessing
    script "$sweep; t.error = 100 * t.error; plot t"
    expect_lacks "$script" guessing
}

test_a_gif_of_a_run_on_its_data_has_a_frame_for_many_steps() {
    stand_in 'echo picture'
    runs "$run; print \"last {run.error:.4f}\"; plot run data to=a.gif"
    expect_contains "$(<received)" 'gif animate'
    (($(grep '^set title' received | sort -u | count_lines) > 20)) || fail 'too few frames'
    expect_contains "$(grep '^set title' received | tail -n 1)" "done: test error $(sed -n 's/^last //p' <<<"$out")"
    expect_equal "$(grep '^set xrange' received | sort -u | count_lines)" 1
    refuses 'generate sphere n=100 public=50 test=50; learn erm; plot run data to=b.gif' 'nothing would move'
    rm bin/gnuplot
    need_gnuplot
    runs "$run; plot run data size=2,1.5 to=a.gif"
    expect_equal "$(head -c 6 a.gif)" GIF89a
}

test_a_bare_plot_draws_what_was_just_printed_or_says_what_it_drew() {
    runs "$run; a = audit rr trials=1000 seed=1; plot a to=named.gp"
    script "$run; audit rr trials=1000 seed=1; plot"
    expect_equal "$script" "$(<named.gp)"
    refuses "append t a=1 b=2; audit rr trials=1000; plot x=a y=b" "no column 'b'"
    script "$run; audit rr trials=1000; learn moment; plot"
    expect_contains "$script" 'title "moment"'
    script "$run; budget; plot"
    expect_contains "$err" "this is a plot of 'run'"
    refuses plot 'there is none yet'
}

test_a_guide_is_a_power_law_through_the_first_point() {
    script "$curve; plot t guide=2"
    expect_equal "$(block 2 | head -n 1)" '1 0.4'
    expect_equal "$(block 2 | awk '{ printf "%.6f\n", $2 / $1 ^ 2 }' | sort -u)" 0.400000
}

test_zero_keeps_a_place_on_a_log_axis_and_infinity_is_reported() {
    need_gnuplot
    local table='append t n=1 e=0.1; append t n=2 e=0.01; append t n=3 e=0; append t n=4 e=inf'
    script "$table; plot t log=y"
    expect_contains "$script" "set ytics (\"0\" $(block 1 | sed -n '3s/.* //p'),"
    expect_contains "$err" 'left out 1 point that is infinite'
    runs "$table; plot t log=xy to=a.svg; plot t log=xy"
}

test_a_boundary_is_drawn_at_its_true_angle() {
    script "seed 1; generate sphere d=30 n=3000 public=200 test=200; learn hinge
        print \"angle {run.angle:.4f}\"; plot data run"
    expect_equal "angle $(block 4 | awk 'NR == 1 { printf "%.4f", atan2(sqrt($1 ^ 2), -$2) }')" \
        "$(grep '^angle' <<<"$out")"
}

test_a_committee_shows_its_members_and_the_rows_it_mislabels() {
    script 'seed 1; generate sphere d=3 n=900 public=400 test=100; learn massart k=3
        p = run.public; print "wrong", sum(p.label != p.truth); plot data run'
    expect_equal "$(block 4 | grep -c .)" 6
    expect_equal "wrong $(block 5 | count_lines)" "$(grep '^wrong' <<<"$out")"
}

test_the_side_called_plus_one_is_shaded_and_the_key_has_each_error() {
    local data='seed 1; generate threshold n=300 public=20 test=1000; learn erm'
    runs "$data; print run.error; plot data run"
    expect_contains "$out" '░░ says +1'
    expect_contains "$out" "erm, error $(grep -xE '[0-9.]+' <<<"$out")"
    grep -qE '[│┤] [^░]+░{10}' <<<"$out" || fail 'the right side is not shaded' "$out"
    expect_lacks "$out" '│░'
}

test_a_run_without_a_curve_is_drawn_as_its_work_and_secrets_only_when_asked() {
    local data='seed 1; generate threshold n=500 public=100 test=100' pair
    for pair in 'cover:12 of 101 candidates' 'erm:says +1' 'ftpl:labelled +1' 'ftrl:with noise' \
        'pate k=10 queries=50:votes for +1'; do
        runs "$data; learn ${pair%:*}; print run.error; plot run"
        expect_contains "$out" "${pair#*:}"
        expect_contains "$out" ", error $(grep -xE '[0-9.]+' <<<"$out")"
        expect_lacks "$out" 'before the noise'
        expect_lacks "$out" 'errors on the private rows'
    done
    runs "$data; learn cover reveal=yes; plot run; learn ftrl reveal=yes; plot run"
    expect_contains "$out" 'errors on the private rows'
    expect_contains "$out" 'before the noise'
    runs "$data; start cover; step; plot run"
    expect_contains "$out" '12 of 101 candidates'
    script "$data; learn pate k=10 queries=50; plot run y=error"
    expect_contains "$script" 'set xlabel "step"'
    script "$data; learn cover; plot run log=y"
    expect_contains "$script" 'set xlabel "step"'
}

test_classes_have_the_names_that_the_file_gives_them() {
    { echo size,risk; seq 200 | awk '{ print $1 "," ($1 > 100 ? "high" : "low") }'; } >risks.csv
    runs 'load risks.csv positive=high; learn baseline; plot data run'
    expect_contains "$out" '∘ low    + high   ░░ says high'
}

test_every_kind_of_model_can_be_drawn_on_its_data() {
    need_gnuplot
    local rows='n=300 public=60 test=50' pair
    for pair in 'threshold:ftpl reveal=yes' 'interval:ftpl class=interval' 'sphere d=2:cover' \
        'sphere d=4:erm' 'sphere d=1:moment' 'linear d=3:ftrl' 'linear d=1:baseline'; do
        runs "generate ${pair%:*} $rows; learn ${pair#*:}; plot data run; plot data run to=a.svg; plot run"
        expect_contains "$(<a.svg)" ">$(cut -d' ' -f1 <<<"${pair#*:}"), error "
    done
}

test_a_model_without_a_boundary_is_still_in_the_key() {
    need_gnuplot
    runs 'generate threshold at=1 n=50 public=20 test=5; learn erm; plot data run to=a.svg'
    expect_contains "$(<a.svg)" '>erm, error '
}

test_awkward_tables_are_drawn() {
    need_gnuplot
    local table
    for table in 'a=1' 'a=0 b=0' 'a=1e200 b=-1e200; append t a=-1e-200 b=1e200' 'w="x" b=2' \
        'a=1 b=5; append t a=1 b=5' 'a=1 b=1e-300; append t a=2 b=1e240; append t a=3 b=1'; do
        runs "append t $table; plot t; plot t to=a.svg"
        expect_contains "$(<a.svg)" '</svg>'
    done
}

test_what_cannot_be_drawn_is_refused_with_the_reason() {
    refuses 'append t w="a"; plot t' 'no column of numbers'
    refuses 'append t a=1 b=inf; plot t y=b' 'nothing to draw'
    refuses 'append t a=1 b=-1; plot t log=y' 'needs a value above 0'
    refuses "$curve; plot t y=eror" "did you mean 'error'"
    refuses "$curve; plot t xrange=2,1" 'the lower first'
    refuses "$run; plot run x=step" 'x= is for plots of tables'
    refuses "$run; $curve; plot t run" 'only with other tables'
    refuses "$run; generate sphere d=2 n=10; plot data run" 'has 5 features'
    refuses 'generate threshold n=50; start erm; plot run' 'no model yet'
}

# shellcheck disable=SC2016 # the quotes, backquotes and dollars are the point
test_titles_labels_and_file_names_stay_text() {
    need_gnuplot
    local words='"; system("touch ran") # `touch ran` $(touch ran) %d %s \1 a_b^c @x'
    runs "append t w='$words' v=1; append t w='EOD' v=2
        plot t title='$words' xlabel='$words' to='|touch ran \`touch ran\` \"a\".svg'
        plot t title=\"it's\" ylabel='$words' to=b.gp
        plot t title='$words'"
    gnuplot -d -e 'set terminal dumb' b.gp >/dev/null
    [[ ! -e ran ]] || fail 'a title or a file name was run as a command'
    expect_contains "$out" "$words"
    expect_equal "$(grep -cF ">$words<" '|touch ran `touch ran` "a".svg')" 2
}

test_a_missing_gnuplot_says_how_to_install_it_and_the_session_goes_on() {
    PATH=$PWD prints "$curve; try; plot t to=a.png; else; print contains(failure, 'apt install gnuplot'); end" 1
}

test_a_full_disk_is_an_error() {
    need_gnuplot
    [[ -w /dev/full ]] || skip 'there is no /dev/full'
    ln -s /dev/full full.svg
    refuses "$curve; plot t to=full.svg" 'No space left on device'
}

test_a_failed_plot_gives_the_complaint_and_keeps_the_old_file() {
    stand_in 'echo half a picture; echo "  line 9: out of ink" >&2; exit 1'
    echo old >a.png
    refuses "$curve; plot t to=a.png" 'gnuplot failed: line 9: out of ink'
    expect_equal "$(<a.png)" old
}

test_with_a_display_all_plots_go_to_one_window_and_say_so() {
    stand_in 'echo nldp drew 0 >&2'
    DISPLAY=:stand-in runs "$curve; plot t; plot t log=none"
    expect_equal "$(count_lines <arguments) $(sort -u arguments | cut -d' ' -f1,2)" '2 -d -p'
    expect_contains "$(<received)" 'set terminal qt noenhanced'
    expect_contains "$out" "in gnuplot's window"
    expect_lacks "$out" '└'
}

test_a_window_that_will_not_open_falls_back_to_text() {
    stand_in 'exit 1'
    DISPLAY=:stand-in runs "$curve; plot t"
    expect_contains "$out" '●'
    expect_contains "$err" 'so plots are drawn as text'
}

# As gnuplot's qt does: it complains, and then waits for a window that never comes.
test_an_unreachable_display_is_not_waited_for_and_is_named_once() {
    stand_in 'echo "qt.qpa.xcb: could not connect to display" >&2; sleep 600'
    DISPLAY=:stand-in runs "$curve; plot t; plot t"
    expect_equal "$(grep -c '└' <<<"$out")" 2
    expect_equal "$(grep -c "cannot reach the display ':stand-in'" <<<"$err")" 1
}

# As the far end of a dead ssh connection: it accepts, and says nothing.
test_a_silent_display_is_found_out_without_gnuplot() {
    perl -MDynaLoader -MIO::Socket::INET -e 'exit !DynaLoader::dl_load_file("libxcb.so.1")' ||
        skip 'there is no libxcb, or no perl'
    stand_in 'echo nldp drew 0 >&2'
    local port listener
    exec 7< <(exec perl -MIO::Socket::INET -e '$| = 1; $s = IO::Socket::INET->new(Listen => 5,
        LocalAddr => "127.0.0.1"); print $s->sockport, " $$\n"; sleep 60')
    read -r port listener <&7
    WAYLAND_DISPLAY='' DISPLAY=127.0.0.1:$((port - 6000)) runs "$curve; plot t; plot t"
    kill "$listener"
    expect_equal "$(grep -c '└' <<<"$out")" 2
    expect_equal "$(grep -c "the display '127.0.0.1:[0-9]*' does not answer" <<<"$err")" 1
}

test_sixel_plots_scroll_under_gnuplot_6_and_have_true_colour() {
    need_gnuplot
    runs "set terminal=sixelgd; $curve; plot t"
    expect_contains "$out" $'\033P'
    stand_in 'echo picture'
    runs "set terminal=sixelgd; $curve; plot t"
    expect_contains "$(<received)" '>= 6) { set terminal sixelgd truecolor scroll'
}

test_set_terminal_takes_names_and_sizes_but_no_code() {
    stand_in 'echo nldp drew 0 >&2'
    runs "set terminal='qt size 900,600'; $curve; plot t"
    expect_contains "$(<received)" 'set terminal qt size 900,600 noenhanced'
    refuses "set terminal='qt; system(1)'; $curve; plot t" 'terminal'
    refuses "set terminal=png; $curve; plot t" 'to= writes files'
}

run_tests
