"""bench.py NLDP NORMALS [NAME...]: runs nldp beside its peers, and prints the ratios.

The two sides of a comparison take turns, and the best time of each counts. nldp's times are of the
whole process, unless a row says otherwise.
"""

import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from keys import key_to_picture

TURNS = int(os.environ.get("TURNS", "4"))
NLDP = os.path.abspath(sys.argv[1])
NORMALS = os.path.abspath(sys.argv[2])
PEERS = [sys.executable, str(Path(__file__).resolve().with_name("peers.py"))]
RELEASE = os.environ.get("NLDP_RELEASE", "")
RELEASE_1_1 = os.environ.get("NLDP_RELEASE_1_1", "")
SPHERE = "generate sphere d=20 n=1M"

Timer = Callable[[], float]


def output(command: list[str]) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{shlex.join(command)} failed:\n{done.stderr}")
    return done.stdout


def nldp(commands: str, *flags: str) -> list[str]:
    return [NLDP, "--quiet", "--seed", "1", *flags, "--eval", commands]


def timed(command: list[str]) -> Timer:
    def seconds() -> float:
        began = time.perf_counter()
        output(command)
        return time.perf_counter() - began

    return seconds


def self_timed(command: list[str]) -> Timer:
    """For a command whose first word of output is its own time."""
    return lambda: float(output(command).split()[0])


def best_of(first: Timer, second: Timer) -> tuple[float, float]:
    """Each turn is two runs, since a virtual machine is slow to touch memory that was idle."""
    turns = ((min(first(), first()), min(second(), second())) for _ in range(TURNS))
    firsts, seconds = zip(*turns)
    return min(firsts), min(seconds)


def report(work: str, ours: str, theirs: str, ratio: float, target: str, met: bool) -> None:
    verdict = "met" if met else "MISSED"
    print(f"{work:<46}{ours:>10}{theirs:>10}{ratio:>8.2f}  {target:<8}{verdict}", flush=True)


def faster(work: str, ours: Timer, peer: Timer, least: float) -> None:
    mine, theirs = best_of(ours, peer)
    ratio = theirs / mine
    report(work, f"{mine:.3f} s", f"{theirs:.3f} s", ratio, f">= {least}", ratio >= least)


def within(work: str, ours: Timer, yardstick: Timer, most: float) -> None:
    mine, theirs = best_of(ours, yardstick)
    ratio = mine / theirs
    report(work, f"{mine:.3f} s", f"{theirs:.3f} s", ratio, f"<= {most}", ratio <= most)


def peak_memory(work: str, commands: str, matrix: float, factor: float, allowance: float) -> None:
    """Sizes are in MB. A child's peak starts at its parent's, so a small shell stands between."""
    printed = output(["sh", "-c", f"command time -f %M {shlex.join(nldp(commands))} 2>&1"])
    peak = int(printed.split()[-1]) * 1024 / 1e6
    ratio = (peak - allowance) / matrix
    report(work, f"{peak:.0f} MB", f"{matrix:.0f} MB", ratio, f"<= {factor}", ratio <= factor)


def labelled_rows(rows: int) -> np.ndarray:
    rng = np.random.default_rng(1)
    x = rng.standard_normal((rows, 20))
    y = np.sign(x @ rng.standard_normal(20) + rng.standard_normal(rows))
    return np.column_stack([x, y])


def bench_normals() -> None:
    count = "50000000"
    faster(
        "normal variates / GSL's ziggurat",
        self_timed([NORMALS, "nldp", count]),
        self_timed([NORMALS, "gsl", count]),
        3,
    )


def bench_moment() -> None:
    faster(
        "generate and learn moment / NumPy",
        timed(nldp(f"{SPHERE}; learn moment")),
        self_timed([*PEERS, "moment"]),
        7,
    )


def bench_baseline() -> None:
    faster(
        "baseline, d = 500 / scikit-learn",
        timed(nldp("generate mixture d=500 n=50k public=0 test=1; learn baseline")),
        self_timed([*PEERS, "baseline"]),
        2,
    )


