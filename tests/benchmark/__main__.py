"""`python -m tests.benchmark` measures the real process over the wire, and fails if a target is missed.

Name some of the measures after it, such as `cold postgres`, to take only those.
"""

import asyncio
import sys

from tests.benchmark.checks import against_the_floor, with_ten_times_the_data
from tests.benchmark.cold import a_statement_beside_the_chart, just_after_a_start
from tests.benchmark.every import every_command_and_tap
from tests.benchmark.fleet import as_two_of_ten_processes
from tests.benchmark.neighbours import beside_a_busy_server
from tests.benchmark.postgres import on_postgres
from tests.helpers.postgres import POSTGRES

MEASURES = {
    "floor": against_the_floor,
    "data": with_ten_times_the_data,
    "cold": just_after_a_start,
    "statement": a_statement_beside_the_chart,
    "every": every_command_and_tap,
    "neighbours": beside_a_busy_server,
    "postgres": on_postgres,
    "fleet": as_two_of_ten_processes,
}
NEED_POSTGRES = ("postgres", "fleet")


def main(names):
    for name in names:
        if name not in MEASURES:
            sys.exit(f"There is no measure called {name}. There are: {', '.join(MEASURES)}.")
    missed = []
    for name in names:
        print(f"\n[{name}]")
        if name in NEED_POSTGRES and not POSTGRES:
            print("Skipped, since TEST_POSTGRES_URL is not set.")
        elif not asyncio.run(MEASURES[name]()):
            missed.append(name)
    if missed:
        sys.exit(f"A target was missed in: {', '.join(missed)}.")


if __name__ == "__main__":
    main(sys.argv[1:] or list(MEASURES))
