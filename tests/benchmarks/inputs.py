"""The programs that are timed, and their traces."""

import random
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import Command, Harness, Json

HERE = Path(__file__).resolve().parent

SERIAL = ["-XX:+UseSerialGC"]
PARALLEL = ["-XX:+UseParallelGC"]
CMS = ["-XX:+UseConcMarkSweepGC"]
G1 = ["-XX:+UseG1GC", "--set", "jdk=21"]
COLLECTORS = {"Serial": SERIAL, "Parallel": PARALLEL, "CMS": CMS, "G1": G1}


def heap(size: str, young: str) -> list[str]:
    return [f"-Xms{size}", f"-Xmx{size}", f"-Xmn{young}"]


def workers(count: int) -> list[str]:
    return [f"-XX:ParallelGCThreads={count}"]


@dataclass(frozen=True)
class Churn:
    """A setting of Churn.java, and a heap for it."""

    objects: int
    tables: int
    kept_percent: int
    seed: int
    heap: list[str]

    def arguments(self, harness: Harness) -> list[str]:
        return [str(number) for number in (harness.scaled(self.objects), self.tables, self.kept_percent, self.seed)]

    def command(self, harness: Harness, mode: str, flags: list[str], jdk: int = 8) -> list[str | Path]:
        def compile_to(folder: Path) -> None:
            folder.mkdir(exist_ok=True)
            harness.once([harness.jdks[8] / "bin/javac", "-d", folder, HERE / "Churn.java"])

        classes = harness.cached("classes", compile_to)
        return [harness.jdks[jdk] / "bin/java", *flags, "-cp", classes, "Churn", mode, *self.arguments(harness)]

    def trace(self, harness: Harness, ending: str) -> Path:
        """`ending` is "garcosim", or one that `trace convert` writes."""
        printer = self.command(harness, "garcosim" if ending == "garcosim" else "gctrace", [])

        def write(path: Path) -> None:
            if ending in ("garcosim", "gctrace"):
                with path.open("w") as file:
                    subprocess.run(printer, stdout=file, check=True)
                return
            with subprocess.Popen(printer, stdout=subprocess.PIPE) as text:
                subprocess.run([harness.gcsim, "trace", "convert", "/dev/stdin", path], stdin=text.stdout,
                               stdout=subprocess.DEVNULL, check=True)
            if text.returncode != 0:
                raise subprocess.CalledProcessError(text.returncode, printer)

        return harness.cached(f"churn-{'-'.join(self.arguments(harness))}.{ending}", write)


LIGHT = Churn(30_000_000, 256, 10, 1, heap("64m", "16m"))
HEAVY = Churn(30_000_000, 8192, 30, 1, heap("512m", "64m"))
# Nothing was tuned on these two.
MIDDLING = Churn(20_000_000, 2048, 20, 7, heap("256m", "32m"))
ROOMY = Churn(20_000_000, 64, 2, 3, heap("1g", "400m"))
CHURNS = {"light": LIGHT, "heavy": HEAVY, "middling": MIDDLING, "roomy": ROOMY}


def real_program(harness: Harness, name: str) -> list[str]:
    """What follows `java` to run one of tests/programs."""
    prepare = [sys.executable, "-B", str(HERE.parent / "programs/programs.py"), name, str(harness.work / name)]
    return subprocess.run(prepare, check=True, capture_output=True, text=True).stdout.splitlines()


def generated(harness: Harness, name: str, scenario: str | Path, *options: str) -> Path:
    command: Command = [harness.gcsim, "trace", "generate", *options, scenario]
    return harness.cached(name, lambda path: harness.once([*command, path]))


def linked_list(nodes: int) -> Json:
    return {"allocate": nodes * 24, "size": 24, "objects": {"structure": "list", "count": nodes, "lifetime": "forever"}}


def write_lines(harness: Harness, name: str, lines: Iterator[str]) -> Path:
    def write(path: Path) -> None:
        with path.open("w") as file:
            file.writelines(lines)

    return harness.cached(name, write)


def window_of_objects(objects: int, id_bits: int) -> Iterator[tuple[int, int, int]]:
    """Each new object's random id, an older one that is to point at it, and the one that it pushes out, or 0."""
    draw = random.Random(1)
    window = [0] * 20_000
    for number in range(objects):
        new = (number * 0x9E3779B97F4A7C15 + 1) % (1 << id_bits) + 1  # An odd factor never repeats.
        place = draw.randrange(len(window))
        old, window[place] = window[place], new
        yield new, window[draw.randrange(len(window))] or new, old


def scattered_ids(harness: Harness, objects: int) -> Path:
    def lines() -> Iterator[str]:
        yield "gctrace 1\n"
        for new, holder, old in window_of_objects(objects, 63):
            yield f"alloc {new} 48 1\nstore {new} 0 {new}\nstore {holder} 0 0\n" + (f"drop {old}\n" if old else "")

    return write_lines(harness, f"scattered-{objects}.gctrace", lines())


def elephant_tracks(harness: Harness, objects: int, version: int) -> Path:
    def lines() -> Iterator[str]:
        for number, (new, holder, old) in enumerate(window_of_objects(objects, 31)):
            if version == 1:
                yield f"M 7 0 9\nN {new:x} 30 LNode; 4 0 9\nU 0 {holder:x} 0 5 9\nE 7 0 9\n"
                yield f"D {old:x} 9\n" if old else ""
            else:
                store = f"U {holder} 5 {new} 9" if version == 2 else f"U {holder} {holder} 5 9"
                yield f"M 7 0 9\nN {new} 48 3 4 0 9\n{store}\nE 7 9\n"
                yield f"D {old} 9 {2 * number + 2}\n" if old and version == 3 else ""

    return write_lines(harness, f"elephant-{objects}.et{version}", lines())