def bench_sparse() -> None:
    """Binary features, some common and most rare, as words are."""
    rng = np.random.default_rng(1)
    x = rng.random((50_000, 300)) < 0.5 / np.arange(1, 301) ** 0.6
    score = x @ rng.standard_normal(300) + rng.standard_normal(len(x))
    with open("sparse.svm", "w", encoding="ascii") as file:
        for row, positive in zip(x, score > np.median(score)):
            print(
                "+1" if positive else "-1", *(f"{j + 1}:1" for j in np.flatnonzero(row)), file=file
            )
    faster(
        "load sparse LIBSVM, baseline / scikit-learn",
        timed(nldp("load sparse.svm; learn baseline")),
        self_timed([*PEERS, "sparse", "sparse.svm"]),
        1.5,
    )


def bench_ftrl() -> None:
    faster(
        "ftrl, d = 1000 / eigh and Newton-Cholesky",
        timed(nldp("generate mixture d=1000 n=20k public=2000 test=1; learn ftrl")),
        self_timed([*PEERS, "ftrl"]),
        1.5,
    )


def bench_pate() -> None:
    command = nldp("generate mixture n=100k; learn pate; print run.seconds")
    if RELEASE_1_1:
        earlier = [RELEASE_1_1, *command[1:]]
        faster("pate, n = 100k / release 1.1.0", self_timed(command), self_timed(earlier), 5)
    else:
        print("pate: skipped, since NLDP_RELEASE_1_1 does not name a build of 1.1.0")


def bench_erm() -> None:
    faster(
        "erm, n = 1M / argsort and cumsum",
        timed(nldp("generate mixture d=20 n=1M public=0 test=1; learn erm")),
        self_timed([*PEERS, "erm"]),
        2,
    )


def bench_hinge() -> None:
    """One thread each. At degree 3 a user draws 4 or 13 times 21 normals."""
    for protocol, copies in (("lean", 4), ("paper", 13)):
        commands = f"{SPHERE}; learn hinge protocol={protocol}; print run.seconds"
        within(
            f"learn hinge protocol={protocol} / its normals",
            self_timed(nldp(commands, "--threads", "1")),
            self_timed([NORMALS, "nldp", str(copies * 21 * 1_000_000)]),
            2,
        )


def bench_csv() -> None:
    header = ",".join([f"x{j}" for j in range(1, 21)] + ["y"])
    np.savetxt("rows.csv", labelled_rows(1_000_000), "%.17g", ",", header=header, comments="")
    faster(
        "load a CSV / polars.read_csv",
        timed(nldp("load rows.csv")),
        self_timed([*PEERS, "read_csv", "rows.csv"]),
        1,
    )
    peak_memory("memory of that load / matrix", "load rows.csv", 168, 3, 0)


def bench_save() -> None:
    faster(
        "generate, save a CSV / polars' write_csv",
        timed(nldp("generate sphere d=20 n=200k public=0 test=1; save data ours.csv")),
        self_timed([*PEERS, "write_csv", "theirs.csv"]),
        0.7,
    )


def bench_libsvm() -> None:
    """Both train on 250,000 rows; nldp also reads its public and test rows from other files."""
    rows = np.roll(labelled_rows(280_000), 1, axis=1)
    layout = " ".join(["%+d"] + [f"{j}:%.6g" for j in range(1, 21)])
    for name, part in zip(("train", "test", "public"), np.split(rows, [250_000, 275_000])):
        np.savetxt(f"{name}.svm", part, layout)
    ours = nldp("load train.svm test=test.svm public=public.svm; learn baseline; print run.error")
    faster(
        "load LIBSVM, learn baseline / LIBLINEAR",
        timed(ours),
        timed(["liblinear-train", "-q", "-s", "0", "train.svm", "model"]),
        2,
    )
    scored = output(["liblinear-predict", "test.svm", "model", "predictions"])
    right, total = map(int, re.findall(r"\d+", scored)[-2:])
    mine, theirs = float(output(ours)), 1 - right / total
    report(
        "  their test errors",
        f"{mine:.4f}",
        f"{theirs:.4f}",
        mine / theirs,
        "~ 1",
        abs(mine - theirs) < 0.001,
    )


