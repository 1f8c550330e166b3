"""Random flags under which a real JVM repeats itself."""

import math
import random
from typing import Collection

import instant_cycles
from record import JDKS

# Without these, a cycle would start at a moment that depends on the clock.
CMS = ("+UseConcMarkSweepGC +UseCMSInitiatingOccupancyOnly CMSInitiatingOccupancyFraction=100 "
       "CMSWaitDuration=3600000")
PARALLEL = "+UseParallelGC ParallelGCThreads=1 -UseAdaptiveSizePolicy"
# One mixed pause takes every candidate, since measured times sort them, and no pause is short of time.
G1 = ("+UseG1GC +UnlockDiagnosticVMOptions +UnlockExperimentalVMOptions ParallelGCThreads=1 ConcGCThreads=1 "
      "-G1UseAdaptiveIHOP G1MixedGCCountTarget=1 G1HeapWastePercent=0 MaxGCPauseMillis=100000")
# No cards are refined between pauses, and no prediction calls for a pause.
G1_BY_JDK = {17: "G1ConcRefinementThreads=0 -G1UseAdaptiveConcRefinement G1ConcRefinementGreenZone=1000000 "
                 "G1ConcRSLogCacheSize=0 -G1UsePreventiveGC",
             21: "-G1UseConcRefinement", 25: "-G1UseConcRefinement"}
PAIRINGS = {
    "serial": "+UseSerialGC",
    "parnew": "+UseParNewGC ParallelGCThreads=1",
    "parallel": PARALLEL,
    "parallel-serial-old": PARALLEL + " -UseParallelOldGC",
    "cms": CMS + " ParallelGCThreads=1",
    "cms-defnew": CMS + " -UseParNewGC",
    "cms-cycles": f"{CMS} ParallelGCThreads=1 {instant_cycles.FLAGS}",
    "g1": G1,
}
SHARES = dict(zip(PAIRINGS, [3, 1, 3, 1, 2, 1, 1, 1]))

# The JDKs that have a pairing, a flag or one of its values, where not all do.
OLDEST, NEWEST = JDKS[0], JDKS[-1]
LIVES = {
    **dict.fromkeys(["parnew", "cms-defnew", "CMSFullGCsBeforeCompaction", "-CMSCompactWhenClearAllSoftRefs",
                     "TLABSize=1k", "MinTLABSize=512", "MinTLABSize=32k"], (OLDEST, 8)),
    **dict.fromkeys(["parallel-serial-old", "cms", "cms-cycles"], (OLDEST, 11)),
    "g1": (17, NEWEST),
    "G1RetainRegionLiveThresholdPercent": (25, NEWEST),
    "RefDiscoveryPolicy": (OLDEST, 17),
    **dict.fromkeys(["-ScavengeBeforeFullGC", "HeapFirstMaximumCompactionCount", "ParallelOldDeadWoodLimiterMean"],
                    (OLDEST, 21)),
    "+ScavengeBeforeFullGC": (11, 21),
    **dict.fromkeys(["-ShrinkHeapInSteps", "+NeverTenure", "AllocatePrefetchDistance"], (11, NEWEST)),
    "MinTLABSize=40k": (21, NEWEST),
    "+UseCompactObjectHeaders": (25, NEWEST),
    "-UseCompressedClassPointers": (8, NEWEST),
}
LAYOUTS: dict[str, list[str]] = {
    "default": [],
    "uncompressed": ["-UseCompressedOops"],
    "uncompressed classes": ["-UseCompressedClassPointers"],
    "compact headers": ["+UseCompactObjectHeaders"],
    "compact headers, uncompressed": ["+UseCompactObjectHeaders", "-UseCompressedOops"],
}
LAYOUT_SHARES = dict(zip(LAYOUTS, [5, 3, 1, 5, 1]))
# From JDK 11 a JVM does not start if one of these is below MinTLABSize.
BUFFER_SIZES = ("TLABSize", "YoungPLABSize", "OldPLABSize")

ALL = list(PAIRINGS)
BUT_G1 = [name for name in ALL if name != "g1"]
PARALLELS = ["parallel", "parallel-serial-old"]
PAR_NEWS = ["parnew", "cms", "cms-cycles"]
CMSES = ["cms", "cms-defnew", "cms-cycles"]
GENERATIONAL = [name for name in BUT_G1 if name not in PARALLELS]

