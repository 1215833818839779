#!/usr/bin/env bash
# The separator, the quotes, the header and the end of a table are found with no option, and damage
# is still refused.
# shellcheck source=../tap.bash disable=SC2016 # awk's programs are in single quotes
source "$NLDP_SOURCE/tests/tap.bash"

# table ROWS [PROGRAM]: prints a table with tabs. The awk program may edit row i, or the header at 0.
table() {
    awk -v rows="$1" 'BEGIN {
        FS = OFS = "\t"
        split("east north south", areas, " ")
        for (i = 0; i <= rows; i++) {
            $0 = "age\tspend\tarea\trenewed"
            if (i > 0)
                $0 = 20 + i * i % 47 OFS 1000 + i * 37 % 811 ".25" OFS areas[1 + i % 3] OFS (i % 5 < 2 ? "yes" : "no")
            '"${2-}"'
            print
        }
    }'
}

commas() {
    table "$@" | tr '\t' ,
}

# like CLEAN [OPTIONS]: `read` and `load` make of the file f what they make of CLEAN, which is plain
# text with tabs, and neither warns. $out is left with the summary, on one line.
like() {
    runs "t = read $1 sep=tab quote=none; save t expected.json; load $1 sep=tab quote=none seed=1; save data expected.csv"
    runs "t = read f ${2-}; save t got.json; load f ${2-} seed=1; save data got.csv"
    cmp got.json expected.json || fail "$(head -n 4 f)" "$out"
    cmp got.csv expected.csv
    expect_equal "$err" ""
    out=$(tr -s '\n ' ' ' <<<"$out")
}

test_spaces_in_cells_separate_nothing() {
    local edit
    for edit in 'if (i) $3 = (i % 2 ? 36 : 60) " months"' 'if (i) $3 = 18 + i % 3 " to " 24 + i % 3'; do
        table 60 "$edit" >clean
        cp clean f
        like clean
        tr '\t' , <clean >f
        like clean
        tail -n +2 clean >bare
        tr '\t' ';' <bare >f
        like bare
    done
    printf 'term\n36 months\n60 months\n36 months\n' >f
    prints 't = read f; print t.term[2]' '60 months'
    printf '1 2 3\t0\n4 5 6\t1\n' >f
    prints 't = read f; print t.column3' '3 6'
}

test_a_time_at_the_end_of_each_row_is_no_pair_of_libsvm() {
    table 30 '$5 = i ? "2024-01-" 10 + i % 9 " 10:" 10 + i : "when"' | tr '\t' , >f
    prints 't = read f; print t.rows, t.when[1]' '30 2024-01-11 10:11'
    printf '%s\n' 'town;when' 'New York;31.1.2024 9:30' 'Rome;1.2.2024 9:45' 'Oslo;2.2.2024 9:50' >f
    prints 't = read f; print t.town[1]' 'New York'
}

test_stray_quotes_are_text_early_and_late() {
    local row separator
    for row in 1 1200; do
        for separator in ',' '\t'; do
            table 1300 "if (i == $row) \$3 = \"\\\"big\"; if (i == $row + 40) \$3 = \"small\\\"\"" >clean
            tr '\t' "$separator" <clean >f
            like clean quote=none
            runs 't = read f; save t got.json'
            cmp got.json expected.json
            expect_contains "$err" "f:$((row + 1)): a quote opens here and closes on a later line"
        done
    done
    table 60 'if (i == 9) $3 = "\"big"; if (i == 20) $3 = "\"Long\" bolt"; if (i == 60) $3 = "\"x"' >clean
    cp clean f
    like clean
    refuses 'read f quote=double' "a quote opens here and is never closed"
}

test_quotes_inside_quotes_need_no_option() {
    local row
    for row in 3 1200; do
        table 1300 "if (i == $row) \$3 = \"the \\\"long\\\", thin \\\"one\\\"\"" >clean
        sed 's/"/\\"/g; s/the .*one\\"/"&"/' clean | tr '\t' , >f
        like clean
        expect_contains "$out" '\" for a quote'
    done
    printf '%s\n' 'a,b,c' '"Smith, J","a 5" bolt",1' '"Lee, A",nut,2' '"c:\",nut,3' >f
    prints 't = read f; print t.a[1], t.b[1], t.a[3]' 'Smith, J a 5" bolt c:'\\
    printf '%s\n' 'a,b' "'Rome, Italy',1" "'Oslo',2" "'Bern',3" >f
    prints 't = read f; print t.a[1]' 'Rome, Italy'
}

