"""What a pool of idle connections costs a worker, and how long it delays a stop."""

import time
from contextlib import ExitStack

from benchmarks.measuring import cpu_seconds, print_table, resident_megabytes
from tests.running import Service, allow_many_files, message, receive

CONNECTIONS = 10_000
MOST_MEGABYTES, LONGEST_STOP = 50, 5


def run() -> bool:
    allow_many_files()
    asked = message("/encode", {"text": "a"})
    with Service() as service, ExitStack() as stack:
        [pid] = service.workers
        before, pool = resident_megabytes(pid), []
        for _ in range(CONNECTIONS):
            pool.append(stack.enter_context(service.connect()))
            pool[-1].sendall(asked)
            receive(pool[-1])
        megabytes, spent = resident_megabytes(pid) - before, cpu_seconds(pid)
        time.sleep(6)
        share = (cpu_seconds(pid) - spent) / 6
        for connection in pool:
            connection.sendall(asked)
        served = sum(receive(connection).status == 200 for connection in pool)
        began = time.monotonic()
        service.stop()
        stop = time.monotonic() - began
    print_table(
        ("Idle connections", "Added MB", "CPU while idle", "Served after 6 s", "Seconds to stop"),
        [(f"{CONNECTIONS:,}", f"{megabytes:.0f}", f"{share:.2%}", f"{served:,}", f"{stop:.1f}")],
    )
    return served == CONNECTIONS and megabytes <= MOST_MEGABYTES and stop <= LONGEST_STOP
