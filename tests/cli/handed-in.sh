#!/usr/bin/env bash
# `collect` takes a class's work as a course site gives it: a zip, or a folder for each student.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

# pack ZIP MEMBERS: writes a zip. MEMBERS is a Python dictionary from names to contents.
pack() {
    python3 - "$1" "$2" <<'END'
import sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED) as archive:
    for name, content in eval(sys.argv[2]).items():
        archive.writestr(name, content)
END
}

# gives PLACE ROW...: collecting x from PLACE gives these rows with no notes, and leaves no temporary file.
gives() {
    mkdir -p scratch
    TMPDIR=$PWD/scratch runs "t = collect $1 answers=x; save t marks.csv"
    shift
    expect_equal "$(tail -n +2 marks.csv | sed 's/,""$//')" "$(printf '%s\n' "$@")"
    expect_equal "$(ls -A scratch)" ''
}

test_a_folder_for_each_student_and_its_zip_give_one_table() {
    mkdir -p class/{'B_12_assignsubmission_file_','A_11_assignsubmission_file_/work',C,D,__MACOSX}
    echo 'x = 100' >class/A_11_assignsubmission_file_/work/q.nldp
    echo 'x = 200' >class/B_12_assignsubmission_file_/q.nldp
    echo 'x = 300' | tee class/C/q.txt class/__MACOSX/q.nldp >class/B_12_assignsubmission_file_/._q.nldp
    local rows=('A_11_assignsubmission_file_/work/q.nldp,100' 'B_12_assignsubmission_file_/q.nldp,200')
    gives class "${rows[@]}"
    expect_contains "$err" "left out what does not end in .nldp: 'C/q.txt'"
    expect_contains "$err" "there is no sheet, and so no row, for: 'C', 'D'"
    mv class/__MACOSX .
    python3 -m zipfile -c class.zip class __MACOSX
    gives class.zip "${rows[@]}"
    expect_contains "$err" "there is no sheet, and so no row, for: 'C'"
    tar -czf class.tar.gz class
    gives class.tar.gz "${rows[@]}"
}

test_a_flat_zip_is_sorted_and_its_sheets_may_be_utf16() {
    pack all.zip '{"b_LATE_91_q-1.nldp": "x = 2".encode("utf-16"), "a_90_q.nldp": "x = 1", "e\u0301.nldp": "x = 3"}'
    gives all.zip a_90_q.nldp,1 b_LATE_91_q-1.nldp,2 é.nldp,3
}

test_a_student_may_hand_in_a_zip() {
    pack own.zip '{"q.nldp": "x = 1", "__MACOSX/._q.nldp": "?"}'
    pack all.zip '{"a/own.zip": open("own.zip", "rb").read(), "b/q.nldp": "x = 2"}'
    gives all.zip a/own.zip/q.nldp,1 b/q.nldp,2
    expect_equal "$err" ''
    python3 -m zipfile -e all.zip class
    gives class a/own.zip/q.nldp,1 b/q.nldp,2
}

test_one_students_bad_file_costs_no_other_student_a_mark() {
    pack own.zip '{"q.nldp": "x = 1" + "".join(map(str, range(999)))}'
    pack many.zip '{"%d.nldp" % i: "" for i in range(1001)}'
    pack all.zip '{"a.zip": open("own.zip", "rb").read()[:300], "b.nldp": " " * 5000000,
        "c.zip": open("many.zip", "rb").read(), "d.nldp": "x = 4"}'
    prints 't = collect all.zip answers=x; print t.rows, t.x[4]; save t marks.csv' '4 4'
    expect_contains "$(grep ^a.zip marks.csv)" 'cannot be unpacked'
    expect_contains "$(grep ^b.nldp marks.csv)" 'larger than the limit'
    expect_contains "$(grep ^c.zip marks.csv)" 'more files than the limit of 1,000'
}

test_a_zip_that_gives_no_sheet_gets_a_row_that_says_why() {
    pack locked.zip '{"q.nldp": "x = 1"}'
    python3 -c 'b = bytearray(open("locked.zip", "rb").read())
b[6] = b[b.index(b"PK\1\2") + 8] = 1
open("locked.zip", "wb").write(b)'
    pack all.zip '{"a.zip": "", "b.zip": open("locked.zip", "rb").read(), "c.zip": bytes(30000000),
        "mimetype": "?", "d.nldp": "x = 4"}'
    prints 'set memory=20M; t = collect all.zip answers=x; print t.rows, t.x[4]; save t marks.csv' '4 4'
    expect_contains "$(grep ^a.zip marks.csv)" 'it is empty, or is no zip'
    expect_contains "$(grep ^b.zip marks.csv)" 'it is locked with a password'
    expect_contains "$(grep ^c.zip marks.csv)" 'memory limit'
}

test_hidden_folders_in_a_zip_are_passed_over() {
    pack own.zip '{"q.nldp": "x = 1", "w/.ipynb_checkpoints/q.nldp": "x = 0", "w/__MACOSX/q.nldp": "?",
        **{".git/%d" % i: "" for i in range(1001)}}'
    pack all.zip '{"a.zip": open("own.zip", "rb").read()}'
    gives all.zip a.zip/q.nldp,1
}

test_a_zip_writes_nothing_and_shows_a_sheet_no_other_sheet() {
    mkdir work
    pack work/all.zip '{"../out.nldp": "x = 1", "a.nldp": "t = read work/all.zip/z.csv", "z.csv": "x\n1"}'
    runs 't = collect work/all.zip answers=x; save t marks.csv'
    expect_contains "$(grep ^a.nldp marks.csv)" 'reads only the bundled data'
    expect_equal "$(find . -name '*.nldp')" ''
}

test_a_link_to_a_folder_is_left_out() {
    mkdir -p class/a answers
    echo 'x = 1' | tee answers/q.nldp >class/a/q.nldp
    ln -s ../answers class/b
    gives class a/q.nldp,1
    expect_contains "$err" "left out 'b', which is only a link"
}

test_a_download_with_no_sheet_is_refused() {
    pack all.zip '{"a.pdf": "?"}'
    refuses 'collect all.zip answers=x' "there is no .nldp file in 'all.zip'"
    echo 'x = 1' >answers.txt
    gives answers.txt answers.txt,1
}

run_tests