test_a_cell_of_several_lines_stays_one_cell() {
    printf 'text,kind\n"Hi, you",ham\n"Dear Sir, or\nMadam",spam\nbye,ham\n' >f
    prints 't = read f; print t.rows' 3
    expect_equal "$err" ""
    printf 'text,kind\nHi,ham\n"Dear Sir, or\nMadam",spam\nbye,ham\n' >f
    prints 't = read f; print t.rows' 3
    expect_contains "$err" "f:3: a quote opens here and closes on line 4"
    printf 'a,text,b\n1,x,2\n3,"a,b\nc,d",4\n5,x,6\n7,x,8\n' >f
    prints 't = read f; print t.b' '2 4 6 8'
    printf 'text,n\nhello,1\n"Dear Sir, or\nMadam",2\nbye,3\n' >f
    prints 't = read f; print t.n' '1 2 3'
    expect_equal "$err" ""
}

test_short_rows_end_with_missing_cells() {
    local full
    for full in 'i % 7 == 3' 'i % 7 != 3' 'i < 1200' 'i > 1200'; do
        table 1300 "\$5 = \$4; \$4 = i ? i % 2 : \"y\"; if (i && !($full)) \$5 = \"\"" >clean
        sed 's/\t$//' clean | tr '\t' , >f
        like clean
        expect_contains "$out" "short rows ended with missing cells"
    done
    refuses 'read f ragged=no' "f:2: this row has 4 fields"
}

test_a_damaged_row_is_no_short_row() {
    commas 300 'if (i == 250) NF = 3' >f
    refuses 'read f' "f:251: this row has 3 fields, but the others have 4; mend it, or give ragged=yes"
    prints 't = read f ragged=yes; print t.rows' 300
    commas 300 'if (i % 4 == 1) NF = 3; if (i == 200) $0 = $1 OFS $3 OFS $4' >f
    refuses 'read f' "f:201: this row has 3 fields"
    printf '%s\n' name,town,n "O'Hara,Rome,1" '"Lee, A",2' Wu,Oslo,3 >f
    refuses 'read f' "f:3: this row has 2 fields"
    commas 300 'if (i % 4 == 1) NF = 3' >whole
    without_last 13 whole >f
    refuses 'read f' "cut off"
}

test_a_file_that_is_cut_off_in_its_last_row_is_refused() {
    local cut
    commas 30 '$1 = i ? "Ann Lee " i : "name"; $4 = "\"" $4 "\""' >whole
    for cut in $(seq 2 4) $(seq 7 27); do
        without_last "$cut" whole >f
        refuses 'read f' "f:31: "
    done
    printf 'kind,a,b\nnote: x,1,2\nnote: y,3,4\nnote: x,5' >f
    refuses 'read f' "cut off"
    printf 'a,b,c,d,e\n1,2,3,"two\nlines",5\n6,7,8' >f
    refuses 'read f' "cut off"
    printf 'n,text\n1,"a"\n2,"first line\nsecond line\n' >f
    refuses 'read f' "f:3: a quote opens here and is never closed"
}

test_aligned_columns_may_have_spaces_and_holes() {
    local edit
    for edit in 'if (i) $3 = $3 " side"' 'if (i) $3 = 36 + i % 2 " months"' \
        'if (i % 9 == 4) $2 = ""; if (i % 4 == 1) $3 = "Köln Süd"' 'if (i == 1200) $3 = "far east"'; do
        table 1300 "$edit" >clean
        sed 's/ö/o/; s/ü/u/' clean | awk -F'\t' '{ printf "%-5s %9s  %-11s %s\n", $1, $2, $3, $4 }' |
            sed 's/Koln Sud/Köln Süd/' >f
        like clean
    done
    table 40 'if (i) $3 = $3 " side"' >clean
    { echo 'Customers of the year, by their area' &&
        awk -F'\t' '{ printf "%4s %9s %11s %8s\n", $1, $2, $3, $4 }' clean; } >f
    like clean
    expect_contains "$out" "aligned columns"
    without_last 12 f >short
    refuses 'read short' "short:42: "
}

