#!/usr/bin/env bash
# Compressed and archived files give the rows that they hold, or say what is wrong.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

prepare() {
    local tool
    for tool in zip bzip2 xz; do
        command -v $tool >/dev/null || skip "$tool is not installed"
    done
    awk 'BEGIN { print "a,y"; for (i = 1; i <= 30000; i++) print i * 7919 % 10007 "," i % 2 }' >rows.csv
}

holds_the_rows() {
    runs "t = read $1; save t back.csv"
    cmp back.csv rows.csv
}

test_each_kind_is_known_by_its_content() {
    prepare
    bzip2 <rows.csv >f && holds_the_rows f
    expect_contains "$out" ", bzip2"
    xz -1 <rows.csv >f && holds_the_rows f
    tar -czf f rows.csv && holds_the_rows f
    expect_contains "$out" ", tar, gzip"
    { head -n 9 rows.csv | bzip2 && tail -n +10 rows.csv | bzip2; } >f && holds_the_rows f
    mkdir -p folder __MACOSX
    cp rows.csv folder/données.csv
    echo clutter | tee folder/.DS_Store >__MACOSX/._rows.csv
    zip -qr f.zip __MACOSX folder
    holds_the_rows f.zip
    holds_the_rows '"f.zip/folder/données.csv"'
    holds_the_rows - < <(cat f.zip)
    holds_the_rows - < <(xz -1 <rows.csv)
}

test_zstandard_is_read_whole_or_refused() {
    prepare
    command -v zstd >/dev/null || skip 'zstd is not installed'
    zstd -q rows.csv
    holds_the_rows rows.csv.zst
    expect_contains "$out" ", zstd"
    holds_the_rows - < <(cat rows.csv.zst)
    tar -cf - rows.csv | zstd >f
    holds_the_rows f
    { head -n 9 rows.csv | zstd && tail -n +10 rows.csv | zstd; } >f
    holds_the_rows f
    head -c 9000 rows.csv.zst >f
    refuses 'read f' "cannot be unpacked"
    zip -q nested.zip rows.csv.zst
    refuses 'load nested.zip' "an archive inside another"
}

test_one_member_of_several_is_named_by_its_path() {
    prepare
    echo 'About "these rows' >README
    head -n 11 rows.csv >few.csv
    zip -q f.zip README rows.csv few.csv
    refuses 'load f.zip' "'f.zip' holds 3 files: README, rows.csv, few.csv; name one"
    refuses 'load -' "holds 3 files" < <(cat f.zip)
    refuses 'load f.zip/row.csv' "has no file 'row.csv'; it has README, rows.csv, few.csv"
    refuses 'load rows.csv/x' "'rows.csv' is neither a folder nor an archive"
    prints 'load f.zip/rows.csv test=f.zip/few.csv; print data.test' 10
    mkdir elsewhere
    echo 't = read f.zip/few.csv; print t.rows' >script.nldp
    cd elsewhere
    prints 'source "../script.nldp"' 10
}

test_a_contests_zip_points_to_its_train_file() {
    prepare
    cp rows.csv train.csv
    cut -d, -f1 rows.csv | tee sample_submission.csv >test.csv
    zip -q contest.zip sample_submission.csv test.csv train.csv
    refuses 'load contest.zip' 'name one, as in contest.zip/train.csv'
    refuses 'load contest.zip/train.csv test=contest.zip/test.csv' "as public=, and 'predict' labels them"
    printf 'a,y\n1,\n2,\n' >blank.csv
    refuses 'load train.csv test=blank.csv' "no row has a label; rows without labels"
}

test_a_damaged_archive_is_an_error() {
    prepare
    zip -q0 whole.zip rows.csv
    bzip2 <rows.csv >whole.bz2
    xz -1 <rows.csv >whole.xz
    local whole
    for whole in whole.*; do
        head -c 9000 "$whole" >f
        refuses 'read f' "cannot be unpacked"
    done
    LC_ALL=C sed 's/^7919,1$/7918,1/' whole.zip >f
    refuses 'read f' "cannot be unpacked"
    zip -q -P secret locked.zip rows.csv
    refuses 'read locked.zip' "is locked with a password"
    zip -q deflate64.zip rows.csv
    put_byte deflate64.zip 8 9
    put_byte deflate64.zip $(($(LC_ALL=C grep -abo $'PK\1\2' deflate64.zip | tail -n 1 | cut -d: -f1) + 10)) 9
    refuses 'read deflate64.zip' "Deflate64"
}

