"""Real processes for the durability tests. Forks of one that has its imports done start in no time."""

import itertools
import json
import os
import random
import resource
import signal
import sys
import time

from oracle import Campaign, Refusal


def fork(work, *arguments):
    if (pid := os.fork()) == 0:
        try:
            work(*arguments)
            os._exit(0)
        except BaseException as error:
            print(repr(error), file=sys.stderr)
            os._exit(1)
    return pid


def acknowledge(pipe, result, name):
    os.write(pipe, f"{json.dumps([result.turn, name])}\n".encode())


def write(path, name, turns, ready=None):
    with Campaign.open(path) as campaign:
        if ready:
            # The killer's clock starts with the first write of a transaction.
            campaign.journal.conn.set_trace_callback(lambda sql: "INTO turns" in sql and os.write(ready, b"."))
        for number in turns:
            acknowledge(1, campaign.do(f"note {name}x{number}"), f"{name}x{number}")


def kills(path):
    chance = random.Random(1)
    for life in range(100):
        heard, ready = os.pipe()
        pid = fork(write, path, f"life{life}", itertools.count(), ready)
        os.close(ready)
        for _ in range(chance.randint(1, 3)):
            os.read(heard, 1)
        time.sleep(chance.random() ** 2 / 1000)
        os.kill(pid, signal.SIGKILL)
        assert os.waitpid(pid, 0)[1] == signal.SIGKILL
        os.close(heard)


def writers(path):
    pids = [fork(write, path, f"writer{writer}", range(25)) for writer in range(8)]
    assert [os.waitpid(pid, 0)[1] for pid in pids] == [0] * 8


def full_disk(path):
    """A limit on the size of files stands for the disk: writes fail alike, and it needs no privilege."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with Campaign.open(path) as campaign:
        resource.setrlimit(resource.RLIMIT_FSIZE, (os.path.getsize(path) + 20_000, before[1]))
        try:
            for number in range(1000):
                acknowledge(1, campaign.do(f"note fullx{number}"), f"fullx{number}")
        except Refusal as refusal:
            print(refusal.code, file=sys.stderr)
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        acknowledge(1, campaign.do("note freed"), "freed")


if __name__ == "__main__":
    with Campaign.open(sys.argv[2]) as warm:
        warm.do("note warm")
        warm.undo()
    globals()[sys.argv[1]](sys.argv[2])