test_tables_as_other_programs_print_them() {
    printf '%s\n' ' id | name | n' '----+------+---' '  1 | a    | 3' '  2 | b    | 4' '(2 rows)' >f
    prints 't = read f; print t.n' '3 4'
    printf '%s\n' 'id name        n' '-- ---------- --' '1  Ann Lee     3' '2  Bo          4' \
        '3  Cy Twombly  5' '' '(3 rows affected)' >f
    prints 't = read f; print t.id, t.name[3]' '1 2 3 Cy Twombly'
    expect_equal "$err" ""
    printf '%s\n' '   age     town  y' '0   31 New York  1' '1   42     Rome  0' '2   17 San Jose  1' >f
    prints 't = read f; print t.age, t.town[1]' '31 42 17 New York'
    printf 'name,a,b\nx,1,2\ny,3,4\nz,5,9\nMean,3,5\nSD,2,3.6\n' >f
    prints 't = read f; print t.name' 'x y z'
}

test_notes_below_the_table_are_left_out_by_name() {
    local rows note
    for rows in 12 1000; do
        table $rows >clean
        for note in '\nSource: a survey, wave 3' 'Source: a survey,,,' '(12 rows)' \
            ',,,\nAll figures are rounded.,,,\nSee the annex,,,' 'Note: ages as of May, 2020'; do
            { commas $rows && printf '%b\n' "$note"; } >f
            like clean
            expect_contains "$out" "left out as a footer"
        done
    done
    expect_contains "$out" "line 1002 ('Note: ages"
    refuses 'read f footer=0' "f:1002: this row has 2 fields"
    { commas 12 && echo 'Source: a survey' && commas 3 | tail -n 3; } >f
    refuses 'read f' "f:14: this row has 1 field"
}

test_totals_are_known_by_their_name_or_their_sums() {
    local rows sums total
    for rows in 12 1500; do
        table $rows '$1 = i ? "p" i OFS $1 : "name" OFS $1' >clean
        sums=$(awk '{ a += $2; b += $3 } END { printf "%d,%.2f", a, b }' clean)
        for total in "TOTAL,$sums,," "Yhteensä,$sums,," ",$sums,,\n\nSource: a survey" "Total,${sums%,*}"; do
            { tr '\t' , <clean && printf '%b\n' "$total"; } >f
            like clean
            expect_contains "$out" "line $((rows + 2)) ("
            expect_contains "$out" "left out as totals"
        done
    done
    table 12 >clean
    { commas 12 && echo 'Total,99999,,5' && seq 20000 | sed 's/.*/,,,/'; } >f
    like clean
    prints 't = read f footer=0; print t.rows' 13
    prints 't = read clean f; print t.rows' 24
    expect_contains "$err" "f: line 14 ("
    printf '%s\n' '# nldp session, format 1' 't = read f' 'print t.rows' >old.nldp
    nldp -q old.nldp
    expect_equal "$out" 13
    prints 'load clean; learn baseline; t = predict run f; print t.rows' 12
    expect_contains "$err" "f: line 14 ('Total,99999,,5') left out as totals"
}

test_a_last_row_that_may_be_data_is_kept() {
    printf 'firm,sales\nShell,31\nEni,12\nTotal,20\n' >f
    prints 't = read f; print t.sales' '31 12 20'
    expect_contains "$err" "f:4: 'Total,20' may be a row of totals"
    prints 't = read f footer=1; print t.sales' '31 12'
    expect_equal "$err" ""
    printf 'firm,sales\nTotal,43\nShell,31\nEni,12\n' >f
    prints 't = read f; print t.rows' 3
    expect_contains "$err" "f:2: this line is read as data, but seems to be a row of totals"
    printf 'name,a,b\nAnn,1,1\nBo,2,2\nCy,3,3\nMary Ann Lee,,\n' >f
    prints 't = read f; print t.rows' 4
    awk 'BEGIN { print "n,m\n1,1"; for (i = 0; i < 20; i++) print 2 ^ i "," 2 ^ i }' >f
    prints 't = read f; print t.rows' 21
}

# ends_with ROW: writes f, which has 12 films and then ROW. Only film 3 won a prize.
ends_with() {
    awk 'BEGIN { print "title,year,prizes,gross"
        for (i = 1; i <= 12; i++) print "Film " i ",2020," (i == 3) "," i * i }' >f
    printf '%b\n' "$1" >>f
}

