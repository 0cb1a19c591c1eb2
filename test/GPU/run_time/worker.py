"""Runs calls in another process, since a kernel that faults or hangs ruins its CUDA context."""

import multiprocessing
import traceback
from typing import NamedTuple


class Failure(NamedTuple):
    reason: str


def serve(connection):
    while True:
        function, arguments = connection.recv()
        try:
            connection.send(function(*arguments))
        except Exception as error:
            traceback.print_exc()
            connection.send(Failure(f"{type(error).__name__}: {error}"))


class Worker:
    """The process is kept until a call fails, since starting PyTorch and CUDA takes seconds."""

    def __init__(self):
        self._process = self._connection = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stop()

    def attempt(self, function, *arguments, seconds):
        """What `function` returns, or a `Failure` if it raises, crashes or takes too long."""
        if not self._process:
            self._start()
        try:
            self._connection.send((function, arguments))
            answered = self._connection.poll(seconds)
            outcome = self._connection.recv() if answered else Failure(f"no answer in {seconds} s")
        except (EOFError, ConnectionError):
            self._process.join()
            outcome = Failure(f"the process ended with status {self._process.exitcode}")
        if isinstance(outcome, Failure):
            self._stop()
        return outcome

    def _start(self):
        # CUDA does not survive a fork.
        context = multiprocessing.get_context("spawn")
        self._connection, far_end = context.Pipe()
        self._process = context.Process(target=serve, args=[far_end], daemon=True)
        self._process.start()
        far_end.close()

    def _stop(self):
        if self._process:
            self._process.kill()
            self._process.join()
            self._connection.close()
            self._process = self._connection = None