# The pairings that read it, its chance of being given, and its forms.
FLAGS: list[tuple[list[str], float, str, list[object]]] = [
    (ALL, 0.4, "SurvivorRatio", [2, 3, 4, 8, 20]),
    (ALL, 0.4, "MaxTenuringThreshold", [0, 1, 2, 3, 15]),
    (BUT_G1, 0.4, "AdaptiveSizePolicyWeight", [0, 1, 25, 50, 90, 100]),
    (BUT_G1, 0.4, "PromotedPadding", [0, 0, 1, 10]),
    (BUT_G1, 0.2, "RefDiscoveryPolicy", [1]),
    (ALL, 0.6, "SoftRefLRUPolicyMSPerMB", [0]),
    (ALL, 0.1, "-UseTLAB", []),
    (ALL, 0.1, "-ResizeTLAB", []),
    (ALL, 0.15, "TLABSize", ["1k", "4k", "24k", "100k"]),
    (ALL, 0.1, "MinTLABSize", ["512", "1k", "6k", "32k", "40k"]),
    (ALL, 0.1, "TLABWasteTargetPercent", [2, 3]),
    (ALL, 0.1, "TLABRefillWasteFraction", [1, 8, 1000]),
    (ALL, 0.1, "TLABWasteIncrement", [0, 32, 500]),
    (ALL, 0.1, "TLABAllocationWeight", [0, 5, 70, 100]),
    (ALL, 0.15, "MarkSweepDeadRatio", [0, 2, 20]),
    (BUT_G1, 0.1, "MarkSweepAlwaysCompactCount", [1, 2, 7]),
    (BUT_G1, 0.1, "MinHeapDeltaBytes", ["4k", "1m"]),
    (ALL, 0.1, "AllocatePrefetchDistance", [0, 192, 512]),
    (ALL, 0.05, "+NeverTenure", []),
    (GENERATIONAL, 0.15, "-ShrinkHeapInSteps", []),
    (GENERATIONAL, 0.1, "+ScavengeBeforeFullGC", []),
    (GENERATIONAL + ["g1"], 0.2, "TargetSurvivorRatio", [10, 30, 90]),
    (GENERATIONAL, 0.2, "PretenureSizeThreshold", ["1k", "8k", "48k", "1m"]),
    (GENERATIONAL, 0.15, "MinHeapFreeRatio", [5, 20]),
    (GENERATIONAL, 0.15, "MaxHeapFreeRatio", [40, 50, 100]),
    (PARALLELS, 0.5, "-ScavengeBeforeFullGC", []),
    (PARALLELS + PAR_NEWS + ["g1"], 0.15, "YoungPLABSize", [300, 1000, 8192]),
    (PARALLELS + ["parnew", "g1"], 0.15, "OldPLABSize", [300, 4096]),
    (PARALLELS + PAR_NEWS + ["g1"], 0.1, "ParGCArrayScanChunk", [8, 200]),
    (PARALLELS, 0.1, "-PSChunkLargeArrays", []),
    (["parallel"], 0.1, "HeapFirstMaximumCompactionCount", [0, 5]),
    (["parallel"], 0.1, "HeapMaximumCompactionInterval", [2, 5]),
    (["parallel"], 0.1, "ParallelOldDeadWoodLimiterMean", [20, 80]),
    (PAR_NEWS + ["g1"], 0.15, "-ResizePLAB", []),
    (PAR_NEWS + ["g1"], 0.1, "PLABWeight", [20, 100]),
    (PAR_NEWS + ["g1"], 0.1, "TargetPLABWastePct", [2, 30]),
    (PAR_NEWS + ["g1"], 0.1, "ParallelGCBufferWastePct", [2, 50]),
    (CMSES, 0.4, "CMSExpAvgFactor", [0, 5, 25, 90, 100]),
    (CMSES, 0.1, "CMSIndexedFreeListReplenish", [1, 2, 8]),
    (["cms"], 0.1, "-ResizeOldPLAB", []),
    (["cms"], 0.1, "OldPLABWeight", [10, 90]),
    (["cms"], 0.1, "CMSOldPLABNumRefills", [1, 10]),
    (["cms-cycles"], 0.8, "CMSInitiatingOccupancyFraction", [40, 40, 50, 70]),
    (["cms-cycles"], 0.2, "FLSCoalescePolicy", [0, 1, 3, 4]),
    (["cms-cycles"], 0.4, "CMSFullGCsBeforeCompaction", [1, 1000, 1000]),
    (["cms-cycles"], 0.1, "+CMSScavengeBeforeRemark", []),
    (["cms-cycles"], 0.1, "-CMSPrecleaningEnabled", []),
    (["cms-cycles"], 0.1, "-CMSPrecleanRefLists1", []),
    (["cms-cycles"], 0.1, "-CMSParallelRemarkEnabled", []),
    (["cms-cycles"], 0.1, "-CMSCompactWhenClearAllSoftRefs", []),
    (["g1"], 0.3, "MaxTenuringThreshold", [0, 1]),  # More often, so that old regions hold garbage for mixed pauses.
    (["g1"], 0.4, "G1ReservePercent", [0, 5, 25, 50]),
    (["g1"], 0.4, "G1MixedGCLiveThresholdPercent", [30, 65, 95, 100]),
    (["g1"], 0.2, "G1RetainRegionLiveThresholdPercent", [0, 40, 100]),
    (["g1"], 0.1, "G1EagerReclaimRemSetThreshold", [1, 3, 100]),
]