test_a_last_row_with_one_sign_of_a_footer_is_kept_with_a_warning() {
    local row
    for row in 'Total Recall,2020,1,57' 'Total Recall,1990,0,unknown' 'Mean,2020,0,57' \
        'Alien: Resurrection,,,' 'Source Code,,,' '\nUp,,,' '\nUp,unknown,unknown,unknown'; do
        ends_with "$row"
        prints 't = read f; print t.rows' 13
        expect_contains "$err" "footer=1 leaves it out"
    done
    for row in 'Total,,1,650' 'Mean,2020,0.083,54.17' 'Source: a survey,,,' '\nData from: a survey,,,'; do
        ends_with "$row"
        prints 't = read f; print t.rows' 12
        expect_equal "$err" ""
    done
}

test_rows_that_add_up_by_chance_or_by_design_are_data() {
    awk 'BEGIN { print "a,b,y"; for (i = 0; i < 12; i++) print (i % 4 == 0) "," (i % 4 == 1) "," i % 2
        print "3,3,1" }' >f
    prints 't = read f; print t.rows' 13
    printf '%s\n' stat,x,y min,1,2 max,5,8 mean,3,5 sd,1,1 >f
    prints 't = read f; print t.rows' 4
    expect_equal "$err" ""
    printf '%s\n' item,a,b Cash,10,12 Stock,5,6 'Total assets,15,18' 'Total debt,7,8' >f
    prints 't = read f; print t.rows' 4
}

test_subtotals_are_kept_with_a_warning() {
    local name
    for name in Subtotal 'East Total'; do
        printf '%s\n' shop,x,y a,1,2 b,3,4 "$name,4,6" c,5,6 d,7,8 >f
        prints 't = read f; print t.rows' 5
        expect_contains "$err" "f:4: this line adds up the rows above it"
    done
    prints 't = read f footer=0; print t.rows' 5
    expect_equal "$err" ""
    printf '%s\n' firm,x,y a,1,2 b,3,4 Total,9,9 c,5,6 >f
    prints 't = read f; print t.rows' 4
    expect_equal "$err" ""
}

test_unusual_first_rows_are_no_header() {
    commas 40 'if (i == 1 || i == 2) { $1 = $2 = "<0.5"; $3 = "site" i; $4 = "" }' >f
    prints 't = read f; print t.rows' 40
    commas 60 'if (i == 1) { $3 = "west"; $4 = "perhaps" }' | cut -d, -f3,4 >f
    prints 't = read f; print t.rows' 60
}

test_the_choices_below_a_surveys_questions_are_no_row() {
    printf '%s\n' 'id,Which pets?,,,Town' ',Cat,Dog,Fish,Response' 1,Cat,,,Rome 2,,Dog,Fish,Oslo >f
    prints 't = read f; print t.id' '1 2'
    expect_equal "$err" ""
}

test_further_lines_of_a_header_are_skipped_by_name() {
    table 40 >clean
    commas 40 | sed '1s/$/\nHow old?,"What do you spend,\nper year?",Where?,Will you renew?\n"{""Id"":1}","{""Id"":2}",{3},{4}/' >f
    like clean
    expect_contains "$out" "lines 2 to 4 skipped as more of the header"
    table 60 | cut -f3,4 >words
    sed '1s/$/\nWhere do you live?\tWill you renew?\n{1}\t{2}/' words >f
    like words
    { commas 40 | head -n 21 && commas 40 | sed 2,21d; } >f
    like clean
    expect_contains "$out" "1 repeated header skipped (line 22)"
    commas 40 'if (i == 1) $1 = $2 = "unknown"' >f
    prints 't = read f; print t.rows' 40
}

test_a_series_of_numbers_may_name_the_columns() {
    local names
    for names in 400,410,420 2019,2020,2021 2020,2010,2000; do
        awk -v names=$names 'BEGIN { print "Output\n\ncountry," names
            for (i = 1; i <= 30; i++) print "c" i "," i * 7 % 31 "," i * 11 % 37 "," i * i % 41 }' >f
        prints 't = read f; print t.rows, t.country[1]' '30 c1'
        if [[ $names == 400* ]]; then
            expect_contains "$err" "f:3: this line is read as the names of the columns"
        else
            expect_equal "$err" ""
        fi
    done
    sed '1,2d; 3s/.*/country,10,20,30/' f >doubt
    prints 't = read doubt; print t.rows' 31
    expect_contains "$err" "doubt:1: this line is read as data"
    awk 'BEGIN { for (i = 0; i < 30; i++) print "c" i "," 1990 + i "," 1992 + i + i % 3 }' >f
    prints 't = read f; print t.rows' 30
    expect_equal "$err" ""
}

