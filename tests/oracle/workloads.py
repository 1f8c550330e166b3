"""Descriptions of programs for gcsim's generator, whose traces are then timed on a real JVM."""

import random

from tools import Json

# Large, so that the replayer spends its time on the objects that matter.
GARBAGE: Json = {"size": "16k"}


def steadily(total: str, *objects: Json) -> Json:
    return {"allocate": total, "objects": [*objects, GARBAGE]}


def trees(share: str, size: object, lifetime: object, count: int = 2000) -> Json:
    return {"share": share, "structure": "tree", "count": count, "size": size, "lifetime": lifetime}


def lists(share: str, size: object, lifetime: object, count: int) -> Json:
    return trees(share, size, lifetime, count) | {"structure": "list"}


def queue(share: str, size: int, count: int) -> Json:
    return {"share": share, "structure": "queue", "count": count, "size": size}


def cache(capacity: str, size: int, share: str, total: str) -> Json:
    filling = {"name": "cache", "structure": "cache", "capacity": capacity, "size": size}
    return {"phases": [{"allocate": capacity, "objects": filling, "gc": True},
                       steadily(total, {"name": "cache", "share": share})]}


def random_workloads(seed: str) -> dict[str, Json]:
    """One of each of five kinds. Each allocates about 900 MB and keeps up to 40 MB alive."""
    draw = random.Random(seed).randint

    def percent(least: int, most: int) -> str:
        return f"{draw(least, most)}%"

    def megabytes(least: int, most: int) -> str:
        return f"{draw(least, most)}m"

    def short_lived() -> Json:
        return trees(percent(1, 3), draw(64, 300), {"mean": megabytes(8, 24)}, draw(50, 300))

    def weakly_held() -> Json:
        return {"share": "1%", "size": draw(200, 800), "reference": "weak", "structure": "cache", "count": 5000}

    burst = [steadily(megabytes(90, 130), short_lived()),
             steadily(megabytes(25, 45), trees(percent(40, 60), draw(500, 1500), megabytes(60, 100), 100))]
    return {
        "steady": steadily("900m", trees(percent(8, 15), draw(300, 900), {"mean": megabytes(60, 140)}, draw(50, 300)),
                           short_lived()),
        "cache": cache(megabytes(16, 28), draw(400, 1200), percent(6, 12), "900m"),
        "bursts": {"phases": [{"repeat": 6, "phases": burst}]},
        "queue": steadily("900m", queue(percent(10, 18), draw(500, 1200), draw(8000, 14000))),
        "lists": steadily("900m", lists(percent(7, 13), draw(200, 700), {"mean": megabytes(60, 140)}, draw(100, 600)),
                          weakly_held()),
    }
