#!/usr/bin/env bash
# The same rows, saved in many ways, load as the same data set as their clean twin.
# shellcheck source=../tap.bash disable=SC2016 # awk's programs are in single quotes
source "$NLDP_SOURCE/tests/tap.bash"

# Writes clean.csv, and what it loads as.
clean() {
    awk 'BEGIN {
        split("Köln Rome Oslo", towns)
        print "age,income,town,label"
        for (i = 1; i <= 40; i++)
            printf "%d,%.2f,%s,%s\n", 20 + i * i * 7 % 45, 1000.25 + i * 37 % 41 * 50, towns[1 + i % 3],
                (i % 5 < 2 ? "yes" : "no")
    }' >clean.csv
    expect_twin_of clean.csv
}

# features ARGUMENTS: loads, and leaves every feature and label in `features`, without their names.
features() {
    runs "seed 1; load $1 public=15; save data 1.csv; save data 2.csv part=public; save data 3.csv part=test"
    local part
    for part in 1 2 3; do
        awk 'past; /,constant/ { past = 1 }' "$part.csv" # a name may have a line break, so the header may be longer
    done >features
    [[ -s features ]] || fail "no rows were saved"
}

expect_twin_of() {
    features "$1"
    mv features expected
}

# twin [OPTIONS]: standard input, saved as a file, loads as the clean twin does and without a warning.
twin() {
    cat >file.dat
    features "file.dat ${1-}"
    cmp -s features expected || fail "this differs from its twin:" "$(head -n 4 file.dat)" "$out"
    expect_equal "$err" ""
}

# edit PROGRAM: clean.csv, with an awk program applied to each row below the header.
edit() {
    awk -F, -v OFS=, "NR > 1 { $1 } 1" clean.csv
}

test_the_separator_is_found_from_the_content() {
    clean
    twin < <(tr , ';' <clean.csv)
    expect_contains "$out" "separated by semicolons, with a header"
    twin < <(tr , '\t' <clean.csv)
    twin < <(tr , '|' <clean.csv)
    twin < <(sed 's/,/   /g; s/^/ /; s/$/  /' clean.csv)
    twin 'sep=:' < <(tr , : <clean.csv)
}

test_line_ends_and_empty_rows_do_not_matter() {
    clean
    twin < <(sed 's/$/\r/' clean.csv)
    twin < <(tr '\n' '\r' <clean.csv)
    twin < <(without_last 1 clean.csv)
    twin < <(sed '3s/$/\n/; 9s/$/\n  \n,,,/' clean.csv)
}

test_quotes_and_spaces_are_not_part_of_a_cell() {
    clean
    twin < <(sed 's/[^,]*/"&"/g' clean.csv)
    twin < <(sed 's/,/, /g' clean.csv)
    twin < <(sed 's/Rome/ "Rome, ""the\neternal""" /' clean.csv)
}

test_a_missing_header_loses_no_row() {
    clean
    twin < <(tail -n +2 clean.csv)
    expect_contains "$out" "no header"
    twin < <(sed '1s/.*/0,1,2,3/' clean.csv)
    twin header=yes < <(sed '1s/.*/2019,2020,place,outcome/' clean.csv)
}

test_a_header_is_found_where_every_cell_is_text() {
    clean
    cut -d, -f3,4 clean.csv | sed '1s/.*/place,outcome/' >words.csv
    expect_twin_of words.csv
    expect_contains "$out" "40 rows"
    twin < <(tail -n +2 words.csv)
}

test_row_names_are_no_feature() {
    clean
    twin < <(edit '$0 = "\"" NR "\"," $0')
    expect_contains "$out" "(row names)"
    twin < <(edit '$0 = NR "," $0' | sed '1s/^/,/')
}

test_what_stands_around_the_table_is_skipped() {
    clean
    twin < <(printf 'Survey of 2024\n\n' && cat clean.csv)
    expect_contains "$out" "2 lines above skipped"
    twin < <(printf 'Survey,,,\nExported,Monday,,\n,,,\n' && cat clean.csv)
    twin < <(printf '# a, b, c, d\n# e\n' && sed '9s/^/# remark\n/' clean.csv)
    twin < <(printf '|1x3 Cross validator\n' && tail -n +2 clean.csv)
    twin < <(sed '1s/^/# /' clean.csv)
    twin < <(echo 'sep=;' && tr , ';' <clean.csv)
    twin < <(sed 's/$/,,/' clean.csv)
    twin < <(sed '2,$s/$/,/' clean.csv)
    twin skip=2 < <(printf '1,2,3,4\n"5\n' && cat clean.csv)
}

