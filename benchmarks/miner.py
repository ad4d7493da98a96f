"""The tree miner's counts and time on trees written as S-expressions, one a line.

python -m benchmarks.miner TREES.sexp.gz [--peer PATH_TO_FREQT]
"""

import argparse
import gzip
import re
import subprocess
import time
from pathlib import Path

import numpy as np

from mining.patterns import freqt
from mining.text.trees import child_links


def read_forest(text: str) -> freqt.Forest:
    numbers: dict[str, int] = {}
    labels: list[int] = []
    heads, trees = [], []
    for tree, line in enumerate(text.splitlines()):
        path = [-1]
        for label in re.findall(r"\(([^()]+)|\)", line):
            if label:
                heads.append(path[-1])
                path.append(len(labels))
                labels.append(numbers.setdefault(label, len(numbers)))
                trees.append(tree)
            else:
                path.pop()
    head = np.array(heads, np.int32)
    return freqt.Forest(
        np.array(labels, np.int32),
        np.full_like(head, -1),
        np.zeros(len(head), np.uint8),
        np.zeros(len(head), np.bool_),
        head,
        *child_links(head),
        np.array(trees, np.int32),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trees", type=Path)
    parser.add_argument("--support", type=int, nargs="+", default=[50, 10, 5, 3])
    parser.add_argument("--peer", type=Path, help="Kudo's freqt program, to time beside ours")
    arguments = parser.parse_args()
    started = time.perf_counter()
    trees = gzip.decompress(arguments.trees.read_bytes())
    forest = read_forest(trees.decode())
    print(f"read in {time.perf_counter() - started:.1f} s")
    for support in arguments.support:
        started, cpu_started = time.perf_counter(), time.process_time()
        blocks = freqt.mine(
            forest,
            freqt.Bounds(support),
            lambda block: block.patterns[:, [freqt.SUPPORT, freqt.SIZE]],
        )
        supports, sizes = np.concatenate(blocks).T
        print(
            f"support {support}: {len(sizes):,} patterns, supports sum to {supports.sum():,}, "
            f"largest {sizes.max()} nodes, {time.perf_counter() - started:.2f} s "
            f"({time.process_time() - cpu_started:.2f} s of CPU)"
        )
        if arguments.peer:
            started = time.perf_counter()
            command = [arguments.peer, "-m", str(support)]
            subprocess.run(command, input=trees, stdout=subprocess.DEVNULL, check=True)
            print(f"  peer: {time.perf_counter() - started:.2f} s")


if __name__ == "__main__":
    main()