test_a_long_file_reads_alike_on_any_number_of_threads() {
    local edit='if (i % 20011 == 20010) $3 = "\"odd"; if (i > 60000 && i % 3 == 0) $4 = ""' threads
    table 70000 "$edit" >clean
    { sed 's/\t$//' clean && printf '\nSource: a survey\n'; } >f
    runs 't = read clean quote=none; save t expected.csv'
    for threads in 1 3; do
        runs "set threads=$threads; t = read f; save t got.csv"
        cmp got.csv expected.csv
    done
}

test_a_valid_cell_that_looks_like_rows_is_kept_with_a_warning() {
    printf 'n,text\n1,a\n2,"Flat 3\n12,High Street"\n3,b\n' >f
    prints 't = read f; print t.n' '1 2 3'
    expect_contains "$err" 'f:3: a quote opens here and closes on line 4'
    printf 'n,text\n1,"a, b"\n2,"steps\n1,mix\n2,stir\n3,bake"\n3,b\n' >f
    prints 't = read f; print t.n' '1 2 3'
    expect_contains "$err" 'quote=double confirms that'
    prints 't = read f quote=double; print t.n' '1 2 3'
    expect_equal "$err" ""
}

test_an_old_session_reads_stray_quotes_as_its_release_did() {
    table 60 'if (i == 10) $3 = "\"big"; if (i == 30) $3 = "small\""' >f
    prints 't = read f; print t.rows' 60
    printf '%s\n' '# nldp session, format 1' 't = read f' 'print t.rows' >old.nldp
    nldp -q old.nldp
    expect_equal "$out" 40
    expect_contains "$err" 'f:11: a quote opens here and closes on line 31'
}

test_a_short_series_alone_is_data_with_a_warning() {
    awk 'BEGIN { print "100,200,300"; for (i = 1; i <= 30; i++) print i * 7 % 31 "," i * 11 % 37 "," i * i % 41 }' >f
    prints 't = read f; print t.rows' 31
    expect_contains "$err" 'f:1: this line is read as data'
}

test_a_first_row_of_words_is_never_skipped_in_silence() {
    local words='if (i == 1) { $1 = "unknown"; $2 = "refused" }'
    commas 40 "$words" | tail -n +2 >f
    prints 't = read f; print t.rows' 39
    expect_contains "$err" 'f:1: this line is read as the names of the columns'
    commas 40 "$words; if (!i) \$1 = \"\"" >f
    prints 't = read f; print t.rows, t.area[1]' '40 north'
    commas 40 "$words"'; if (i == 1) { $3 = "west"; $4 = "perhaps" }' >f
    prints 't = read f; print t.rows' 39
    expect_contains "$err" 'f:2: this line has words where numbers belong'
    prints 't = read f header=yes; print t.rows' 40
}

test_a_column_that_is_named_after_one_of_its_values_draws_no_warning() {
    awk 'BEGIN { print "age,links,spam"; for (i = 1; i <= 30; i++) print i * 7 % 31 "," i * i % 41 "," (i % 3 ? "ham" : "spam") }' >f
    prints 't = read f; print t.rows' 30
    expect_equal "$err" ""
}

test_another_table_is_left_out_with_a_warning() {
    { printf '%s\n' site,n,depth a,1,2 b,3,4 '' && commas 40; } >f
    prints 't = read f; print t.rows' 40
    expect_contains "$err" 'f:1: another table seems to start here, but only the one from line 5 on is read; skip=4'
    prints 't = read f skip=4; print t.rows' 40
    expect_equal "$err" ""
    { commas 40 && printf '%s\n' '' site,kind,owner north,shop,Lee south,depot,Wu; } >f
    prints 't = read f; print t.rows' 40
    expect_contains "$err" 'f:43: another table seems to start here, and is left out; footer=3'
    { printf '%s\n' Author,Lee Place,Rome Year,2020 '' && commas 40; } >f
    prints 't = read f; print t.rows' 40
    expect_equal "$err" ""
}

run_tests
