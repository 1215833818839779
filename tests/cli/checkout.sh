#!/usr/bin/env bash
# A checkout builds on the disks of Windows and macOS too, and its packages keep up with it.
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

test_the_conda_recipe_has_this_version() {
    nldp --version
    expect_contains "$(<"$NLDP_SOURCE/packaging/conda/recipe.yaml")" "version: ${out#nldp }"$'\n'
}

test_every_list_of_libraries_has_those_that_configure_asks_for() {
    local modules module debian conda
    modules=$(sed -nE 's/^PKG_CHECK_MODULES\(\[(DEPS|READLINE)\], \[([^]]*)\].*/\2/p' "$NLDP_SOURCE/configure.ac")
    expect_contains "$modules" gsl
    for module in $modules openblas readstat; do
        read -r debian conda <<<"$(awk -v test="^[pl]:$module\$" '$2 ~ test { print $3, $6; exit }' \
            "$NLDP_SOURCE/tools/packages")"
        [[ -n $conda ]] || fail "tools/packages lacks $module"
        grep -qw -e "$debian" "$NLDP_SOURCE/packaging/debian/control" || fail "Debian's control lacks $debian"
        grep -qE -e "- (lib)?$conda\$" "$NLDP_SOURCE/packaging/conda/recipe.yaml" || fail "the recipe lacks $conda"
    done
}

# advice_on INSTALLER ABSENT: what tools/packages prints on a system with that installer, where only the
# libraries that match ABSENT are missing. As on Fedora, pkg-config does not know OpenBLAS.
advice_on() {
    local program
    rm -rf bin && mkdir bin
    for program in awk cat grep mktemp rm; do
        ln -s "$(command -v $program)" bin
    done
    printf '#!/bin/sh\n' | tee bin/make >"bin/$1"
    printf '#!/bin/sh\n! echo "$*" | grep -qE "%s"\n' "openblas|$2" >bin/pkg-config
    printf '#!/bin/sh\n! echo "$*" | grep -qE -e "-l(%s)"\n' "$2" >bin/cc
    chmod +x bin/{make,pkg-config,cc} "bin/$1"
    PATH=$PWD/bin "$NLDP_SOURCE/tools/packages" build
}

test_other_systems_are_told_what_to_install() {
    expect_equal "$(advice_on dnf nothing)" ''
    expect_contains "$(advice_on dnf 'gsl|readstat')" $'dnf install gsl-devel readstat-devel\n'
    expect_contains "$(advice_on brew 'gsl|readstat')" $'brew install gsl\n'
    expect_contains "$(advice_on dnf gsl)" 'conda-forge c-compiler make pkg-config readline'
}

run_tests
