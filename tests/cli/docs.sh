#!/usr/bin/env bash
# The Markdown pages tell the truth: their examples run, and what they point to exists.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

pages=("$NLDP_SOURCE"/*.md "$NLDP_SOURCE"/docs/*.md)

# The nldp blocks of one page run in order, as one script.
test_every_example_runs() {
    local page count=0
    for page in "${pages[@]}"; do
        mkdir "$HOME/$((++count))"
        cd "$HOME/$count" || return
        awk '/^```/ { inside = $0 == "```nldp"; next } inside' "$page" >page.nldp
        nldp --seed "$count" page.nldp
        [[ $status == 0 ]] || fail "in $page:" "$err"
    done
    (($(cat "$HOME"/*/page.nldp | count_lines) > 50)) || fail "the examples were not found"
}

test_links_and_source_files_exist() {
    local page target tick='`'
    for page in "${pages[@]}"; do
        while read -r target; do
            [[ -e $(dirname "$page")/$target ]] || fail "$page links to the missing $target"
        done < <(grep -oE '\]\([^)#]+' "$page" | cut -c 3- | grep -vE '^https?:')
        while read -r target; do
            [[ -e $NLDP_SOURCE/$target || -e $NLDP_SOURCE/src/$target ]] ||
                fail "$page names the missing $target"
        done < <(grep -oE "${tick}[a-z]+/[a-z_/]+[.](c|h|def|mk|sh|nldp)$tick" "$page" | tr -d "$tick")
    done
}

# A heading's anchor is its text in lower case, with a hyphen for each space and no punctuation.
test_links_name_headings_that_exist() {
    python3 - "${pages[@]}" <<'END' || fail "a link names a missing heading"
import pathlib, re, sys

def anchors(page):
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))
    titles = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}

links = [(page, name, anchor) for page in map(pathlib.Path, sys.argv[1:])
         for name, anchor in re.findall(r"\]\(([\w./-]*)#([^)]+)\)", page.read_text("utf-8"))]
lost = [f"# {page.name} links to {name}#{anchor}" for page, name, anchor in links
        if anchor not in anchors(page.parent / name if name else page)]
sys.exit("\n".join(lost) if lost or not links else 0)
END
}

run_tests
