#!/usr/bin/env python3
"""Holds the folders to the order in docs/architecture.md: a file may include its own folder and those before it."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ("model", "reports", "sim")
# A folder, and those that may not include it though they come later.
KEPT_FROM = {
    "reports/promotion": ("reports/", "sim/engine", "sim/studies/sweep", "sim/studies/minheap"),
    "sim/studies/compare": ("sim/studies/",),
}


def documented_folders():
    page = (ROOT / "docs/architecture.md").read_text()
    folders = re.findall(r"^\| `((?:model|reports|sim)/[a-z_/]+)/` \|", page, re.M)
    # A new collector needs no row.
    collectors = sorted(str(each.relative_to(ROOT)) for each in (ROOT / "model/collectors").iterdir() if each.is_dir())
    place = folders.index("model/jvm")
    return folders[:place] + [each for each in collectors if each not in folders] + folders[place:]


def folder_of(path, folders):
    """The innermost of the folders that holds the path."""
    return max((folder for folder in folders if path.startswith(folder + "/")), key=len, default=None)


def faults_in(includes, folders):
    for path, included_paths in includes.items():
        folder = folder_of(path, folders)
        if folder is None:
            yield f"{path} is in no folder that docs/architecture.md lists"
            continue
        for included in included_paths:
            other = folder_of(included, folders)
            if other is None or other == folder:
                continue
            if folders.index(other) > folders.index(folder):
                yield f"{path} includes {included}, but {other} comes after {folder}"
            elif folder.startswith(KEPT_FROM.get(other, ())):
                yield f"{path} includes {included}, of which {folder} must know nothing"


def project_includes():
    files = sorted(file for layer in LAYERS for file in (ROOT / layer).rglob("*") if file.suffix in (".h", ".cpp"))
    return {str(file.relative_to(ROOT)): re.findall(r'^#include "(.*)"', file.read_text(), re.M) for file in files}


def the_check_finds_each_kind_of_fault():
    folders = ["model/base", "model/jvm", "reports/promotion", "sim/engine"]
    assert not list(faults_in({"model/jvm/a.h": ["model/base/b.h"]}, folders))
    for includes in ({"model/base/b.h": ["model/jvm/a.h"]}, {"model/loose.h": []},
                     {"sim/engine/e.h": ["reports/promotion/p.h"]}):
        assert len(list(faults_in(includes, folders))) == 1


the_check_finds_each_kind_of_fault()
faults = list(faults_in(project_includes(), documented_folders()))
faults += [f"docs/architecture.md lists {folder}, which is not there"
           for folder in documented_folders() if not (ROOT / folder).is_dir()]
sys.exit("\n".join(faults) or 0)
