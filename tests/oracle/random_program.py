"""Random programs that aim at a collector's edges.

Unlike gcsim's own generators they hold nothing but the prologue's table while they allocate, so that they mean the
same to a real JVM whatever its order of roots. Each picks a few behaviours and mixes them anew in every phase.
Lifetimes are counted in bytes allocated.
"""

import collections
import heapq
import math
import random
from typing import Callable, Collection, Optional

from tools import TABLE, TABLE_SLOTS, prologue

KB, MB = 1 << 10, 1 << 20
FOREVER = 1 << 60
# Often enough that the soft references' clock moves between two collections, whatever their pauses take.
TICK_BYTES, TICK_NS = 128 * KB, 2_000_000
# Around the lengths at which collectors cut arrays into pieces.
ARRAY_LENGTHS = [1, 2, 3, 5, 10, 49, 50, 51, 100, 101, 146, 147, 400, 511, 513, 2047, 2049, 5000, 20_000]
# The JVM needs a class for each pair of these.
INSTANCE_POINTERS, INSTANCE_BYTES = [0, 1, 2, 3, 5, 49, 147], [0, 4, 13, 104, 600]
WORK_QUEUE_ENTRIES = 1 << 17
COMB_SLOTS = 40
FEATURES = ["humongous", "failures", "references", "finalizers", "cycles", "threads"]