def has(jdk: int, *names: str) -> bool:
    return all(first <= jdk <= last for first, last in (LIVES.get(name, (OLDEST, NEWEST)) for name in names))


def random_layout(draw: random.Random, jdk: int) -> str:
    layouts = [name for name, flags in LAYOUTS.items() if has(jdk, *flags)]
    return draw.choices(layouts, [LAYOUT_SHARES[name] for name in layouts])[0]


def random_pairing(draw: random.Random, jdk: int, pairings: list[str]) -> str:
    pairings = [name for name in pairings if has(jdk, name)]
    return draw.choices(pairings, [SHARES[name] for name in pairings])[0]


def random_flags(draw: random.Random, jdk: int, pairing: str, layout: str, live_mb: int) -> list[str]:
    """For a heap that is anything from too small to roomy for `live_mb`."""
    young_kb = draw.choice((4096, 4096, 4608, 5120, 6144))
    largest = max(10, live_mb + draw.choice((2, 4, 6, 8, 12, 20)))
    sizes = draw.choice((
        [f"-Xms{largest}m", f"-Xmx{largest}m", f"-Xmn{young_kb}k"],
        [f"-Xms{largest}m", f"-Xmx{largest}m", f"-Xmn{young_kb}k"],
        ["-Xms8m", f"-Xmx{largest}m", f"-Xmn{young_kb}k"],
        ["-Xms14m", f"-Xmx{largest + 10}m"],
    ))
    return sizes + random_options(draw, jdk, pairing, PAIRINGS[pairing].split() + LAYOUTS[layout])


def random_g1_flags(draw: random.Random, jdk: int, layout: str, live_mb: int, region_mb: int,
                    without: Collection[str]) -> list[str]:
    """The heap and the young regions are fixed, as G1 sizes them by the clock."""
    young = draw.choice((4, 4, 5, 6, 8, 12) if region_mb == 1 else (4, 4, 5))
    live = live_mb // region_mb
    others = draw.choice((live + 52, live + 68) if "failures" in without else (3, 4, 5, 6, 8, live + 6, live + 20))
    regions = (young + others + 1) // 2 * 2
    given = [*G1.split(), *G1_BY_JDK[jdk].split(), *LAYOUTS[layout]]
    occupancy = 100
    if "cycles" not in without and draw.random() < 0.85:
        # Never so low that the prologue's first object, which the JVM does not allocate, would start a cycle.
        marked_from = draw.uniform(2, min(regions * 0.7, 4 + 2 * live_mb / region_mb))
        occupancy = math.ceil(100 * marked_from / regions)
        given += ["+ExplicitGCInvokesConcurrent"] if draw.random() < 0.3 else []
    given += [f"InitiatingHeapOccupancyPercent={occupancy}"]
    given += [f"G1HeapRegionSize={region_mb}m"] if region_mb > 1 else []
    sizes = [f"-Xms{regions * region_mb}m", f"-Xmx{regions * region_mb}m", f"-Xmn{young * region_mb}m"]
    options = random_options(draw, jdk, "g1", given)
    return sizes + [flag for flag in options if flag != "-XX:SurvivorRatio=20" or regions >= 20]  # Or it is refused.


def random_options(draw: random.Random, jdk: int, pairing: str, given: list[str]) -> list[str]:
    for readers, chance, name, values in FLAGS:
        if pairing in readers and draw.random() < chance:
            flag = f"{name}={draw.choice(values)}" if values else name
            given += [flag] if has(jdk, name, flag) else []
    if jdk >= 11 and any(flag.startswith("MinTLABSize") for flag in given):
        given = [flag for flag in given if not flag.startswith(BUFFER_SIZES)]
    interpreted = ["-Xint"] if draw.random() < 0.25 else []
    return interpreted + ["-XX:" + flag for flag in given]
