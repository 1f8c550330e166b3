"""The real programs of the bundled suite, and how a JVM runs them."""

from functools import partial
from pathlib import Path

import programs

# Each allocates just over 200 MB, which keeps its recording small.
SUITE: dict[str, programs.Program] = {
    "compress": programs.compress,
    "hsqldb": partial(programs.hsqldb, count=6600),
    "jackson": partial(programs.jackson, count=8700),
    "javac": programs.javac,
    "jgit": programs.jgit,
    "jsoup": programs.jsoup,
    "jython": programs.jython,
    "lucene": partial(programs.lucene, count=950),
    "netty": programs.netty,
    "xalan": partial(programs.xalan, count=12600),
}

# Escape analysis removes allocations from the moment that a method is compiled, and recording moves that moment.
# Class metadata would start full collections of its own, which gcsim does not model.
EVERY_RUN = ["-XX:-DoEscapeAnalysis", "-XX:MetaspaceSize=256m", "-XX:ActiveProcessorCount=2"]


def java_command(name: str, jdk: Path, folder: Path) -> list[str]:
    """Writes the program's input to the folder. More options go after the first word."""
    folder.mkdir(parents=True, exist_ok=True)
    return [str(jdk / "bin/java"), *EVERY_RUN, *SUITE[name](folder, jdk)]