# put_byte FILE OFFSET VALUE
put_byte() {
    printf '%b' "\\0$(printf %o "$3")" | dd of="$1" bs=1 seek="$2" conv=notrunc 2>/dev/null
}

# The checksum is in the file's last bytes, far past the member and the tar's end marker.
test_a_named_member_is_read_up_to_the_checksum() {
    prepare
    cp rows.csv later.csv
    { tar -cf - rows.csv later.csv && head -c 307200 /dev/zero; } >f.tar
    local packer offset
    for packer in gzip:6 bzip2:3 xz:10; do
        "${packer%:*}" -1 <f.tar >f
        holds_the_rows f/rows.csv
        offset=$(($(wc -c <f) - ${packer#*:}))
        put_byte f $offset $(($(od -An -tu1 -j $offset -N 1 f) ^ 1))
        refuses 'read f/rows.csv' "fetch it again"
    done
}

test_a_stream_that_is_cut_after_its_first_part_is_an_error() {
    prepare
    local packer
    for packer in bzip2 xz gzip; do
        { head -n 9 rows.csv | $packer && tail -n +10 rows.csv | $packer | head -c 5; } >f
        refuses 'read f' "fetch it again"
        { $packer -1 <rows.csv && head -c 1000 /dev/zero; } >f
        holds_the_rows f
    done
}

test_versions_and_links_in_a_tar_are_explained() {
    prepare
    ln rows.csv hard.csv
    ln rows.csv spare.csv # BSD's tar stores only as many links as the file has.
    ln -s rows.csv soft.csv
    tar -cf links.tar rows.csv hard.csv soft.csv rows.csv
    holds_the_rows links.tar
    holds_the_rows links.tar/rows.csv
    refuses 'read links.tar/hard.csv' "'hard.csv' is only a link to 'rows.csv'"
    refuses 'read links.tar/soft.csv' "'soft.csv' is only a link to 'rows.csv'"
    tar -cf soft.tar soft.csv
    refuses 'read soft.tar' "only links"
    tar -cf f.tar rows.csv
    echo 1,1 >>rows.csv
    tar -rf f.tar rows.csv
    refuses 'read f.tar' "holds 2 versions of 'rows.csv'"
    refuses 'read f.tar/rows.csv' "holds 2 versions of 'rows.csv'"
}

# As on a Mac, the accent is stored apart from its letter. Bit 11 of the flags says UTF-8.
test_a_members_name_does_not_depend_on_the_locale() {
    prepare
    local name=$'donne\xcc\x81es.csv' locale
    mv rows.csv "$name"
    touch "._$name"
    tar -cf f.tar "._$name" "$name"
    LC_ALL=C.UTF-8 zip -q f.zip "._$name" "$name"
    mv "$name" rows.csv
    local offset
    LC_ALL=C grep -abo $'PK\3\4' f.zip | cut -d: -f1 | while read -r offset; do
        put_byte f.zip $((offset + 7)) 8
    done
    for locale in C C.UTF-8; do
        LC_ALL=$locale holds_the_rows f.zip
        LC_ALL=$locale holds_the_rows '"f.zip/données.csv"'
        LC_ALL=$locale holds_the_rows '"f.tar/données.csv"'
    done
}

test_an_archive_that_holds_no_table_is_named() {
    prepare
    echo '<Types/>' >'[Content_Types].xml'
    zip -q book.zip rows.csv ./*.xml
    refuses 'load book.zip' "if it is a workbook, end its name with .xlsx"
    gzip -k rows.csv
    zip -q nested.zip rows.csv.gz
    refuses 'load nested.zip' "an archive inside another"
    mkdir empty
    zip -qr empty.zip empty
    refuses 'load empty.zip' "an archive with no file in it"
}

test_expansion_counts_against_the_memory_limit() {
    prepare
    yes '         ' | head -c 6000000 >blank
    zip -q blank.zip blank
    xz -0 blank
    refuses 'set memory=4M; load blank.zip' "expands past the memory limit"
    refuses 'set memory=4M; load blank.xz' "expands past the memory limit"
}

run_tests
