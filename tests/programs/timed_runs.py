"""Real programs on a real JVM, and their recordings in gcsim, under the settings by which pause times are judged."""

import json
import os
import re
import statistics
import tempfile
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import NamedTuple

from running import JDKS, Json, read_table, run
from programs import ALL_PROGRAMS, Program

# About three times what each keeps alive, in MiB.
HEAPS = {"rhino": 40, "clojure": 40, "jython": 56, "xalan": 48, "javac": 48, "h2": 48, "hsqldb": 80, "lucene": 96,
         "jackson": 128}
COLLECTORS = {"serial": "-XX:+UseSerialGC", "parallel": "-XX:+UseParallelGC", "cms": "-XX:+UseConcMarkSweepGC"}
# Class metadata would otherwise start full collections of its own, which gcsim does not model.
EVERY_RUN = ["-XX:MetaspaceSize=256m"]
SETTINGS = ["default", "small young", "large young", "tenure at once", "growing", "large survivors"]


def options_of(setting: str, heap: int) -> list[str]:
    own = {"default": "", "small young": f"-Xmn{heap // 5}m", "large young": f"-Xmn{heap * 3 // 4}m",
           "tenure at once": f"-Xmn{heap // 2}m -XX:MaxTenuringThreshold=0",
           "growing": f"-Xms{heap // 2}m -Xmn{heap // 4}m",
           "large survivors": f"-Xmn{heap // 2}m -XX:SurvivorRatio=2 -XX:+AlwaysPreTouch"}
    return [f"-Xms{heap}m", f"-Xmx{heap}m", *own[setting].split()]


class Entry(NamedTuple):
    start: float
    end: float
    kind: str


@dataclass
class Pauses:
    """In milliseconds."""
    young: float
    full: float
    total: float
    longest: float
    young_count: float
    full_count: float
    each_young: Sequence[float] = ()  # A median has none.


def read_pauses(log: str) -> Pauses:
    """Shares no code with gcsim's reader."""
    entries: list[Entry] = []
    for end_ns, kind, length in re.findall(r"\[(\d+)ns\].* Pause (Young|Full|Initial|Remark).* ([\d.]+)ms", log):
        entries.append(Entry(int(end_ns) / 1e6 - float(length), int(end_ns) / 1e6, kind.lower()))
    classic = re.compile(r"^([\d.]+): \[(GC|Full GC)(.*), ([\d.]+) secs\] \[Times", re.MULTILINE)
    for start, title, inside, length in classic.findall(log):
        is_full = title == "Full GC" or re.search(r"\[(Tenured|CMS):", inside)
        kind = "full" if is_full else "remark" if "CMS-" in inside else "young"
        entries.append(Entry(1000 * float(start), 1000 * (float(start) + float(length)), kind))
    # JDK 11 logs a full collection inside the young one that it follows, and later JDKs straight after it.
    return summed(joined(entries, 0), joined(entries, 0.3))


def joined(entries: Sequence[Entry], within_ms: float) -> list[Entry]:
    stops: list[Entry] = []
    for entry in sorted(entries):
        if stops and entry.kind == "full" and entry.start < stops[-1].end + within_ms:
            stops[-1] = Entry(stops[-1].start, max(entry.end, stops[-1].end), "full")
        else:
            stops.append(entry)
    return stops


def summed(collections: Sequence[Entry], stops: Sequence[Entry]) -> Pauses:
    young, full = ([each.end - each.start for each in collections if each.kind == kind] for kind in ("young", "full"))
    lengths = [stop.end - stop.start for stop in stops]
    return Pauses(sum(young), sum(full), sum(lengths), max(lengths, default=0), len(young), len(full), young)


def entries_in(table: Path, length_column: str, runs: int) -> list[list[Entry]]:
    entries: list[list[Entry]] = [[] for _ in range(runs)]
    for row in read_table(table):
        start = int(row["start_ns"]) / 1e6
        entries[int(row["run"]) - 1].append(Entry(start, start + int(row[length_column]) / 1e6, row["kind"]))
    return entries


