#!/usr/bin/env python3
"""Real Java programs, each with an input on which it allocates at least 200 MB.

They run on JDK 8 and later, from the Debian packages in the group `programs` of scripts/packages.txt.

    tests/programs/programs.py NAME DIR [JDK]    writes NAME's input to DIR and prints java's arguments, one a line
"""

import random
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

INPUTS = Path(__file__).resolve().parent / "inputs"
JARS = Path("/usr/share/java")
DEFAULT_JDK = Path("/usr/lib/jvm/default-java")


def rhino(_folder: Path, _jdk: Path) -> list[str]:
    return ["-cp", str(JARS / "js.jar"), "org.mozilla.javascript.tools.shell.Main", str(INPUTS / "word_index.js")]


def clojure(_folder: Path, _jdk: Path) -> list[str]:
    return ["-cp", str(JARS / "clojure.jar"), "clojure.main", str(INPUTS / "ledger.clj")]


def jython(_folder: Path, _jdk: Path) -> list[str]:
    # With its cache of packages, the first run would differ from the later ones.
    return ["-Dpython.home=/usr/share/jython", "-Dpython.cachedir.skip=true", "-cp", str(JARS / "jython.jar"),
            "org.python.util.jython", "-S", "-B", str(INPUTS / "sessions.jy")]


def xalan(folder: Path, _jdk: Path, count: int = 11500) -> list[str]:
    draw = random.Random(1).randrange
    orders = []
    for number in range(count):
        items = "".join(f'<item price="{draw(100000) / 100}"> part  {draw(5000)} </item>' for _ in range(1 + draw(6)))
        orders.append(f'<order id="{number}" customer="c{draw(800)}">{items}</order>\n')
    (folder / "orders.xml").write_text(f"<orders>\n{''.join(orders)}</orders>\n")
    return ["-cp", f"{JARS / 'xalan2.jar'}:{JARS / 'serializer.jar'}", "org.apache.xalan.xslt.Process",
            "-IN", str(folder / "orders.xml"), "-XSL", str(INPUTS / "orders.xsl"), "-OUT", str(folder / "orders.html")]


def java_class(number: int) -> str:
    methods = "".join(f"""
  Map<String, List<Integer>> group{method}(List<T> items, Table{number // 2}<String> other) {{
    Map<String, List<Integer>> groups = new TreeMap<>();
    for (T item : items) {{
      String key = "k{method}" + item + other.rows.size();
      groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(item.hashCode() % {method + 2});
    }}
    rows.addAll(items.stream().filter(item -> item.compareTo(items.get(0)) > 0).collect(Collectors.toList()));
    return groups;
  }}
""" for method in range(6))
    return f"""import java.util.*;
import java.util.stream.*;

class Table{number}<T extends Comparable<T>> {{
  final List<T> rows = new ArrayList<>();
{methods}}}
"""


def javac(folder: Path, jdk: Path) -> list[str]:
    sources = [folder / f"Table{number}.java" for number in range(40)]
    for number, source in enumerate(sources):
        source.write_text(java_class(number))
    # Only JDK 8 has tools.jar, and only it needs it.
    return ["-cp", str(jdk / "lib/tools.jar"), "com.sun.tools.javac.Main", "-proc:none", "-cp", str(folder),
            "-d", str(folder), *map(str, sources)]


def driven(folder: Path, driver: str, jars: list[str], *arguments: str) -> list[str]:
    """A library, under a driver from INPUTS."""
    path = ":".join([str(folder), *(str(jar) for pattern in jars for jar in sorted(JARS.glob(pattern)))])
    subprocess.run([DEFAULT_JDK / "bin/javac", "--release", "8", "-cp", path, "-d", folder, INPUTS / f"{driver}.java",
                    INPUTS / "Workers.java"], check=True)
    return ["-cp", path, driver, *arguments]


def h2(folder: Path, _jdk: Path) -> list[str]:
    return driven(folder, "Shop", ["h2.jar"], "jdbc:h2:mem:shop", "7000")


def hsqldb(folder: Path, _jdk: Path, count: int = 14000) -> list[str]:
    return driven(folder, "Shop", ["hsqldb.jar"], "jdbc:hsqldb:mem:shop", str(count))


def lucene(folder: Path, _jdk: Path, count: int = 2400) -> list[str]:
    return driven(folder, "Search", ["lucene-core-8*.jar", "lucene-queryparser-8*.jar"], str(count))


def jackson(folder: Path, _jdk: Path, count: int = 30000) -> list[str]:
    return driven(folder, "Gateway", ["jackson-core.jar", "jackson-databind.jar", "jackson-annotations.jar"],
                  str(count))


def jgit(folder: Path, _jdk: Path) -> list[str]:
    return driven(folder, "Merges", ["org.eclipse.jgit.jar", "slf4j-api.jar", "slf4j-nop.jar"], "78")


def jsoup(folder: Path, _jdk: Path) -> list[str]:
    return driven(folder, "Scraper", ["jsoup.jar"], "7")


def netty(folder: Path, _jdk: Path) -> list[str]:
    jars = [f"netty-{part}.jar" for part in ("buffer", "codec", "codec-http", "common", "transport")]
    return driven(folder, "Uploads", [*jars, "jctools-core.jar"], "400")


def compress(folder: Path, _jdk: Path) -> list[str]:
    return driven(folder, "Backups", ["commons-compress.jar"], "38")


# Each writes its input to an empty folder, and returns what follows `java` and the JVM's options.
Program = Callable[[Path, Path], list[str]]
# These have one thread, and so repeat themselves closely.
PROGRAMS: dict[str, Program] = {"rhino": rhino, "clojure": clojure, "jython": jython, "xalan": xalan, "javac": javac}
ALL_PROGRAMS: dict[str, Program] = {**PROGRAMS, "h2": h2, "hsqldb": hsqldb, "lucene": lucene, "jackson": jackson}

if __name__ == "__main__":
    if len(sys.argv) not in (3, 4) or sys.argv[1] not in ALL_PROGRAMS:
        sys.exit(f"usage: programs.py {'|'.join(ALL_PROGRAMS)} DIR [JDK]")
    Path(sys.argv[2]).mkdir(parents=True, exist_ok=True)
    jdk = Path(sys.argv[3]) if sys.argv[3:] else DEFAULT_JDK
    print(*ALL_PROGRAMS[sys.argv[1]](Path(sys.argv[2]), jdk), sep="\n")