def bench_sweep() -> None:
    commands = "generate sphere; sweep moment,hinge eps=0.5,1,2,4 trials=20"
    faster(
        "a sweep on two threads / on one",
        timed(nldp(commands, "--threads", "2")),
        timed(nldp(commands, "--threads", "1")),
        1.8,
    )


def bench_release() -> None:
    command = nldp("load adult; sweep moment,hinge,massart eps=0.5,1,2,4 trials=20")
    if RELEASE:
        faster(
            "a sweep on Adult / release 1.0.0", timed(command), timed([RELEASE, *command[1:]]), 2
        )
    else:
        print("a sweep on Adult: skipped, since NLDP_RELEASE does not name a build of 1.0.0")


def in_terminal(command: list[str]) -> Timer:
    """Times a command inside a tmux window of 120 by 40."""

    def seconds() -> float:
        tmux = ["tmux", "-S", os.path.abspath("tmux.socket"), "-f", os.devnull]
        script = (
            f"date +%s.%N >clock; {shlex.join(command)}; date +%s.%N >>clock; "
            f"{shlex.join(tmux)} wait-for -S done; sleep 5"
        )
        output(
            [*tmux, "new-session", "-d", "-x", "120", "-y", "40", script, ";", "wait-for", "done"]
        )
        output([*tmux, "kill-server"])
        time.sleep(0.1)
        began, ended = map(float, Path("clock").read_text().split())
        return ended - began

    return seconds


def bench_view() -> None:
    """Long enough that the view, which waits a moment before it opens, is on for most of it."""
    commands = "set pace=0; generate sphere d=20 n=3M; learn massart degree=12"
    command = [NLDP, "--seed", "1", "--eval", commands]
    within(
        "the live view, unpaced / --plain",
        in_terminal(command),
        in_terminal([*command, "--plain"]),
        1.1,
    )


def bench_explore() -> None:
    """From an arrow key to the new picture."""
    for data, methods, most in (
        ("generate mixture d=50 n=2000", "moment,selftrain", 0.1),
        ("load adult", "spectral", 0.3),
    ):
        wait = key_to_picture([NLDP, "--seed", "1", "--eval", f"{data}; explore {methods}"])
        work = f"a key in explore {methods} / {most} s"
        report(work, f"{wait:.3f} s", f"{most:.3f} s", wait / most, "<= 1", wait <= most)


PERCEPTRON = """function pull(x, y, w); return y * x / norm(x) * (y * dot(w, x) < 1); end
learner perceptron(rounds=20)
    w = zeros(d); for t in seq(1, rounds); w = w + ask(pull, floor(n / rounds), w); end; return w
end"""


def bench_language() -> None:
    loop = "s = 0; for i in seq(1, 5M); s = s + i * 0.5; end"
    for where, commands in (
        ("", loop),
        (" in a function", f"function f(); {loop}; return s; end; x = f()"),
    ):
        faster(
            f"a scalar loop{where} / CPython",
            timed(nldp(commands)),
            self_timed([*PEERS, "loop"]),
            1,
        )
    faster(
        "sum(sqrt(x)*2+1) / NumPy",
        timed(nldp("x = seq(1, 1M); for i in seq(1, 300); s = sum(sqrt(x) * 2 + 1); end")),
        self_timed([*PEERS, "vector"]),
        1,
    )
    scripted, built_in = (
        nldp(f"{PERCEPTRON}; {SPHERE}; learn {method}; print run.seconds")
        for method in ("perceptron", "moment")
    )
    within("a scripted perceptron / moment", self_timed(scripted), self_timed(built_in), 5)
    for what, body, few in (("list", "x = x, i", 500_000), ("table", "append t a=i", 25_000)):
        large, small = (
            nldp(f"x = []; for i in seq(1, {count}); {body}; end") for count in (4 * few, few)
        )
        within(f"growing a {what} 4 times as long", timed(large), timed(small), 5)