test_encodings_give_the_same_text() {
    clean
    twin < <(iconv -f UTF-8 -t UTF-16 clean.csv)
    twin encoding=utf-16be < <(iconv -f UTF-8 -t UTF-16BE clean.csv)
    twin encoding=windows-1252 < <(iconv -f UTF-8 -t WINDOWS-1252 clean.csv)
    twin label=label < <(printf '\xef\xbb\xbf' && cat clean.csv)
    prints 't = read file.dat; print t.age[1]' 27
    iconv -f UTF-8 -t CP850 clean.csv >dos.csv
    prints 't = read dos.csv encoding=cp850; print t.town[3]' 'Köln'
}

test_numbers_are_read_as_people_write_them() {
    clean
    twin < <(tr ,. ';,' <clean.csv)
    expect_contains "$out" "decimal commas"
    twin < <(edit '$2 = "\"$" substr($2, 1, 1) "," substr($2, 2) "\""')
    twin < <(edit '$2 = substr($2, 1, 1) "_" substr($2, 2)' | tr ,._ ';,.')
    twin < <(edit '$1 = "+" $1 "00%"; $2 = sprintf("%.8e", $2)')
}

test_an_ambiguous_comma_asks_for_an_option() {
    printf 'a;y\n1,234;0\n2,500;1\n' >file.csv
    refuses 'read file.csv' "file.csv:2: the comma in '1,234' may mark decimals or thousands"
    prints 't = read file.csv decimal=comma; print t.a' '1.234 2.5'
    prints 't = read file.csv decimal=point; print t.a' '1234 2500'
}

test_missing_cells_keep_the_type_of_their_column() {
    clean
    edit 'if (NR % 4 == 2) $1 = $3 = ""' >holes.csv
    expect_twin_of holes.csv
    expect_contains "$out" "missing   20 cells"
    local word
    for word in '?' NA N/A NaN null; do
        twin < <(edit "if (NR % 4 == 2) \$1 = \$3 = \"$word\"")
    done
}

test_a_stray_word_is_missing_with_a_warning() {
    clean
    edit 'if (NR == 7) $1 = ""' >hole.csv
    expect_twin_of hole.csv
    local word
    for word in old inf 1e999; do
        edit "if (NR == 7) \$1 = \"$word\"" >stray.csv
        features stray.csv
        expect_contains "$err" "stray.csv:7: '$word' in column 'age' is not a finite number"
        cmp features expected
    done
}

test_a_column_that_turns_to_words_far_down_is_never_silent() {
    awk 'BEGIN { print "code,late,y"; for (i = 0; i < 4000; i++)
        print (i < 2000 ? i % 3 : "c" i % 3) "," (i < 2000 ? "" : "w") "," i % 2 }' >file.csv
    refuses 'load file.csv' "file.csv:2002: column 'code' should hold numbers"
    prints 'load file.csv text=code; print data.d' 9
    prints 't = read file.csv; print t.code[2], t.code[4000]' '1 c0'
    expect_contains "$err" "file.csv:2002: 'c2' is not a number"
}

test_spellings_of_a_label_are_one_class() {
    clean
    twin < <(edit 'if (NR % 3 == 0) $4 = toupper($4); if (NR % 4 == 0) $4 = " " $4 "."')
    twin < <(edit '$4 = $4 == "no" ? (NR % 2 ? "0" : "-0.0") : (NR % 2 ? "+1" : "1.")')
    twin < <(edit '$4 = $4 == "no" ? 9 : 10')
    twin < <(edit '$4 = $4 == "no" ? "zero" : "True"')
    twin < <(edit '$4 = $4 == "no" ? (NR % 2 ? "Ｎｏ" : "no") : (NR % 2 ? "SÍ" : "si\314\201")')
    twin positive=A < <(edit '$4 = $4 == "no" ? "b" NR % 2 : "a"')
    twin above=2 < <(edit '$4 = $4 == "no" ? NR % 3 : NR + 1')
}

