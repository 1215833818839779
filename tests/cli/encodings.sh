#!/usr/bin/env bash
# Text is UTF-8 unless a byte order mark or encoding= says otherwise. Nothing is guessed.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

# save_as ENCODING WORD [MARK]: writes the file f, whose third line holds the word.
save_as() {
    printf '%bn,town\n1,Rome\n2,%s\n' "${3-}" "$2" | iconv -f UTF-8 -t "$1" >f
}

mark='\xef\xbb\xbf'

test_another_encoding_must_be_named() {
    local pair
    for pair in windows-1251:Москва koi8-r:Москва macintosh:Köln windows-1252:Œuilly shift_jis:東京; do
        save_as "${pair%:*}" "${pair#*:}"
        refuses 'read f' "f:3: the text is not valid UTF-8; name the file's encoding, as in encoding="
        prints "t = read f encoding=${pair%:*}; print t.town[2]" "${pair#*:}"
        expect_equal "$err" ''
    done
    refuses 'read f encoding=ascii' 'f:3: the text is not valid ascii'
    refuses 'read f encoding=klingon' "unknown encoding 'klingon'"
}

test_a_name_that_is_no_encoding_is_refused_whatever_the_file() {
    local start name
    for start in '' "$mark"; do
        save_as utf-8 Köln "$start"
        for name in '' ' ' '//' '?' windoes-1252; do
            refuses "read f encoding=\"$name\"" "unknown encoding '$name'"
        done
    done
}

test_latex_gets_commands_for_what_pdflatex_cannot_read() {
    runs 'append t a="γ ≤ η² − Σ_é"; save t t.tex'
    # shellcheck disable=SC2016 # the dollars are LaTeX's
    expect_contains "$(<t.tex)" '$\gamma$ $\leq$ $\eta$$^{2}$ $-$ $\Sigma$\_é'
}

test_a_byte_order_mark_names_the_encoding() {
    local encoding
    for encoding in utf-8 utf-16le utf-16be utf-32le utf-32be; do
        save_as "$encoding" Москва "$mark"
        prints 't = read f; print t.n[1], t.town[2]' '1 Москва'
        prints 't = read f encoding=windows-1252; print t.n[1], t.town[2]' '1 Москва'
    done
    printf '\0' >>f
    refuses 'read f' 'f:4: the text is not valid UTF-32BE; save the file as UTF-8'
}

test_utf16_without_a_mark_must_be_named() {
    local encoding
    for encoding in utf-16le utf-16be; do
        save_as "$encoding" Köln
        refuses 'read f' 'f:1: there is a NUL byte'
        expect_contains "$err" "encoding=$encoding"
        prints "t = read f encoding=$encoding; print t.town[2]" Köln
    done
}

test_unicode_ends_at_10ffff() {
    local bytes
    for bytes in '\xf4\x90\x80\x80' '\xf7\xbf\xbf\xbf' '\xf8\x88\x80\x80\x80' '\xed\xa0\x80' '\xc0\xaf' '\xe2\x82'; do
        printf 'n,town\n1,\xf4\x8f\xbf\xbf\n2,%b' "$bytes" >f
        refuses 'read f' 'f:3: the text is not valid UTF-8'
    done
    printf '\0\0\0a\0\0\0\n\0\x11\0\0' >f
    refuses 'read f encoding=ucs-4be' 'f:2: the text is not valid ucs-4be'
}

# The rows are many windows long, and blocks end in the middle of their letters.
test_a_bad_byte_deep_in_a_file_or_an_archive_has_its_line() {
    { echo n,town && seq -f '%.0f,Москва' 300000; } >good.csv
    prints 't = read good.csv; print t.rows, t.town[300000]' '300000 Москва'
    { cat good.csv && printf '0,K\xf6ln\n1,Rome\n'; } >bad.csv
    sed 's/$/\r/' bad.csv >crlf.csv
    gzip -k bad.csv
    tar cf both.tar good.csv bad.csv
    local file
    for file in bad.csv crlf.csv bad.csv.gz both.tar/bad.csv; do
        refuses "read $file" "$file:300002: the text is not valid UTF-8"
    done
    save_as windows-1251 Москва
    tar czf f.tgz f
    prints 't = read f.tgz encoding=windows-1251; print t.town[2]' Москва
}

test_a_command_without_the_option_asks_for_utf8() {
    save_as windows-1252 Köln
    refuses 'merge f' 'f:3: the text is not valid UTF-8; save the file as UTF-8'
    printf '{\n"format": "\xf6"}' >model.json
    refuses 'restore model.json' 'model.json:2: the text is not valid UTF-8; save the file as UTF-8'
}

test_a_saved_session_opens_whatever_bytes_its_strings_have() {
    nldp -q -D $'town=K\xf6ln' -e 'n = 2; place = town; save session a.nldp'
    expect_equal "$(LC_ALL=C grep -c $'K\xf6ln' a.nldp)" 1
    prints 'source a.nldp; print n' 2
}

test_a_script_is_utf8_unless_its_mark_says_otherwise() {
    local bytes encoding
    for bytes in '"K\xf6ln"' '1 # \xf4\x90\x80\x80'; do
        printf 'print "Köln"\nprint %b\n' "$bytes" >a.nldp
        refuses 'source a.nldp' 'a.nldp:2'
        expect_contains "$err" 'this line is not valid UTF-8; save the script as UTF-8'
    done
    for encoding in utf-8 utf-16le utf-16be utf-32le; do
        printf '%b# Города\r\nprint "Москва"\r\nprint 2' "$mark" | iconv -f UTF-8 -t "$encoding" >a.nldp
        prints 'source a.nldp' $'Москва\n2'
        nldp -q --report a.md a.nldp
        expect_equal "$(head -n 1 a.md)" '# Города'
    done
    printf 'print 1\n' | iconv -f UTF-8 -t utf-16le >a.nldp
    refuses 'source a.nldp' 'save scripts as UTF-8'
}

test_a_bad_byte_costs_a_sheet_only_its_line() {
    mkdir class
    printf 'x = 1\n# Gr\xf6\xdfe\ny = 2\nz = oops\n' >class/a.nldp
    printf '%bx = 3\ny = 4\n' "$mark" | iconv -f UTF-8 -t utf-16le >class/b.nldp
    prints 't = collect class answers=x,y; print t.x, t.y' '1 3 2 4'
    runs 't = collect class answers=x,y; print t.notes[1]'
    expect_contains "$out" 'line 2: this line is not valid UTF-8'
    expect_contains "$out" 'line 4: '
}

run_tests
