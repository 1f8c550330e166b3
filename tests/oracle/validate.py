"""Checks gcsim against real JVMs. Run it through scripts/validate, which gets the JDKs and builds what it needs."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Callable, Optional

import campaign
import case_studies
import lock_in
import references
import shrink
import statistical
from cases import RUNS_TO_TRUST, Case, first_different_cell, load, record_repeatedly, repeatable_rows, store
from random_flags import PAIRINGS
from random_program import FEATURES
from record import JDKS, NotRecorded, record
from tools import SimulationFailed, Tools

ROOT = Path(__file__).resolve().parents[2]
CHECKS = ["stored", "campaign", "statistical", "pauses", "lock-in", "case-studies", "references"]


def check_stored_cases(tools: Tools) -> bool:
    """The JVMs at hand must still do what the stored cases say."""
    folders = sorted(path.parent for path in ROOT.glob("tests/goldens/*/expected.csv"))
    repeated = 0
    for folder in folders:
        case, expected = load(folder)
        timed = "-XX:+UseParallelGC" in case.flags and "-XX:-UseAdaptiveSizePolicy" not in case.flags
        difference = first_different_cell(expected, record(tools, case.trace, case.jdk, case.flags, paced=timed).rows)
        repeated += difference is None
        if difference:
            print(f"{folder.name}: {difference.replace('on the JVM', 'stored').replace('in gcsim', 'now')}")
    print(f"The JVMs repeated {repeated} of {len(folders)} stored cases.")
    return repeated == len(folders)


def record_case(tools: Tools, case: Case, out: Path) -> bool:
    store(case, repeatable_rows(record_repeatedly(tools, case, RUNS_TO_TRUST)), out)
    return True


def replay(tools: Tools, folder: Path, flags: list[str], listed_pause: int) -> bool:
    case, _ = load(folder)
    recording = record(tools, case.trace, case.jdk, case.flags + flags, listed_pause=listed_pause)
    print("\n".join(recording.addresses) if listed_pause else recording.log)
    return True


def on_real_programs(tools: Tools, script: str, keep: Optional[Path], *more: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        paths = [ROOT / "tests/programs" / script, tools.gcsim, (keep or Path(folder)).resolve()]
        return subprocess.run([sys.executable, "-B", *map(str, paths), *more]).returncode == 0


def parse_arguments() -> argparse.Namespace:
    seeded = argparse.ArgumentParser(add_help=False)
    seeded.add_argument("--seed", default=argparse.SUPPRESS, help="draws the random cases; the default is 1")
    some_jdks = argparse.ArgumentParser(add_help=False)
    some_jdks.add_argument("--jdks", nargs="+", type=int, choices=JDKS, default=JDKS)
    jobs = argparse.ArgumentParser(add_help=False)
    jobs.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    parser = argparse.ArgumentParser(prog="scripts/validate", description="Checks gcsim against real JVMs.",
                                     parents=[seeded], epilog=f"Without a command it runs {', '.join(CHECKS)}.")
    parser.add_argument("--gcsim", type=Path, default=ROOT / "build/gcsim", help="check another build of gcsim")
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("stored", help="replay the stored cases on the JVMs")

    command = commands.add_parser("campaign", parents=[seeded, some_jdks, jobs],
                                  help="compare random programs and flags, cell for cell")
    command.add_argument("--cases", type=int, default=4500)
    command.add_argument("--pairings", nargs="+", choices=PAIRINGS, default=list(PAIRINGS))
    command.add_argument("--without", nargs="+", choices=FEATURES, default=[], help="what G1's cases leave out")
    command.add_argument("--keep", type=Path, help="a folder for every case that the JVM repeats, for `again`")
    command.add_argument("-o", "--out", type=Path, default=Path("results/differences"))
    parser.set_defaults(**vars(command.parse_args([])))

    command = commands.add_parser("again", parents=[jobs], help="run only gcsim on the cases that a campaign kept")
    command.add_argument("folders", nargs="+", type=Path)

    command = commands.add_parser("replay", help="run a stored case on its JVM, and print the log")
    command.add_argument("case", type=Path)
    command.add_argument("--addresses", type=int, default=0, metavar="N",
                         help="print instead each object's id and offset in the heap after the Nth pause")
    command.add_argument("flags", nargs="*", help="more JVM options, after --, such as -Xlog:gc+plab=debug::none")

    commands.add_parser("statistical", parents=[seeded, some_jdks],
                        help="compare distributions where a real JVM does not repeat itself")
    for name, job in (("pauses", "compare pause times with real programs', and fit the cost table anew"),
                      ("costs", "measure the factors on that table for the other JDKs"),
                      ("g1-defaults", "compare G1 under its default flags with real programs, and fit its factors")):
        commands.add_parser(name, help=job).add_argument(
            "--keep", type=Path, help="a folder to keep the recordings and logs in; those that it has are used again")
    command = commands.add_parser("suite", help="run the largest effects of `gcsim compare suite` on the real programs")
    command.add_argument("--keep", type=Path, help="a folder to keep the study and the logs in")
    command.add_argument("--jdks", nargs="+", choices=["8", "21", "25"], default=[], help="only the effects on these")
    commands.choices["g1-defaults"].add_argument(
        "--draw", nargs=1, default=[], metavar="SEED", help="judge the costs as they are, on 40 other cases")
    command = commands.add_parser("tune", help="judge the advice of `gcsim tune` against a grid of real settings")
    command.add_argument("--keep", type=Path, help="a folder to keep the recordings and logs in")
    command.add_argument("more", nargs="*", help="after --, options for a shorter check; `-- --help` lists them")
    commands.add_parser("lock-in", parents=[some_jdks],
                        help="count full collections after a burst, beside a real Java program")
    commands.add_parser("case-studies", help="replay G1's bundled scenarios on the JVMs, which must show their effects")
    commands.add_parser("references", parents=[some_jdks],
                        help="run the case studies of finalizers and soft references beside real Java programs")

    command = commands.add_parser("shrink", help="make a case that differs smaller")
    command.add_argument("case", type=Path)
    command.add_argument("-o", "--out", type=Path, required=True)
    command.add_argument("--seconds", type=float, default=60)

    command = commands.add_parser("record", help="store what a JVM does with a trace, as a case for the tests")
    command.add_argument("trace", type=Path)
    command.add_argument("-o", "--out", type=Path, required=True)
    command.add_argument("--jdk", type=int, choices=JDKS, default=8)
    command.add_argument("flags", nargs="+", help="JVM options, after --")
    return parser.parse_args(namespace=argparse.Namespace(seed="1"))


def main() -> int:
    options = parse_arguments()
    jdks = {version: Path(home).resolve() for version in JDKS if (home := os.environ.get(f"JDK{version}"))}
    tools = Tools(options.gcsim.resolve(), ROOT / "build/replayer", jdks)
    commands: dict[str, Callable[[], bool]] = {
        "stored": lambda: check_stored_cases(tools),
        "campaign": lambda: campaign.run(tools, campaign.Plan(options.seed, options.jdks, options.pairings,
                                                              options.without, options.out, options.keep),
                                         options.cases, options.jobs),
        "again": lambda: campaign.run_again(tools, options.folders, options.jobs),
        "replay": lambda: replay(tools, options.case, options.flags, options.addresses),
        "statistical": lambda: statistical.run(tools, options.seed, options.jdks),
        "pauses": lambda: on_real_programs(tools, "check_pauses.py", options.keep),
        "lock-in": lambda: lock_in.run(tools, options.jdks),
        "case-studies": lambda: case_studies.run(tools),
        "references": lambda: references.run(tools, options.jdks),
        "costs": lambda: on_real_programs(tools, "fit_costs.py", options.keep),
        "suite": lambda: on_real_programs(tools, "check_suite.py", options.keep, *options.jdks),
        "g1-defaults": lambda: on_real_programs(tools, "check_g1_defaults.py", options.keep, *options.draw),
        "tune": lambda: on_real_programs(tools, "check_tune.py", options.keep, *options.more),
        "shrink": lambda: shrink.run(tools, options.case, options.out, options.seconds),
        "record": lambda: record_case(tools, Case(options.trace.resolve(), options.jdk, options.flags), options.out),
    }
    try:
        chosen = [options.command] if options.command else CHECKS
        return 0 if all([commands[name]() for name in chosen]) else 1
    except (NotRecorded, SimulationFailed, OSError) as error:
        print(error, file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
