# awk -f compare.awk RECORDED PRINTED: fails unless every recorded line was printed.
#
# A line is a name and its values. Words must be the same. Numbers may differ by a relative 1e-7
# plus 1e-10, or by 1e-5 of each kind where the name begins with ~, which marks single precision.
# -v rough=NUMBER puts another number in place of that 1e-5.
# Weights, whose names end in .w, are relative to the largest of them: PrivUnit takes the root of
# 1 - |z|², which turns the last bit of a unit row into 1e-8 in every coordinate.
# Names that were not recorded are passed over, so that a run may gain fields.
#
# With -v renew=NAMES it prints a new recording instead. A line whose name matches the regular
# expression NAMES is replaced if it no longer agrees, added if it is new, and dropped if it is gone.
# The names of those lines go to the standard error.

BEGIN { if (!rough) rough = 1e-5 }

function is_number(word) { return word ~ /^-?[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?$/ }

function abs(x) { return x < 0 ? -x : x }

function near(old, new, size, single) {
    if (!is_number(old) || !is_number(new)) return (old "") == (new "")
    return abs(old - new) <= (single ? rough * size + rough : 1e-7 * size + 1e-10)
}

function agree(old_line, new_line,    old, new, count, largest, i) {
    count = split(old_line, old)
    if (split(new_line, new) != count) return 0
    for (i = 2; i <= count; i++) if (abs(old[i] + 0) > largest) largest = abs(old[i] + 0)
    for (i = 2; i <= count; i++)
        if (!near(old[i], new[i], old[1] ~ /\.w$/ ? largest : abs(old[i] + 0), old[1] ~ /^~/)) return 0
    return 1
}

function complain(message) {
    if (++complaints <= 20) print message
}

function print_renewed(    i, name) {
    for (i = 1; i <= total; i++) {
        name = names[i]
        if (name !~ renew) print recorded[name]
        else if (!(name in printed)) print name "(gone)" >"/dev/stderr"
        else if (agree(recorded[name], printed[name])) print recorded[name]
        else {
            print printed[name]
            print name >"/dev/stderr"
        }
    }
    for (i = 1; i <= printed_total; i++) {
        name = printed_names[i]
        if (name ~ renew && !(name in recorded)) {
            print printed[name]
            print name "(new)" >"/dev/stderr"
        }
    }
}

FILENAME == ARGV[1] { names[++total] = $1; recorded[$1] = $0; next }

$1 in printed {
    if (renew == "") complain("printed twice: " $1)
    next
}

{ printed_names[++printed_total] = $1; printed[$1] = $0 }

END {
    if (renew != "") {
        print_renewed()
        exit
    }
    if (total == 0) complain("nothing was recorded")
    for (i = 1; i <= total; i++) {
        name = names[i]
        if (!(name in printed)) complain("not printed: " name)
        else if (!agree(recorded[name], printed[name]))
            complain("recorded: " recorded[name] "\n printed: " printed[name])
    }
    if (complaints > 0) print "differences: " complaints " in " total " lines"
    exit complaints > 0
}
