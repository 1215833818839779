#!/usr/bin/env bash
# Workbooks and the files of Stata and SPSS give the table that their CSV file would give.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

copy_fixtures() {
    cp "$NLDP_SOURCE"/tests/fixtures/binary/* .
}

need_readstat() {
    copy_fixtures
    nldp -q -e 'read members.dta'
    if [[ $err == *'built without ReadStat'* ]]; then
        expect_contains "$err" libreadstat-dev
        skip 'nldp was built without ReadStat'
    fi
}

# workbook ROWS [STRINGS]: writes book.xlsx. Both arguments are Python expressions that give XML.
workbook() {
    python3 - "$1" "${2:-''}" <<'END'
import sys, zipfile
link = '<Relationship Id="%s" Type="http://example.org/%s" Target="%s"/>'
with zipfile.ZipFile("book.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
    book.writestr("_rels/.rels", link % (1, "officeDocument", "/xl/workbook.xml"))
    book.writestr("xl/workbook.xml", '<w><sheet name="A" r:id="1"/><calcPr fullCalcOnLoad="1"/></w>')
    book.writestr("xl/_rels/workbook.xml.rels",
                  "<r>" + link % (1, "worksheet", "a.xml") + link % (2, "sharedStrings", "s.xml") + "</r>")
    book.writestr("xl/a.xml", "<x:sheetData>" + eval("(%s)" % sys.argv[1]) + "</x:sheetData>")
    book.writestr("xl/s.xml", "<sst>" + eval(sys.argv[2]) + "</sst>")
END
}

# stata COLUMNS [LABELS]: writes own.dta, in the format of Stata 10. COLUMNS is a Python dictionary of
# lists, which hold strings, or numbers and None. LABELS has a dictionary of value labels for a column.
stata() {
    python3 - "$1" "${2:-dict()}" <<'END'
import sys
from struct import pack
columns, labels = eval("(%s)" % sys.argv[1]), eval("(%s)" % sys.argv[2])
rows, width = list(zip(*columns.values())), len(columns)
text = lambda word, size: word.encode().ljust(size, b"\0")
out = pack("<4BHI", 114, 2, 1, 0, width, len(rows)) + bytes(99)
out += bytes(20 if isinstance(cell, str) else 251 for cell in rows[0])
out += b"".join(text(name, 33) for name in columns) + bytes(2 * width + 2 + 49 * width)
out += b"".join(text(name * (name in labels), 33) for name in columns) + bytes(81 * width + 5)
for cell in (cell for row in rows for cell in row):
    out += text(cell, 20) if isinstance(cell, str) else bytes([101 if cell is None else cell])
for name, words in labels.items():
    n = len(words)
    out += pack("<I", 8 + 28 * n) + text(name, 36)
    out += pack("<%dI" % (2 + 2 * n), n, 20 * n, *range(0, 20 * n, 20), *words)
    out += b"".join(text(word, 20) for word in words.values())
open("own.dta", "wb").write(out)
END
}

# holds FILE LINE...: `read FILE` gives the table whose CSV file has these lines.
holds() {
    runs "t = read $1; save t out.csv"
    shift
    expect_equal "$(<out.csv)" "$(printf '%s\n' "$@")"
}

# is_like_members FILE: every command that takes a file does with it what it does with members.csv.
is_like_members() {
    holds "$1" "$(<members.csv)"
    local commands='load @ public=15 seed=1; learn baseline; print run.error, data.names
        p = predict run @; e = evaluate run @; print p.score, e.error
        load members.csv public=@ test=@ seed=1; print data.names, data.positives'
    nldp -q -e "${commands//@/members.csv}"
    expect_status 0
    prints "${commands//@/$1}" "$out"
}

test_a_workbook_is_like_its_csv_file() {
    copy_fixtures
    is_like_members openpyxl.xlsx
    is_like_members xlsxwriter.xlsx
    runs 'load xlsxwriter.xlsx public=15'
    expect_contains "$(tr -s ' \n' ' ' <<<"$out")" "sheet 'Report' (sheet= takes 'Kinds', 'New'), with a header"
}

test_a_first_sheet_without_rows_points_to_the_others() {
    workbook "'<row><c t=\"inlineStr\"><is><t>Our survey</t></is></c></row>'"
    python3 - <<'END'
import zipfile
with zipfile.ZipFile("book.xlsx") as old, zipfile.ZipFile("two.xlsx", "w") as new:
    for name in old.namelist():
        new.writestr(name, old.read(name).replace(b"<calcPr", b'<sheet name="Answers" r:id="3"/><calcPr'))
END
    refuses 'load two.xlsx' "sheet 'A' (sheet= takes 'Answers')"
}

test_a_workbook_may_be_packed_or_piped() {
    copy_fixtures
    python3 -m zipfile -c outer.zip openpyxl.xlsx members.csv
    holds outer.zip/openpyxl.xlsx "$(<members.csv)"
    gzip -k openpyxl.xlsx
    holds openpyxl.xlsx.gz "$(<members.csv)"
    holds - "$(<members.csv)" < <(cat xlsxwriter.xlsx)
}

test_each_kind_of_cell_is_read() {
    copy_fixtures
    holds xlsxwriter.xlsx/Kinds truth,ratio,word,early,moment,clock,postcode,days,share \
        'TRUE,,"a, ""b"" c",1900-02-28,2024-02-29 09:30:01,18:00:00,00501,1.234,0.125' \
        'FALSE,0.25,text,1900-03-01,2024-02-29 09:30:02,36:00:00,01002,2.468,0.25'
}

test_strings_and_gaps_are_read() {
    workbook "'''<x:row r='3'><x:c r='B3' t='s'><x:v>1</x:v></x:c><x:c t='inlineStr'><is><t>b_x005F_x0041_</t></is></x:c>
        <c t='s'><v>0</v></c></x:row><row><c r='B4'><v>1</v></c><c r='D4'><v>3.0</v></c></row>
        <row r='9'><c/><c><v>4</v></c><c><v>5E-1</v></c></row>'''" \
        "'<si><t>c_x00e9_</t></si><si><r><t>a</t></r><r><t>&amp;</t></r><rPh><t>x</t></rPh></si>'"
    holds book.xlsx 'a&,b_x0041_,cé' 1,,3 4,0.5,
}

test_a_sheets_totals_and_notes_are_left_out() {
    workbook "'<row><c t=\"str\"><v>name</v></c><c t=\"str\"><v>n</v></c></row>' +
        ''.join('<row><c t=\"str\"><v>%s</v></c><c><v>%d</v></c></row>' % row for row in zip(['a', 'b', 'c', 'Total'], [1, 2, 4, 7])) +
        '<row r=\"7\"><c t=\"str\"><v>Source: our survey</v></c></row>'"
    holds book.xlsx name,n a,1 b,2 c,4
}

test_a_stored_number_is_never_misread_for_its_decimal_mark() {
    workbook "''.join('<row><c><v>%d.234</v></c><c t=\"str\"><v>%d,5</v></c></row>' % (i, i) for i in (1, 2))"
    holds book.xlsx column1,column2 1.234,1.5 2.234,2.5
    holds 'book.xlsx decimal=comma' column1,column2 1.234,1.5 2.234,2.5
}

test_a_sheet_is_chosen_by_name_or_number() {
    copy_fixtures
    prints 'a = read xlsxwriter.xlsx sheet=new; b = read xlsxwriter.xlsx sheet=2; print a.rows, b.rows' '5 2'
    refuses 'read xlsxwriter.xlsx sheet=4' "has no sheet '4'; it has 'Report', 'Kinds', 'New'"
    refuses 'read members.csv sheet=1' "sheet= chooses a sheet of a workbook"
    prints 'load xlsxwriter.xlsx public=15; learn baseline; p = predict run xlsxwriter.xlsx sheet=New; print p.rows' 5
}

test_two_sheets_of_a_workbook_are_two_files() {
    copy_fixtures
    runs 'load xlsxwriter.xlsx public=xlsxwriter.xlsx/New'
    expect_lacks "$err" 'no guarantee'
    runs 'load xlsxwriter.xlsx public=xlsxwriter.xlsx/Report'
    expect_contains "$err" 'no guarantee'
}

test_formulas_that_were_never_computed_are_named() {
    copy_fixtures
    holds openpyxl.xlsx/Uncomputed a,twice 2, 3,
    expect_contains "$err" 'Uncomputed:2: the formula in column 2 has no stored result'
    workbook "'<row><c><v>1</v></c><c><f>A1</f><v>0</v></c></row>' * 2"
    runs 'read book.xlsx'
    expect_contains "$err" 'probably never computed'
}

test_a_small_workbook_that_stands_for_a_huge_one_is_refused() {
    workbook "'<row r=\"1048576\"><c r=\"XFD1048576\"><v>1</v></c></row>'"
    refuses 'read book.xlsx' 'book.xlsx:1048576: the cell in column 16,384 is past the limit of 10,000 features'
    workbook "'<row><c><v>1</v></c></row>' * 20000 + '<row><c r=\"NAA20001\"><v>1</v></c></row>'"
    refuses 'set memory=100M; read book.xlsx' 'set memory='
    workbook "'<a/>' * 9000000"
    refuses 'read book.xlsx' 'expands to over 200 times its size'
    workbook "'<a b=\"' + 'b' * 2000000 + '\"/>'"
    refuses 'read book.xlsx' 'longer than the limit of 1 MB'
    workbook "'<row>' + '<c t=\"s\"><v>0</v></c>' * 9000 + '</row>'" "'<si><t>' + 'a' * 900000 + '</t></si>'"
    refuses 'read book.xlsx' 'the row is longer than the limit of 1 MB'
}

test_a_damaged_workbook_is_named() {
    copy_fixtures
    head -c 5000 xlsxwriter.xlsx >cut.xlsx
    refuses 'load cut.xlsx' 'a workbook that is damaged or was cut off'
    workbook "'<row><c t=\"s\"><v>7</v></c></row>'"
    refuses 'read book.xlsx' "a cell's string is absent"
    workbook "'<row><c r=\"B1\"><v>7</v></c><c r=\"A1\"><v>7</v></c></row>'"
    refuses 'read book.xlsx' 'out of order'
    workbook "'<row>'"
    refuses 'read book.xlsx' 'mismatched tag'
    workbook "''"
    refuses 'read book.xlsx' 'empty or hidden'
    refuses 'restore openpyxl.xlsx' "not text; 'load' and 'read' take it"
}

test_a_workbook_may_start_with_any_member() {
    workbook "'<row><c><v>1</v></c><c><v>2</v></c></row>'"
    python3 -c 'import zipfile
with zipfile.ZipFile("book.xlsx") as book, zipfile.ZipFile("odd.xlsx", "w") as odd:
    odd.writestr("sheet1.xml", "<a/>")
    for name in book.namelist():
        odd.writestr(name, book.read(name))'
    holds odd.xlsx column1,column2 1,2
    holds odd.xlsx/A column1,column2 1,2
    python3 -m zipfile -c both.zip book.xlsx odd.xlsx
    holds both.zip/odd.xlsx column1,column2 1,2
}

test_files_of_sas_and_portable_files_of_spss_are_refused_by_name() {
    printf '%012d\xc2\xea\x81\x60\xb3\x14\x11\xcf' 0 >a
    refuses 'load a' 'a SAS data set'
    printf 'HEADER RECORD*******LIBRARY HEADER RECORD' >b
    refuses 'load b' 'a SAS transport file'
    printf '%040dASCII SPSS PORT FILE' 0 >c
    refuses 'load c' 'a portable file of SPSS'
}

test_parquet_is_refused_by_name() {
    printf 'PAR1\x15\x04\x15\x00PAR1' >rows
    refuses 'load rows' 'a Parquet file; export it as CSV'
}

test_stata_and_spss_files_are_like_their_csv_file() {
    need_readstat
    local file
    for file in members.dta members-114.dta members.sav members.zsav; do
        is_like_members $file
    done
}

test_every_observation_is_a_row() {
    need_readstat
    stata '{"who": ["ann", "bob", "Total", "Note: moved away"], "a": [1, 2, 3, None], "b": [1, 2, 3, None]}'
    prints 't = read own.dta; print t.rows' 4
    stata '{name: ["refused"] + [str(7 * i) for i in range(20)] for name in "ab"}'
    prints 't = read own.dta; print t.rows' 21
}

test_labels_that_look_like_numbers_are_still_categories() {
    need_readstat
    stata '{"kids": [0, 1, 2, 3] * 14 + [4] * 4, "year": [1, 2] * 30, "y": [1, 2] * 30}' \
        '{"kids": {0: "0", 1: "1", 2: "2", 3: "3", 4: "4 or more"}, "year": {1: "2019", 2: "2020"},
          "y": {1: "0", 2: "1"}}'
    prints 'load own.dta public=30 drop=year seed=1; print data.missing' 0
    prints 'load own.dta public=15 keep=year seed=1; learn baseline; e = evaluate run own.dta
        print e.error, e.tp' '0 30'
}

test_statas_periods_are_dates() {
    need_readstat
    holds dates.dta tc,tw,tm,tq,th '1959-12-01 09:30:00,1959-01-08,1959-12-01,1959-10-01,1959-07-01' \
        '2024-07-01 09:30:00,2024-01-15,2024-07-01,2024-07-01,2024-07-01'
}

test_a_column_may_be_read_as_its_codes_or_its_labels() {
    need_readstat
    prints 't = read members.sav numbers=region; print min(t.region), max(t.region)' '1 3'
    runs 't = read members.dta text=age; save t out.csv'
    expect_contains "$(<out.csv)" Refused
    refuses 'read members.csv numbers=region' 'holds text'
    refuses 'read members.sav numbers=regoin' region
}

test_options_that_speak_of_numbers_mean_the_codes() {
    need_readstat
    prints 'load members.sav above=0.5 public=15; print data.positives' "$(grep -c yes members.csv)"
    prints 'load members.dta label=region above=1 public=15; print data.positives' \
        "$(grep -cE 'south|paulo' members.csv)"
    runs 't = read members.sav missing=2; save t out.csv'
    expect_equal "$(<out.csv)" "$(sed s/south// members.csv)"
}

test_a_later_file_is_read_as_the_first_was() {
    need_readstat
    runs 'load members.sav numbers=region,renewed public=15 seed=1; learn baseline; save run m.json'
    nldp -q -e 'restore m.json; e = evaluate run members.sav; print e.error < 0.3, e.tp + e.fn'
    expect_equal "$out$err" "1 $(grep -c yes members.csv)"
}

test_a_cut_file_of_stata_or_spss_is_named() {
    need_readstat
    head -c 5000 members.dta >cut.dta
    refuses 'load cut.dta' 'a file of Stata that cannot be read'
    head -c 1500 members.sav >cut.sav
    refuses 'load cut.sav' 'a file of SPSS that cannot be read'
}

test_a_stored_number_among_text_keeps_its_digits() {
    local word='<row><c t="inlineStr"><is><t>%s</t></is></c></row>'
    workbook "''.join('$word' % w for w in ['size', 'big', 'small', '2.5000', 'tiny']) + '<row><c><v>1.125</v></c></row>'"
    holds book.xlsx size big small 2.5000 tiny 1.125
}

run_tests