class Program:
    def __init__(self, seed: str, live_limit: int, region_mb: int = 0, without: Collection[str] = ()) -> None:
        """With a region size it is for G1, and may leave some FEATURES out."""
        self.region, self.without = region_mb * MB, without
        self.draw = random.Random(seed)
        self.live_limit = live_limit
        self.threads = [0] if "threads" in without else list(range(self.draw.choice((1, 1, 2, 4))))
        self.next_thread = len(self.threads)
        self.lines = prologue(len(self.threads), region_mb)
        self.emit = self.lines.append
        self.last_id = TABLE
        self.clock = 0
        self.next_tick = 0
        self.free_slots = list(range(TABLE_SLOTS))
        self.deaths: list[tuple[int, int, int]] = []
        self.kept: dict[int, int] = {}  # What the table points at, with the bytes that hang from it.
        self.kept_bytes = 0
        self.arrays: list[tuple[int, int]] = []  # Kept, with their lengths.
        self.targets: list[int] = []
        self.references: list[int] = []
        self.queue: collections.deque[int] = collections.deque()
        self.queue_anchor = 0
        self.kinds = self.draw.sample(["soft", "weak", "final", "phantom"], self.draw.randint(1, 4))
        self.kinds = [kind for kind in self.kinds if kind != "final" or "finalizers" not in without] or ["weak"]
        self.instance_share = self.draw.choice((0, 0.2, 0.6))
        self.survival, self.mean_life, self.largest = 0.0, 1, 16

    def text(self) -> str:
        special: list[Callable[[], None]] = [self.tree, self.array, self.update, self.enqueue, self.refer,
                                             self.use_reference, self.huge, self.change_thread]
        parts = {"references": [self.refer, self.use_reference], "threads": [self.change_thread],
                 "humongous": [self.humongous]}
        special += [self.humongous] if self.region else []
        special = [part for part in special if not any(part in parts.get(name, []) for name in self.without)]
        behaviours = [self.plain, self.garbage, *self.draw.sample(special, self.draw.randint(1, len(special)))]
        for _ in range(self.draw.randint(4, 9)):
            self.survival = self.draw.choice((0.01, 0.03, 0.1, 0.3, 0.6, 1.0))
            self.mean_life = self.draw.choice((MB, 4 * MB, 4 * MB, 12 * MB, 40 * MB))
            self.largest = self.draw.choice((256, 2 * KB, 8 * KB, 40 * KB))
            weights = [1, 1] + [self.draw.choice((0, 0.05, 0.5)) for _ in behaviours[2:]]
            end = self.clock + self.spread(3 * MB, 24 * MB)
            while self.clock < end:
                for behaviour in self.draw.choices(behaviours, weights, k=8):
                    self.expire()
                    behaviour()
            if self.chance(0.25):
                self.lines += [f"work {TICK_NS}", "gc", f"work {TICK_NS}"]
                if self.chance(0.03):
                    self.comb()
        if self.chance(0.1) and "references" not in self.without:
            self.swarm()
        if self.chance(0.15) and "failures" not in self.without:
            self.leak(behaviours)
        return "\n".join(self.lines) + "\n"

    # What a program does at most a few times.

    def comb(self) -> None:
        """Fits an empty eden, but leaves more entries waiting than a depth-first worker's queue holds."""
        node = self.keep(self.new(16 + 4 * COMB_SLOTS, COMB_SLOTS), 0, 3 * MB + self.lifetime())
        for _ in range(WORK_QUEUE_ENTRIES // (COMB_SLOTS - 2)):
            for slot in range(COMB_SLOTS - 1):
                self.link(node, slot, self.new(16))
            node = self.link(node, COMB_SLOTS - 1, self.new(16 + 4 * COMB_SLOTS, COMB_SLOTS))

    def swarm(self) -> None:
        """So many small survivors that a failing promotion leaves no room even for a reference object."""
        node = self.keep(self.new(24, 2), 0, 8 * MB)
        end = self.clock + 6 * MB
        while self.clock < end:
            node = self.link(node, 0, self.new(self.size(32, 2 * KB), 3))
            target = self.link(node, 1, self.new(self.size(16, 512)))
            self.emit(f"ref {self.advance(32)} {self.draw.choice(self.kinds)} {target}")
            self.link(node, 2, self.last_id)
            if self.chance(0.5):
                self.emit(f"store {node} 1 0")

    def leak(self, behaviours: list[Callable[[], None]]) -> None:
        """Fills most heaps to the brim, through the allocator's last resorts."""
        node = self.keep(self.new(24, 2), 0, FOREVER)
        end = self.clock + self.live_limit + 30 * MB
        while self.clock < end:
            node = self.link(node, 0, self.new(24, 2))
            self.link(node, 1, self.new(self.size(2 * KB, 64 * KB)))
            self.expire()
            self.draw.choice(behaviours)()

    # Behaviours.

    def garbage(self) -> None:
        self.emit(f"drop {self.new(self.size(KB, 48 * KB))}")

    def plain(self) -> None:
        size = self.size(16, self.largest)
        self.keep(self.new(size), size)

    def huge(self) -> None:
        if self.chance(0.03):
            size = self.size(64 * KB, self.region // 2 - 8 if "humongous" in self.without else 5 * MB)
            self.keep(self.new(size), size)

    def humongous(self) -> None:
        """Around the sizes at which G1 needs one more region. Some have slots, and some have many holders."""
        if not self.chance(0.02):
            return
        size = self.draw.choice((1, 1, 2, 4)) * self.region // 2 + self.draw.choice((-8, 0, 8, 16, 100 * KB))
        if self.chance(0.3):
            self.keep_new_array((size - 16) // 4)
            return
        made = self.keep(self.new(size), size)
        for holder, length in self.arrays[-self.draw.choice((1, 8, 16, 40)):] if self.chance(0.4) else []:
            if holder in self.kept:
                self.emit(f"store {holder} {self.draw.randrange(length)} {made}")

    def tree(self) -> None:
        root, start = self.keep_new_array(3), self.clock
        parents = [(root, slot) for slot in range(3)]
        for _ in range(self.draw.randint(2, 14)):
            parent, slot = parents.pop(self.draw.randrange(len(parents)))
            child = self.link(parent, slot, self.new(self.size(32, self.largest), 3))
            parents += [(child, 0), (child, 1)]
            if self.chance(0.2):
                self.emit(f"store {child} 2 {self.draw.choice((root, parent))}")
        self.charge(root, self.clock - start)

    def array(self) -> None:
        length = self.draw.choice(ARRAY_LENGTHS)
        root, start = self.keep_new_array(length), self.clock
        for slot in self.draw.sample(range(length), min(length, 12)):
            self.link(root, slot, self.new(self.size(16, self.largest)))
        self.charge(root, self.clock - start)

    def update(self) -> None:
        """Gives an array that may be old a new child, another's, or none."""
        self.arrays = self.arrays if self.chance(0.98) else [array for array in self.arrays if array[0] in self.kept]
        if not self.arrays:
            return
        holder, length = self.draw.choice(self.arrays)
        if holder not in self.kept:
            return
        slot = self.draw.randrange(length)
        if self.chance(0.7):
            size = self.size(16, self.largest)
            self.link(holder, slot, self.new(size))
            self.charge(holder, size)
        else:
            self.emit(f"store {holder} {slot} {self.pick(self.draw.choice((self.targets, self.references))) or 0}")

    def enqueue(self) -> None:
        """Dead nodes keep their links, so one that was promoted drags its successors after it."""
        if not self.queue:
            self.queue_anchor = self.keep(self.new(24, 2), 0, FOREVER)
            self.queue.append(self.link(self.queue_anchor, 0, self.new(24, 2)))
        self.queue.append(self.link(self.queue[-1], 0, self.new(24, 2)))
        self.link(self.queue[-1], 1, self.new(self.size(16, self.largest)))
        if len(self.queue) > 30:
            self.queue.popleft()
            self.emit(f"store {self.queue_anchor} 0 {self.queue[0]}")

    def refer(self) -> None:
        target = self.pick(self.draw.choice((self.targets, self.references))) if self.chance(0.3) else None
        if target is None:
            target, size = self.keep_new_array(2), self.size(16, self.largest)
            self.charge(target, size)
            self.link(target, 1, self.new(size))
            self.targets.append(target)
        reference = self.advance(32)
        self.emit(f"ref {reference} {self.draw.choice(self.kinds)} {target}")
        self.references.append(self.keep(reference, 32, self.lifetime() if self.chance(0.8) else 0))
        if self.chance(0.02):
            self.emit(f"jniweak {target}")

    def use_reference(self) -> None:
        if reference := self.pick(self.references):
            self.emit(f"{'clear' if self.chance(0.1) else 'get'} {reference}")

    def change_thread(self) -> None:
        thread = self.draw.choice(self.threads)
        if self.chance(0.02) and self.next_thread < 24:
            thread, self.next_thread = self.next_thread, self.next_thread + 1
            self.threads.append(thread)
        elif self.chance(0.01) and thread != 0:
            self.threads.remove(thread)
            self.lines += [f"thread {thread}", "exit"]
            thread = 0
        self.emit(f"thread {thread}")

    # What they are made of.

    def chance(self, probability: float) -> bool:
        return self.draw.random() < probability

    def spread(self, low: int, high: int) -> int:
        return int(low * math.exp(self.draw.random() * math.log(high / low)))

    def size(self, low: int, high: int) -> int:
        return self.spread(low, high) & ~7

    def lifetime(self) -> int:
        return int(self.draw.expovariate(1 / self.mean_life))

    def advance(self, size: int) -> int:
        self.clock += size
        if self.next_tick <= self.clock:
            self.emit(f"work {TICK_NS}")
            self.next_tick = self.clock + TICK_BYTES
        self.last_id += 1
        return self.last_id

    def new(self, size: int, slots: int = 0) -> int:
        """An array of about that size under the default layout, or now and then an instance of any."""
        other = max(size - 16 - 4 * slots, 0)
        if slots in INSTANCE_POINTERS and other <= 2 * KB and self.chance(self.instance_share):
            other = self.draw.choice([choice for choice in INSTANCE_BYTES if choice <= other + 16])
            self.emit(f"instance {self.advance(size)} {slots} {other}")
        else:
            other = other & ~7 if slots else max(other - self.draw.randrange(8), 0)
            self.emit(f"array {self.advance(size)} {slots} {other}")
        return self.last_id

    def link(self, parent: int, slot: int, child: int) -> int:
        self.lines += [f"store {parent} {slot} {child}", f"drop {child}"]
        return child

    def keep_new_array(self, length: int) -> int:
        size = (16 + 4 * length + 7) & ~7
        array = self.keep(self.new(size, length), size)
        self.arrays.append((array, length))
        return array

    def keep(self, made: int, size: int, life: Optional[int] = None) -> int:
        """Puts a new object in the table, at least until the next `expire`."""
        if life is None:
            life = self.lifetime() if self.chance(self.survival) and self.kept_bytes < self.live_limit else 0
        index = self.draw.randrange(len(self.free_slots))
        self.free_slots[index], self.free_slots[-1] = self.free_slots[-1], self.free_slots[index]
        slot = self.free_slots.pop()
        heapq.heappush(self.deaths, (self.clock + life, self.link(TABLE, slot, made), slot))
        self.kept[made] = 0
        self.charge(made, size)
        return made

    def charge(self, root: int, size: int) -> None:
        self.kept[root] += size
        self.kept_bytes += size

    def expire(self) -> None:
        while self.deaths and (self.deaths[0][0] <= self.clock or len(self.free_slots) < 8):
            _, dead, slot = heapq.heappop(self.deaths)
            self.kept_bytes -= self.kept.pop(dead)
            self.emit(f"store {TABLE} {slot} 0")
            self.free_slots.append(slot)

    def pick(self, candidates: list[int]) -> Optional[int]:
        """One that the table still points at."""
        while candidates:
            index = self.draw.randrange(len(candidates))
            if candidates[index] in self.kept:
                return candidates[index]
            candidates[index] = candidates[-1]
            candidates.pop()
        return None
