#!/usr/bin/env bash
# Bad input is refused with its place, its cause and what would settle it.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

# bad CONTENT MESSAGE [OPTIONS]: a file of this content, as printf's %b reads it, is refused.
bad() {
    printf '%b' "$1" >f
    refuses "load f ${3-}" "$2"
}

rows='x,kind,grade,y\n1,a,1,p\n2,b,2,q\n3,a,3,r\n4,b,4,p\n5,a,5,q\n6,b,6,r\n'

test_a_malformed_row_is_named_by_its_line() {
    bad 'a,b,y\n1,"two\nlines",0\n\n2,x\n3,x,1\n' "f:5: this row has 2 fields, but the others have 3"
    bad 'a,b,y\r1,2,0\r2,3,1,4\r3,4,1\r' "f:3: this row has 4 fields"
    bad '1,2\n1,2,0\n3,4,1\n5,6,1\n' "f:1: this row has 2 fields"
    bad 'a,b,y\n1,x,0\n2,"open,1\nmore\n3,x,1\n' "f:3: a quote opens here and is never closed"
    bad 'a,b,y\n1,x,0\n2,"open,1\nmore "x" text\n' "f:3: the quote before"
    bad 'a,y\né,0\n\xff,1\nb,1\n' "f:3: the text is not valid UTF-8"
    bad "$rows"'7,a\0,7,p\n' "f:8: there is a NUL byte"
}

test_bad_libsvm_is_named_by_its_line() {
    bad '1 1:1 2:1\n0 2:1 1:3 2:5\n' "f:2: index 2 is repeated"
    bad '1 1:1\n0 4000000000000000000000:1\n' "f:2: the index in"
    bad '1 1:1 2:1\n0 1:1 2:x\n' "f:2: the value in '2:x'"
    bad '1 1:1 2:1\n0 1:1 oops\n' "f:2: 'oops' is not INDEX:VALUE"
    bad '1,2 1:1 2:1\n' "f:1: '1,2' is several labels"
}

test_bad_arff_is_named_by_its_line() {
    local head='@relation r\n@attribute x numeric\n@attribute y {a,b}\n@data\n'
    bad "$head"'1,c\n' "f:5: 'c' is not among the values declared for 'y'"
    bad "$head"'1,a\n2\n' "f:6: this row has 1 value"
    bad "$head"'{2 a}\n' "f:5: a sparse row is"
    bad "$head""1,'a\n" "f:5: a quote opens here"
    bad '@relation r\n@attribute x relational\n' "f:2: the type 'relational' cannot be read"
    bad '@relation r\n@attribute x real\n' "ends before its @data line"
}

test_other_kinds_of_file_are_named() {
    bad '\xd0\xcf\x11\xe0\xa1\xb1' "workbook"
    bad 'PK\x03\x04\x14\0data.csv' "an archive that cannot be unpacked"
    bad '\x1f\x9d\x90abc' "a .Z file"
    bad '\x7fELF\x02\x01\x01\0\0\0\x03\0' "a binary file"
    bad '\x93\xfa\x01\0\0\x02' "f:1: this is a binary file, or is not UTF-8 text"
    bad '<!DOCTYPE html>\n<html>' "a web page"
    bad '' "'f' is empty"
    bad 'a,b,y\n' "no rows of data"
    bad '1\n2\n3\n' "has one column"
    refuses 'load adlut' "did you mean 'adult'?"
    refuses 'load .' "is a directory"
    refuses 'load nowhere.csv' "cannot open 'nowhere.csv'"
}

test_a_damaged_gzip_is_an_error() {
    printf '%b' "$rows" | gzip >whole
    without_last 3 whole >f
    refuses 'read f' "cut off"
    { cat whole && head -c 1 whole; } >f
    refuses 'read f' "cut off"
    { without_last 8 whole && printf 'sum?size'; } >f
    refuses 'read f' "a damaged gzip archive"
}

test_endless_input_is_refused() {
    refuses 'load -' "standard input:1: the line is longer than the limit" < <(yes 1, | tr -d '\n')
    refuses 'load -' "standard input:2: a quote opens here" < <(printf 'a,b\n1,"' && yes 1,2)
    refuses 'set memory=20M; load -' "memory limit" < <(yes 1,2,3,4,5,6,7,8)
    refuses 'set memory=4M; load -' "expands past the memory limit" < <(yes '         ' | gzip -1)
    awk 'BEGIN { for (i = 0; i < 20000; i++) print i % 2, "10000:1" }' >f
    refuses 'set memory=500M; load f' "memory limit"
}

test_a_label_that_needs_an_option_lists_the_choices() {
    bad "$rows" "has 3 values: 'p' (2), 'q' (2), 'r' (2); if one of them means \"no answer\", name it in missing=; if not, pick one class with positive="
    expect_contains "$err" "these columns have two values: kind"
    bad "$rows" "above=" label=grade
    bad "$rows" "no row has the label 's'" positive=s
    bad "$rows" "every label is '<=9'" 'label=grade above=9'
    bad "$rows" "is not a number, which above= needs" above=1
    bad "$rows" "needs range=LOW,HIGH" 'label=grade task=regress'
    bad "$rows" "the lower one first" 'label=grade task=regress range=5,1'
    bad "$rows" "did you mean 'grade'?" label=grad
    bad "$rows" "they go from 1 to 4" label=5
    bad 'x,y\n1,a\n2,a\n3,A\n' "has only 1 value"
}

test_a_second_file_must_fit_the_first() {
    printf 'x,kind,grade,y\n1,c,1,s\n2,a,2,p\n' >other
    bad "$rows" "other: it has labels that the first file lacks: 'c'" 'label=kind test=other'
    bad "$rows" "other: it has labels that the first file lacks: 's'" 'positive=p test=other'
    printf 'x,y\n1,p\n' >other
    bad "$rows" "other: it lacks the column 'kind'" 'positive=p test=other'
    printf '1,2\n' >other
    bad "$rows" "other: it has 2 columns, where 4 are expected" 'positive=p public=other'
}

test_a_split_must_leave_rows_in_each_part() {
    bad "$rows" "leave no private row" 'label=kind public=3 test=3'
    bad "$rows" "leaves no private row" 'label=kind test=1e30'
    bad "$rows" "public= must give at least 2" 'label=kind public=0'
    bad "$rows" "must be a fraction below 1" 'label=kind test=1.5'
    bad "$rows" "no column gives a feature" 'label=kind drop=x,grade,y'
}

test_a_failed_load_leaves_the_session_as_it_was() {
    printf 'a,b\n1\n' >f
    prints 'generate sphere d=3 n=50; try; load f; else; print data.n; end' 50
}

run_tests
