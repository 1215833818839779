#!/usr/bin/env bash
# tools/check-shell catches what macOS's Bash and tools lack, and accepts what they have.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

check=$NLDP_SOURCE/tools/check-shell

test_each_mistake_is_caught() {
    local line
    while IFS= read -r line; do
        printf '%s\n' true "$line" >script
        ! "$check" script 2>complaints || fail "accepted: $line"
        expect_contains "$(<complaints)" 'script:2: '
    done <<'END'
mapfile -t names <list
    local -A seen
[[ -v NAME ]]
echo "${name,,}"
echo "${names[-1]}"
make |& cat
exec {log}>file
echo {01..10}
dash=$'\u2013'
wait -n
echo $BASHPID
A=1 timeout 5 cat
make -j"$(nproc)"
sed -E -i 's/a/b/' file
sed -n 's/a\|b/c/p' file
sed '0,/a/d' file
sed '1a text' file
grep -oP 'a\Kb' file
head -c -3 file
size=$(stat -c %s file)
expect_equal "$(sort file | wc -l)" 3
END
}

test_portable_lines_are_accepted() {
    cat >script <<'END'
# mapfile is only named here.
read -ra names <<<"$(xargs <list)"
local -a names
echo "${name:-1}" "${names[@]:1}" {1..10} &>log
sed -i.old 's/a/b/' file
grep -E 'a\|b' file
expect_equal $(($(wc -c <file))) 3
END
    "$check" script
}

run_tests
