#!/usr/bin/env bash
# A checkout builds on the disks of Windows and macOS too, and its conda recipe keeps up with it.
# shellcheck source=../tap.bash
source "$NLDP_SOURCE/tests/tap.bash"

# Makes a small tree in the shape of the project's, with a program that was built in place.
make_tree() {
    mkdir -p src data scripts docs man packaging tests/unit tests/cli tests/sessions tools
    cp "$NLDP_SOURCE/tools/list-files" tools
    touch src/{main.c,a.c,a.h,a.o} data/a.csv scripts/a.nldp docs/a.md tests/{cli/a.sh,sessions/a.nldp}
    touch tests/unit/{test_a.c,test_a}
    chmod +x tests/unit/test_a
}

# WSL shows every file under /mnt/c as executable.
test_the_lists_of_files_do_not_depend_on_permissions() {
    make_tree
    local usual
    usual=$(tools/list-files)
    expect_contains "$usual" $'library_sources = src/a.c src/a.h\nbundled_files = data/a.csv scripts/a.nldp\n'
    expect_contains "$usual" 'other_files = docs/a.md tests/cli/a.sh tests/sessions/a.nldp tests/unit/test_a.c tools'
    chmod -R 777 .
    expect_equal "$(tools/list-files)" "$usual"
}

# Git for Windows turns line ends into CRLF by default, and no shell runs such a script.
test_git_for_windows_leaves_line_ends_alone() {
    [[ -e $NLDP_SOURCE/.gitattributes ]] || skip 'this is not a checkout'
    git init -q .
    cp "$NLDP_SOURCE/.gitattributes" "$NLDP_SOURCE/quickstart" .
    git add .gitattributes quickstart
    git -c core.autocrlf=true checkout-index -a --prefix=windows/
    cmp quickstart windows/quickstart
}

test_every_file_has_a_name_that_windows_and_macos_can_store() {
    (cd "$NLDP_SOURCE" && find data docs man packaging scripts src tests tools) | tr '[:upper:]' '[:lower:]' >names
    expect_equal "$(sort names | uniq -d)" ''
    expect_equal "$(grep -E '[<>:"\|?*]|[. ]$|/(aux|con|nul|prn|com[1-9]|lpt[1-9])(\.|$)' names)" ''
}

test_the_conda_recipe_has_this_version_and_every_library() {
    local recipe library count=0
    recipe=$(<"$NLDP_SOURCE/packaging/conda/recipe.yaml")$'\n'
    nldp --version
    expect_contains "$recipe" "version: ${out#nldp }"$'\n'
    while read -r library; do
        expect_contains "$recipe" "$library"$'\n'
        count=$((count + 1))
    done < <(awk '$1 == "build" && $2 ~ /^p:/ { print $6 }' "$NLDP_SOURCE/tools/packages")
    ((count > 5)) || fail 'the libraries were not found'
}

run_tests
