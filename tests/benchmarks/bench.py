"""Times gcsim beside its peers and on its own. docs/performance.md has the method and today's figures."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path

import commands
import peers
import real_inputs
import searches
import shapes
import sweeps
from harness import Failure, Harness

ROOT = Path(__file__).resolve().parents[2]

SECTIONS: dict[str, Callable[[Harness], None]] = {
    "serial": peers.serial,
    "parallel": peers.parallel,
    "cms": peers.cms,
    "g1": peers.g1,
    "recordings": peers.recordings,
    "service": shapes.service,
    "tracefilesim": peers.trace_file_sim,
    "workers": sweeps.workers,
    "sweeps": sweeps.sweeps,
    "weights": searches.weights,
    "minheap": searches.minheap,
    "fit": searches.fit,
    "growth": shapes.growth,
    "scale": shapes.scale,
    "shapes": shapes.shapes,
    "readers": commands.readers,
    "commands": commands.commands,
    "compress": real_inputs.compress,
    "record": real_inputs.record,
    "logs": real_inputs.logs,
}


def parse_arguments() -> argparse.Namespace:
    listing = "\n".join(f"  {name:14}{section.__doc__}" for name, section in SECTIONS.items())
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__, epilog=f"sections:\n{listing}",
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="the default is all of them")
    parser.add_argument("--quick", action="store_true", help="a tenth of the work, once; no goal is judged")
    parser.add_argument("--repeats", type=int, metavar="N", help="the best of how many runs counts; the default is 3")
    parser.add_argument("--tracefilesim", type=Path, metavar="PROGRAM", help="a traceFileSim that you have built")
    parser.add_argument("--work", type=Path, default=ROOT / "build/bench", metavar="DIR",
                        help="keeps about 5 GB of traces for the next time; the default is build/bench")
    parser.add_argument("--gcsim", type=Path, default=ROOT / "build/gcsim", metavar="PROGRAM", help="another build")
    parser.add_argument("--earlier", type=Path, metavar="PROGRAM", help="an earlier build, to time in turns")
    arguments = parser.parse_args()
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f"expected a section ({', '.join(SECTIONS)}), but found '{name}'")
    if arguments.repeats is not None and arguments.repeats < 1:
        parser.error("expected --repeats of at least 1")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    harness = Harness(gcsim=arguments.gcsim.resolve(),
                      jdks={version: Path(os.environ[f"JDK{version}"]).resolve() for version in (8, 21, 25)},
                      trace_file_sim=arguments.tracefilesim and arguments.tracefilesim.resolve(),
                      work=arguments.work.resolve(), quick=arguments.quick,
                      repeats=arguments.repeats or (1 if arguments.quick else 3),
                      earlier_gcsim=arguments.earlier and arguments.earlier.resolve())
    harness.work.mkdir(parents=True, exist_ok=True)
    print(f"Best of {harness.repeats} on {harness.processors} processors, with a load of {os.getloadavg()[0]:.1f} "
          "at the start. Each side shows wall time, CPU time and peak memory.")
    for name in arguments.sections or SECTIONS:
        print(f"\n{name}: {SECTIONS[name].__doc__}", flush=True)
        try:
            SECTIONS[name](harness)
        except Failure as failure:
            harness.report_failure(name, failure)
    if harness.beside_earlier:
        print("\nEach command beside the earlier build")
        harness.report_beside_earlier()
    if harness.missed:
        print(f"\nGoals missed: {'; '.join(harness.missed)}.")
    return 1 if harness.failed else 0


if __name__ == "__main__":
    sys.exit(main())