test_two_spellings_of_a_category_draw_a_warning() {
    clean
    sed '2s/Rome/rome./' clean.csv >file.csv
    runs 'load file.csv'
    expect_contains "$err" "column 'town' has both 'Rome' and 'rome.'"
}

test_rows_without_a_label_are_left_out_aloud() {
    clean
    twin < <(sed '5s/$/\n1,2,Rome,\n3,4,Oslo,?/' clean.csv)
    expect_contains "$out" "left out  2 rows without a label"
}

test_columns_are_chosen_by_name_or_number() {
    clean
    twin < <(awk -F, -v OFS=, '{ print $4, $1, $2, $3 }' clean.csv)
    twin label=1 < <(edit '' | awk -F, -v OFS=, 'NR > 1 { print $4, $1, $2, $3 }')
    twin drop=EXTRA,1 < <(awk '{ print (NR > 1 ? NR "," NR : "id,extra") "," $0 }' clean.csv)
    twin keep=age,Income,5 < <(awk '{ print (NR > 1 ? NR "," NR : "id,extra") "," $0 }' clean.csv)
}

test_libsvm_loads_as_its_dense_twin() {
    clean
    edit '$3 = NR % 3; $4 = $4 == "no" ? -1 : 1' >dense.csv
    expect_twin_of dense.csv
    twin < <(awk -F, 'NR > 1 { print $4, "1:" $1, "2:" $2, ($3 ? "3:" $3 : "") }' dense.csv)
    expect_contains "$out" LIBSVM
    twin < <(awk -F, 'NR == 1 { print "# top" } NR > 1 {
        print $4, "qid:7", ($3 ? "2:" $3 : "") "\t0:" $1, "1:" $2, "# remark" }' dense.csv)
}

test_the_first_libsvm_file_fixes_the_width() {
    awk 'BEGIN { for (i = 1; i <= 30; i++) print i % 2, "1:" i, "2:" i * i }' >train
    printf '1 1:3\n0 1:4\n' >narrow
    printf '1 1:3 2:0 5:9\n0 1:4\n' >wide
    expect_twin_of 'train test=narrow'
    features 'train test=wide'
    cmp features expected
    expect_contains "$err" "beyond the first file's width"
}

test_plus_is_the_positive_label() {
    clean
    twin < <(edit '$4 = $4 == "yes" ? "+" : "-"')
}

test_a_word_among_json_numbers_is_named_wherever_it_comes() {
    echo '[{"a": "oops", "b": 1}, {"a": 2, "b": "oops"}]' >mixed.json
    runs 'read mixed.json'
    expect_contains "$err" "row 1 has no number under 'a'"
    expect_contains "$err" "row 2 has no number under 'b'"
}

arff_head() {
    printf '%s\n' '% about' '@RELATION people' "@attribute 'age in years' NUMERIC % remark" \
        '@attribute "income" real' "@attribute town {Köln, 'Rome, it\\'s', Oslo}" \
        '@attribute label{no,yes}' '' '@data' '% rows'
}

test_arff_loads_as_its_dense_twin() {
    clean
    twin < <(arff_head && tail -n +2 clean.csv | sed "s/Rome/'Rome, it\\\\'s'/; s/,/ , /; 4s/$/ % remark/")
    expect_contains "$out" ARFF
}

test_sparse_arff_leaves_out_zeros_and_first_values() {
    { arff_head && printf '{1 2.5, 3 yes}\n{}\n{0 ?, 2 Oslo}\n'; } >sparse.arff
    runs 'read sparse.arff; save table dense.csv'
    expect_equal "$(<dense.csv)" $'age in years,income,town,label\n0,2.5,Köln,yes\n0,0,Köln,no\n,0,Oslo,no'
}

test_gzip_and_pipes_give_the_same_rows() {
    clean
    twin < <(gzip <clean.csv)
    twin < <(head -c 100 clean.csv | gzip && tail -c +101 clean.csv | gzip)
    features - < <(gzip <clean.csv)
    cmp features expected
    mkfifo pipe
    cat clean.csv >pipe &
    features pipe
    wait
    cmp features expected
}

