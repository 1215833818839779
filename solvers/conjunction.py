#!/usr/bin/env python3
"""An outside solver for nldp, which finds the best rule by an integer program. It needs GLPK.

    nldp --oracle mip=conjunction.py -e 'load shuttle; learn ftpl oracle=mip'

A hypothesis says +1 where a row passes all of up to three tests, such as "x2 > 0 and x5 <= 0".
The tests are the same whatever the rows are. That matters: with tests chosen from the rows of a
call, such as cuts at their quantiles, the class would depend on private rows, and no privacy proof
would hold. docs/oracles.md describes the input and the output.
"""
import subprocess
import sys
from collections import defaultdict

MOST_TESTS = 3
MOST_FEATURES = 10  # GLPK's time grows steeply with the number of features, which is public

# The numbers of the tests that a row fails. Test 2j is "x[j] > 0", and test 2j+1 is "x[j] <= 0".
Failures = tuple[int, ...]


def failures(features: list[str]) -> Failures:
    return tuple(2 * j + (float(x) > 0) for j, x in enumerate(features))


def integer_program(costs: dict[Failures, float], tests: int) -> str:
    """Returns the program in the LP format. The variable t5 is 1 if the rule uses test 5, and y8
    is 1 if it labels row 8 as +1. So y8 must be 1 exactly if row 8 fails no test that is used."""
    used = [f"t{test}" for test in range(tests)]
    objective = [f"+ 0 {name}" for name in used]  # GLPK numbers the variables as it meets them
    limits = [f"{' + '.join(used)} <= {MOST_TESTS}"]
    for row, (failed, cost) in enumerate(costs.items()):
        objective.append(f"{cost:+.17g} y{row}")
        names = " + ".join(used[test] for test in failed)
        if cost > 0:  # the minimum wants y to be 0, which needs a failed test
            limits.append(f"y{row} + {names} >= 1")
        else:  # the minimum wants y to be 1, which any failed test forbids
            limits.append(f"{MOST_TESTS} y{row} + {names} <= {MOST_TESTS}")
    labels = [f"y{row}" for row in range(len(costs))]
    return "\n".join(
        ["Minimize", *objective, "Subject To", *limits, "Binary", *used, *labels, "End", ""]
    )


def best_tests(costs: dict[Failures, float], tests: int) -> set[int]:
    """Returns the tests of the cheapest rule. GLPK gets no limit on its time or its gap, and the
    problem goes through a pipe, so that no private row is left in a file."""
    # glpsol first removes the file that it is to write. Run as root, it would remove the system's
    # link /dev/stdout. Nobody can remove /dev/fd/1, which names the same pipe.
    command = ["glpsol", "--lp", "/dev/stdin", "--write", "/dev/fd/1"]
    try:
        glpk = subprocess.run(
            command, input=integer_program(costs, tests), capture_output=True, text=True
        )
    except FileNotFoundError:
        sys.exit("glpsol is not installed; Debian has it in glpk-utils, and Homebrew in glpk")

    # "s mip ROWS COLUMNS o COST" says that the answer is optimal, and "j 6 1" that variable 6 is 1.
    lines = [line.split() for line in glpk.stdout.splitlines()]
    if not any(line[:2] == ["s", "mip"] and line[4] == "o" for line in lines):
        sys.exit("glpsol did not prove an answer optimal")
    ones = {int(line[1]) - 1 for line in lines if line[:1] == ["j"] and float(line[2]) > 0.5}
    return {test for test in ones if test < tests}


def main() -> None:
    rows, asked, d = (int(word) for word in sys.stdin.readline().split())
    if d > MOST_FEATURES:
        sys.exit(f"this example takes up to {MOST_FEATURES} features, and the data has {d}")
    costs: dict[Failures, float] = defaultdict(float)  # rows that fail the same tests become one
    for _ in range(rows):
        cost, *features = sys.stdin.readline().split()
        costs[failures(features)] += float(cost)
    rule = best_tests(costs, 2 * d)
    for _ in range(asked):
        print("+1" if rule.isdisjoint(failures(sys.stdin.readline().split())) else "-1")


if __name__ == "__main__":
    main()
