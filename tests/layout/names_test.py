#!/usr/bin/env python3
"""No two headers define a class of one name: the linker would silently give one the other's functions."""

import re
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# Only what is not indented lies directly in a namespace.
DEFINITION = re.compile(r"^(?:class|struct|enum class) (?:alignas\(\d+\) )?(\w+)(?: final)?(?: : [^;{]*)? \{",
                        re.MULTILINE)
SCOPE = re.compile(r"^namespace ([\w:]+) \{|^\}  // namespace [\w:]+", re.MULTILINE)


def classes_of(text):
    scopes = []
    for found in sorted([*SCOPE.finditer(text), *DEFINITION.finditer(text)], key=re.Match.start):
        if found.re is DEFINITION:
            yield "::".join([*scopes, found[1]])
        elif found[1]:
            scopes.append(found[1])
        else:
            scopes.pop()


def main():
    homes = defaultdict(list)
    for layer in ("model", "reports", "sim"):
        for header in sorted((ROOT / layer).rglob("*.h")):
            for name in classes_of(header.read_text()):
                homes[name].append(str(header.relative_to(ROOT)))
    assert "gcsim::Jvm" in homes
    clashes = [f"{name} is defined in {' and '.join(files)}" for name, files in homes.items() if len(files) > 1]
    sys.exit("\n".join(clashes) or 0)


if __name__ == "__main__":
    main()
