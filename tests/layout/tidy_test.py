#!/usr/bin/env python3
"""scripts/tidy.py finds a planted fault in each source, though it checks many as one unit."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def findings(texts):
    with tempfile.TemporaryDirectory() as folder:
        checkout = Path(folder).resolve()
        shutil.copy(ROOT / ".clang-tidy", checkout)
        (checkout / "model").mkdir()
        sources = [checkout / "model" / name for name in texts]
        for source in sources:
            source.write_text(texts[source.name])
        commands = [{"directory": folder, "file": str(source), "command": f"c++ -std=c++20 -o x.o -c {source}"}
                    for source in sources if source.name != "unbuilt.cpp"]
        (checkout / "compile_commands.json").write_text(json.dumps(commands))
        done = subprocess.run([ROOT / "scripts/tidy.py", checkout, "1", *sources], capture_output=True, text=True)
    assert not done.stderr and (done.returncode != 0) == bool(done.stdout), done
    return done.stdout


def sources_may_keep_the_same_name_to_themselves():
    assert findings({f"{name}.cpp": "static int helper() { return 1; }\n" for name in "abc"}) == ""


def a_warning_is_found_in_each_source_even_if_their_names_clash():
    names = ["a", "b", "c", "d", "unbuilt"]
    found = findings({f"{name}.cpp": f"static int {'helper' if name < 'c' else name}();\nvoid Bad_{name}();\n"
                      for name in names})
    for name in names:
        assert f"{name}.cpp:2:6: error: invalid case style for function 'Bad_{name}'" in found, found


def a_source_may_not_lean_on_the_one_before_it():
    found = findings({"a.cpp": "static int helper();\n", "b.cpp": "int user() { return helper(); }\n", "c.cpp": ""})
    assert "b.cpp:1:21: error: use of undeclared identifier 'helper'" in found, found


def an_unused_using_or_alias_is_found():
    found = findings({"a.cpp": "namespace n { int one(); int two(); }\nusing n::one;\nusing n::two;\nnamespace m = n;\n"
                               "int user() { return one() + n::two(); }\n", "b.cpp": ""})
    assert "'two' is declared and never used" in found and "'m' is" in found and "'one'" not in found, found


if not (shutil.which("clang-tidy") and shutil.which("clang++")):
    print("Not run: clang-tidy or clang is not installed")
    sys.exit(77)
sources_may_keep_the_same_name_to_themselves()
a_warning_is_found_in_each_source_even_if_their_names_clash()
a_source_may_not_lean_on_the_one_before_it()
an_unused_using_or_alias_is_found()
