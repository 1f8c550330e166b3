"""What every check here needs."""

import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "oracle"))
from record import JDKS  # noqa: E402
from tools import Json, print_table, read_table  # noqa: E402

__all__ = ["Failed", "JDKS", "Json", "print_table", "read_table", "run"]


class Failed(SystemExit):
    """Unless it is caught, it ends the check with its message."""


def run(*command: object) -> str:
    """Returns its output."""
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if result.returncode != 0:
        raise Failed(f"{' '.join(map(str, command))} failed:\n{result.stdout}{result.stderr}")
    return result.stdout