test_json_rows_load_too() {
    clean
    runs 'read clean.csv; save table rows.json'
    twin <rows.json
    twin < <(sed '1d; $d; s/,$//; 3s/$/\r\n/' rows.json)
    expect_contains "$out" "JSON Lines"
    twin < <(echo '```json' && sed '1s/$/ \/\/ rows/; s/}$/},/' rows.json && echo '```')
    twin < <(echo '# rows' && sed '1d; $d' rows.json)
    printf '{"a": 1}\n\n{"a": 2\n' >lines.json
    refuses 'read lines.json' 'lines.json:4: this is not valid JSON'
    printf '[{"a": 1},\n{"a": 2}\n{"a": 3}]\n' >list.json
    refuses 'read list.json' 'list.json:3: this is not valid JSON'
    printf '%s\n' '[{"a": 1},' '{"a": "x\u0000"}]' >nul.json
    refuses 'read nul.json' 'nul.json:2: a string has a NUL character'
}

test_a_second_file_is_matched_by_name_or_position() {
    clean
    edit '$2 += 0.5' >second.csv
    expect_twin_of 'clean.csv test=second.csv'
    expect_contains "$out" "25 private, 15 public and 40 test"
    awk -F, -v OFS=';' '{ print toupper($4), "extra", $3, $2, $1 }' second.csv >named.csv
    twin test=named.csv <clean.csv
    tail -n +2 second.csv | sed 's/$/./' >bare.csv
    twin test=bare.csv <clean.csv
}

test_a_public_file_needs_no_labels() {
    clean
    cut -d, -f1-3 clean.csv | head -n 21 >public.csv
    prints 'load clean.csv public=public.csv test=1/4; print data.n, data.m, data.test' '30 20 10'
    tail -n +2 public.csv >bare.csv
    prints 'load clean.csv public=bare.csv test=0; print data.n, data.m, data.d' '40 20 6'
}

test_regression_labels_are_clipped_and_scaled() {
    printf 'x,y\n1,10\n2,15\n3,99\n4,12\n5,13\n' >file.csv
    runs 'load file.csv task=regress range=10,20 public=2 test=0 shuffle=no; save data y.csv columns=y'
    expect_contains "$out" "clipped   1 label"
    expect_equal "$(<y.csv)" $'y\n-1\n0\n1'
}

test_read_keeps_what_a_number_would_lose() {
    printf 'zip,id,limit,mixed\n08123,12345678901234567890,none,1\n10115,7,none,none\n' >file.csv
    runs 't = read file.csv; print t.zip, t.id[1], t.limit, t.mixed'
    expect_contains "$out" "file.csv: separated by commas, with a header"
    expect_contains "$out" '08123 10115 12345678901234567890 none none 1 none'
}

test_one_column_of_phrases_stays_one_column() {
    printf 'town\nNew York\nRome\nSan Jose\nLos Angeles\n' >file.csv
    prints 't = read file.csv; print t.town[1]' 'New York'
    prints 'append t a="no 1"; append t a="no 2"; save t t.csv; u = read t.csv; print u.a[2]' 'no 2'
}

test_read_stacks_files_by_name() {
    printf 'a,b\n1,x\n' >part1.csv
    printf 'B;a\ny;2\n' >part2.csv
    prints 't = read part*.csv part1.csv; print t.a, t.b' '1 2 1 x y x'
    refuses 'read none*.csv' "no file matches 'none*.csv'"
}

test_scale_no_takes_the_numbers_as_they_are() {
    printf 'x,y,one,town,side\n' >f.csv
    for i in $(seq 40); do
        echo "$i,-$i.5,1,t$((i % 2)),$((i % 3 == 0))"
    done >>f.csv
    local load='load f.csv label=side shuffle=no public=20 test=5'
    prints "$load scale=no; print data.names; print data.private[3]; save data a.csv" \
        $'x y one town=t0 town=t1\n3 -3.5 1 0 1'
    expect_equal "$(head -2 a.csv)" $'x,y,one,town=t0,town=t1,side\n1,-1.5,1,0,1,-1'
    runs "$load keep=x,y,one,town; save data a.csv"
    expect_equal "$(head -1 a.csv)" 'z(x),z(y),town=t0,town=t1,constant,y'
    runs "$load scale=no; learn baseline; save run m.json; a = predict run f.csv
        kept = restore m.json; b = predict kept f.csv; assert a.score == b.score
        assert abs(a.score[3] - dot(run.w, data.private[3])) < 1e-9"
    refuses "$load scale=no drop=x,y,one,town" 'feature'
}

run_tests
