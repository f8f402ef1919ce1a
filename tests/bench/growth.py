"""growth.py PATTERN: times the rows of growth.txt on inputs of one size and of ten times that.

Each timing goes to standard error as it is taken, and a summary to standard output.
"""
import collections
import functools
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from growth_inputs import AXES, Inputs

MAP_AXES = "cells layers objects events tilesets properties".split()
GROUPS = {"map": MAP_AXES, "all": MAP_AXES + "tiles templates comments mixed".split()}
GOAL = 15
NOISE_MS = 20  # a ratio of shorter times says little
TIMEOUT_S = 20
RUNS = 3
RETRY = 11  # more runs could only lower a growth, so one below this needs none

Row = collections.namedtuple("Row", "axis shrink command lines")
Cost = collections.namedtuple("Cost", "ms mb")


class Timing(collections.namedtuple("Timing", "row small large tenfold")):
    def growth(self):
        return (self.tenfold.ms - starting_ms()) / max(self.large.ms - starting_ms(), 1)

    def memory_growth(self):
        return self.tenfold.mb / self.large.mb

    def is_slow(self):
        return self.growth() > GOAL and self.tenfold.ms > NOISE_MS or self.memory_growth() > GOAL


def label(row):
    return row.command + (f" <<< {row.lines}" if row.lines else "")


def read_rows():
    for line in Path(__file__).with_suffix(".txt").read_text().splitlines():
        if not line or line.startswith("#"):
            continue
        axes, job = line.split(None, 1)
        command, _, lines = job.partition(" <<< ")
        shrinks = {}
        for name, _, shrink in (word.partition("/") for word in axes.split(",")):
            shrinks.update(dict.fromkeys(GROUPS.get(name, [name]), int(shrink or 1)))
        yield from (Row(axis, shrink, command, lines) for axis, shrink in shrinks.items())


def untimed(rows):
    """The tools, verbs and formats that --help lists and no row has."""
    commands = "".join(f"{row.command} \n" for row in rows)
    wanted = set()
    for tool in os.listdir(os.environ["BIN"]):
        usage = subprocess.check_output([tool, "--help"], text=True)
        verbs = usage.partition("Verbs:")[2].partition("\n\n")[0]
        wanted.add(tool)
        wanted.update(f"{tool} {verb}" for verb in re.findall(r"^  ([a-z-]+(?: [a-z]+(?= ))?)", verbs, re.M))
        for use, names in re.findall(r"^Formats (read|written):(.*(?:\n +.*)*)", usage, re.M):
            wanted.update(f"mapconv {'-f' if use == 'read' else '-t'} {name}" for name in names.split())
    return sorted(start for start in wanted if f"\n{start} " not in "\n" + commands)


def run(row, inputs):
    words = inputs.prepare(row.command, row.lines)
    if words[0] == "mapedit":
        words = ["script", "-qec", "stty rows 50 cols 200; exec " + shlex.join(words), "/dev/null"]
    out = inputs.folder / "out"
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    with open(inputs.folder / "lines") as lines, open(out / "errors", "w") as errors:
        # A child of this process would count our memory as its own, so time(1) stands between.
        child = subprocess.Popen(["time", "-f", "%M", "-o", "out/memory", "timeout", str(TIMEOUT_S), *words],
                                 cwd=inputs.folder, stdin=lines, stdout=subprocess.DEVNULL, stderr=errors,
                                 env={**os.environ, "TERM": "xterm-256color", "TILEPIPE_THREADS": "1"})
        _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode > (0 if words[1] == "prove" else 1):  # giving up is no proof
        raise RuntimeError(f"exit status {child.returncode}: {(out / 'errors').read_text()[:200].strip()}")
    return Cost((usage.ru_utime + usage.ru_stime) * 1000, int((out / "memory").read_text().split()[-1]) / 1024)


@functools.cache
def starting_ms():
    """What any run costs. Left in, it would make all growth look less than it is."""
    row = Row("cells", 1, "mapnew --version", "")
    return min(run(row, Inputs(row.axis, 0)).ms for _ in range(20))


def measure(row):
    small, large, tenfold = (Inputs(row.axis, scale / row.shrink) for scale in (0, 1, 10))
    timing = Timing(row, run(row, small), min(run(row, large), run(row, large)), run(row, tenfold))
    for _ in range(RUNS - 1):
        if timing.growth() > RETRY and timing.tenfold.ms < 1000:
            timing = timing._replace(tenfold=min(timing.tenfold, run(row, tenfold)))
    return timing


def summarize(title, timings, key):
    groups = collections.defaultdict(list)
    for timing in timings:
        groups[key(timing.row)].append(timing)
    print(f"\n| {title} | Rows | Small, at most | Time | Memory | The row whose time grows most | Met |")
    print("|---|---|---|---|---|---|---|")
    for name, group in groups.items():
        worst = max(group, key=lambda timing: (timing.tenfold.ms > NOISE_MS, timing.growth()))
        print(f"| {name} | {len(group)} | {max(timing.small.ms for timing in group):.0f} ms "
              f"| {worst.growth():.1f}x | {max(map(Timing.memory_growth, group)):.1f}x "
              f"| {worst.row.axis}: `{label(worst.row)}`, {worst.large.ms:.0f} to {worst.tenfold.ms:.0f} ms "
              f"| {'NO' if any(map(Timing.is_slow, group)) else 'yes'} |")


def main():
    rows = list(read_rows())
    faults = [f"growth.txt has no row for: {start}" for start in untimed(rows)]
    timings = []
    for row in rows:
        if not re.search(sys.argv[1], f"{row.axis} {label(row)}"):
            continue
        try:
            timing = measure(row)
        except (RuntimeError, subprocess.CalledProcessError) as trouble:
            faults.append(f"{row.axis} {label(row)}: {trouble}")
            print("FAILED", faults[-1], file=sys.stderr)
            continue
        timings.append(timing)
        print(f"{timing.small.ms:5.1f} {timing.large.ms:7.1f} {timing.tenfold.ms:8.1f} ms {timing.growth():5.1f}x "
              f"{timing.tenfold.mb:5.0f} MB {timing.memory_growth():4.1f}x {'SLOW' if timing.is_slow() else '':4} "
              f"{row.axis} {label(row)}", file=sys.stderr)
    print(f"\nGrowth for ten times the input, which should be at most {GOAL}x")
    summarize("Tool", timings, lambda row: row.command.split()[0])
    summarize("Axis", sorted(timings, key=lambda timing: list(AXES).index(timing.row.axis)), lambda row: row.axis)
    for fault in faults:
        print(f"\nFAILED: {fault}")
    return bool(faults or not timings or any(map(Timing.is_slow, timings)))


sys.exit(main())
