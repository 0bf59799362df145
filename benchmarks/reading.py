"""Time and peak memory of reading a large WhatsApp export, beside whatstk where it is installed.

    python benchmarks/reading.py [--whatstk-python PATH] [--messages 100000 1000000] [--runs 3]

whatstk is under the GPL and is no dependency: install it in a virtual environment of its own and
pass that environment's Python. Each run is a fresh process. Needs Linux or macOS.
"""

import argparse
import json
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

READERS = {
    "tactful": ("from tactful.chats import read", "len(read(Path(sys.argv[1])).turns)"),
    "whatstk": (
        "from whatstk import df_from_whatsapp",
        "len(df_from_whatsapp(sys.argv[1], max_size=2**30))",
    ),
}

PROBE = """
import json, resource, sys, time
from pathlib import Path
started = time.perf_counter()
{load}
loaded, cpu = time.perf_counter(), time.process_time()
count = {read}
print(json.dumps({{
    "count": count,
    "import": loaded - started,
    "read": time.perf_counter() - loaded,
    "cpu": time.process_time() - cpu,
    "peak": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss,
}}))
"""

PEAK_UNIT = 1 if sys.platform == "darwin" else 1024
NAMES = ("Marisol", "Theo", "Anne-Marie Dubé", "+1 202-555-0143")
WORDS = "did you ever hear back from the landlord sorry I only just found out at 5:15 café 😞"


def write_export(path: Path, messages: int) -> None:
    """An Android export in which 1 message in 20 is media and 1 in 10 has a second line."""
    chance, words = random.Random(0), WORDS.split()
    moment = datetime(2020, 1, 1)
    with path.open("w", encoding="utf-8") as export:
        for number in range(messages):
            moment += timedelta(minutes=chance.randrange(5))
            lines = (
                " ".join(chance.choices(words, k=chance.randint(2, 16)))
                for _ in range(2 if number % 10 == 1 else 1)
            )
            text = "\n".join(lines) if number % 20 else "<Media omitted>"
            export.write(f"{moment:%d/%m/%Y, %H:%M} - {chance.choice(NAMES)}: {text}\n")


def measure(python: str, reader: str, export: Path, runs: int) -> dict[str, float]:
    """The median of each figure."""
    load, read = READERS[reader]
    command = [python, "-c", PROBE.format(load=load, read=read), str(export)]
    results = [json.loads(subprocess.check_output(command)) for _ in range(runs)]
    return {key: statistics.median(result[key] for result in results) for key in results[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description="Benchmark reading a large WhatsApp export.")
    parser.add_argument("--whatstk-python", help="a Python that can import whatstk")
    parser.add_argument("--messages", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    pythons = {"tactful": sys.executable}
    if options.whatstk_python:
        pythons["whatstk"] = options.whatstk_python

    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(
        f"Median of {options.runs}. Tactful leaves out media; whatstk keeps it and parses dates.\n"
    )
    print("| Reader | Messages | File, MB | Kept | Import, s | Read, s | CPU, s | Peak, MB |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        export = Path(folder, "chat.txt")
        for messages in options.messages:
            write_export(export, messages)
            for reader, python in pythons.items():
                result = measure(python, reader, export, options.runs)
                print(
                    f"| {reader} | {messages:,} | {export.stat().st_size / 1e6:.1f} "
                    f"| {result['count']:,.0f} | {result['import']:.2f} | {result['read']:.2f} "
                    f"| {result['cpu']:.2f} | {result['peak'] * PEAK_UNIT / 1e6:.0f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
