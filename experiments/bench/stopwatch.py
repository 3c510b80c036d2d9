"""Times a peer's work inside its own process."""

import signal
import time
from collections.abc import Callable
from typing import Any


def timed(work: Callable[[], object], cpu_cap: float) -> dict[str, Any]:
    signal.setitimer(signal.ITIMER_PROF, cpu_cap)  # its signal ends the process, even inside C
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    times = {"seconds": time.perf_counter() - wall, "cpu": time.process_time() - cpu}
    signal.setitimer(signal.ITIMER_PROF, 0)
    return times
