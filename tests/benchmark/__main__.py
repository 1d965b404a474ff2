"""`python -m tests.benchmark` measures the real process over the wire, and fails if a target is missed."""

import asyncio
import sys

from tests.benchmark.checks import against_the_floor, with_ten_times_the_data
from tests.benchmark.cold import just_after_a_start
from tests.benchmark.neighbours import beside_a_busy_server

MEASURES = against_the_floor, with_ten_times_the_data, just_after_a_start, beside_a_busy_server

met = [asyncio.run(measure()) for measure in MEASURES]
sys.exit(not all(met))
