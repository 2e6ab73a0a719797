"""Jobs for testing the workers, and a stand-in for the window's event loop."""

import os
import queue
import threading
import time

from pcru_studio.engine.errors import InputError


class Loop:
    def __init__(self):
        self._calls = queue.SimpleQueue()
        self.post = self._calls.put

    def until(self, condition):
        while not condition():
            self._calls.get(timeout=60)()


def identify(value):
    return value, os.getpid()


def count_for_ever(progress):
    for step in range(10**6):
        progress(step, 10**6)
        time.sleep(0.01)


def hang(progress):
    time.sleep(0.06)
    progress(1, 2)
    time.sleep(1000)


def refuse():
    raise InputError("That is not a vector.")


def divide():
    return 1 / 0


def die():
    os._exit(9)


class Unreadable:
    """It pickles, but cannot be unpickled."""

    def __reduce__(self):
        return int, ("no number",)


def give_lock(progress):
    return threading.Lock()


def give_unreadable(progress):
    return Unreadable()


def raise_lock(progress):
    raise ValueError(threading.Lock())


def report_lock(progress):
    while True:
        progress(threading.Lock(), 1)