def bench_growth() -> None:
    many, few = (
        f"generate sphere d=1 n=100k; budget limit=1; for i in seq(1, {count}); "
        "query y tau=1 beta=0.5; end"
        for count in (4000, 1000)
    )
    within("4,000 queries under a limit / 1,000", timed(nldp(many)), timed(nldp(few)), 5)
    within("start-up / 10 ms", timed(nldp("")), lambda: 0.01, 1)
    for method in ("moment", "hinge"):
        large, small = (f"generate sphere d=20 n={n}; learn {method}" for n in ("10M", "1M"))
        within(f"{method} at n = 10M / at n = 1M", timed(nldp(large)), timed(nldp(small)), 12)
    for options in ("degree=3", "degree=16", "degree=8 protocol=paper"):
        peak_memory(
            f"memory less 50 MB, {options}", f"{SPHERE}; learn hinge {options}", 166.4, 1.3, 50
        )


def learners() -> list[str]:
    page = output([NLDP, "--eval", "help learn"])
    methods = page.partition("Methods")[2].partition("Options")[0]
    return re.findall(r"^  (\w+) ", methods, re.MULTILINE)


def seconds_to_learn(learner: str, size: str) -> str:
    start = " angle=0.5" if learner == "stwn" else ""
    command = nldp(f"generate mixture {size}; learn {learner}{start}; print run.seconds")
    try:
        done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60)
    except subprocess.TimeoutExpired:
        return "> 60"
    seconds = float(done.stdout)
    return f"{seconds if seconds > 10 else min(seconds, self_timed(command)()):.3f}"


def bench_scale() -> None:
    """Times each learner on the default mixture, and at ten times its n, its d, and both."""
    sizes = ("n=100k d=10", "n=1M d=10", "n=100k d=100", "n=1M d=100")
    print(f"{'':<12}", *(f"{size:>13}" for size in sizes))
    for learner in learners():
        print(
            f"{learner:<12}",
            *(f"{seconds_to_learn(learner, size):>13}" for size in sizes),
            flush=True,
        )


def answer_to_interrupt(command: list[str], after: float) -> float:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        time.sleep(after)
        began = time.perf_counter()
        process.send_signal(signal.SIGINT)
        process.wait()
        return time.perf_counter() - began


def bench_interrupt() -> None:
    """The longest wait, among interrupts at twenty moments of the work."""
    for commands in (
        "generate mixture d=1000 n=20k; learn ftrl",
        "generate mixture d=1000 n=20k; learn spectral",
        "generate mixture d=500 n=50k; learn baseline",
    ):
        whole = timed(nldp(commands))()
        wait = max(answer_to_interrupt(nldp(commands), whole * (i + 0.5) / 20) for i in range(20))
        report(
            f"Ctrl-C in {commands.split()[-1]} / 0.5 s",
            f"{wait:.3f} s",
            "0.500 s",
            wait / 0.5,
            "<= 1",
            wait <= 0.5,
        )


BENCHES: dict[str, Callable[[], None]] = {
    name.removeprefix("bench_"): bench
    for name, bench in globals().items()
    if name.startswith("bench_")
}


def main() -> None:
    names = sys.argv[3:] or list(BENCHES)
    if unknown := [name for name in names if name not in BENCHES]:
        sys.exit(f"there is no benchmark '{unknown[0]}'; they are {', '.join(BENCHES)}")
    print(f"{'work / peer':<46}{'nldp':>10}{'peer':>10}{'ratio':>8}  target")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in names:
            BENCHES[name]()


if __name__ == "__main__":
    main()