def median_of(runs: Sequence[Pauses]) -> Pauses:
    *figures, _ = zip(*map(astuple, runs))
    return Pauses(*(statistics.median(values) for values in figures))


def logged_run(java: Sequence[str], jdk: int, log: Path) -> Path:
    """Runs the command, unless its GC log is there already."""
    if not log.exists():
        draft = log.with_suffix(".part")
        logging = [f"-Xlog:gc*:{draft}:uptimenanos,level,tags:filecount=0"] if jdk > 8 else [
            "-XX:+PrintGCDetails", f"-Xloggc:{draft}"]
        run(java[0], *logging, *java[1:])
        draft.rename(log)
    return log


@dataclass
class TimedProgram:
    """One program. What its folder already holds is used again."""
    name: str
    program: Program
    heap: int
    gcsim: Path
    jdks: dict[int, Path]
    folder: Path

    def java(self, jdk: int, *options: str) -> list[str]:
        inputs = self.folder / f"jdk{jdk}"
        if not (inputs / "arguments").exists():
            inputs.mkdir(parents=True, exist_ok=True)
            (inputs / "arguments").write_text("\n".join(self.program(inputs, self.jdks[jdk])))
        return [str(self.jdks[jdk] / "bin/java"), *EVERY_RUN, *options, *(inputs / "arguments").read_text().split("\n")]

    def recording(self, jdk: int) -> Path:
        trace = self.folder / f"jdk{jdk}.gctb"
        if not trace.exists():
            run(self.gcsim, "record", "--eden", f"{self.heap // 8}m", "-o", trace, "--", *self.java(jdk))
        return trace

    def page_cost(self, jdk: int) -> float:
        """In nanoseconds, as the recording has it."""
        with self.recording(jdk).open("rb") as trace:
            return int(re.findall(rb"touch_page_ps (\d+)", trace.read(4096))[0]) / 1000

    def log(self, jdk: int, collector: str, setting: str, number: int | str) -> Path:
        return self.log_under(jdk, f"{collector}-{setting.replace(' ', '-')}-{number}",
                              [COLLECTORS[collector], *options_of(setting, self.heap)])

    def log_under(self, jdk: int, name: str, options: Sequence[str]) -> Path:
        return logged_run(self.java(jdk, *options), jdk, self.folder / f"jdk{jdk}-{name}.log")

    def simulate(self, workload: Path, jdk: int, collector: str, settings: Sequence[str],
                 costs: Sequence[Json]) -> list[list[Pauses]]:
        """For each of the costs, under each setting. The workload is a trace, or a scenario that has one."""
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder, "out")
            sweep = {"costs": costs, "options": [options_of(setting, self.heap) for setting in settings]}
            run(self.gcsim, "run", workload, "--set", f"jdk={jdk}", "--set", f"collector={collector}", "--set",
                f"sweep={json.dumps(sweep)}", "--set", 'tables=["collections", "pauses"]', "--no-report", "-o", out)
            count = len(costs) * len(settings)
            runs = list(map(summed, entries_in(out / "collections.csv", "pause_ns", count),
                            entries_in(out / "pauses.csv", "pause_ns", count)))
        return [runs[first:first + len(settings)] for first in range(0, len(runs), len(settings))]


def timed_programs(gcsim: Path, folder: Path, more: Sequence[tuple[str, Program, int]] = ()) -> list[TimedProgram]:
    """The real programs, and then more, each with its name and heap. The variables JDK7 and so on name the JDKs."""
    jdks = {jdk: Path(os.environ[f"JDK{jdk}"]).resolve() for jdk in JDKS}
    real = [(name, ALL_PROGRAMS[name], heap) for name, heap in HEAPS.items()]
    return [TimedProgram(name, program, heap, gcsim, jdks, folder / name) for name, program, heap in (*real, *more)]
