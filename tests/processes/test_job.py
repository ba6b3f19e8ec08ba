import os
from threading import Event, Semaphore

import psutil
import pytest

from engine.errors import InputError
from engine.processes.job import Job

PATIENCE = 60


def count(send, last):
    print("what the work prints is no message")
    for number in range(last):
        send(number)


def refuse(send):
    send("first")
    raise InputError("no good", 3)


def crash(send):
    raise ZeroDivisionError


def go_on(send):
    while True:
        send(os.getpid())
        Event().wait(0.02)


def first_message(job):
    while not (messages := job.take()):
        assert not job.wait(0.02)
    return messages[0]


@pytest.fixture(params=["thread", "process"])
def places(request):
    return Semaphore(1) if request.param == "process" else None


def test_messages_arrive_once_and_in_order(places):
    job = Job(count, 3, places=places)
    assert job.wait(PATIENCE)
    assert (job.take(), job.take(), job.error) == ([0, 1, 2], [], None)


def test_our_own_error_arrives_whole(places):
    job = Job(refuse, places=places)
    assert job.wait(PATIENCE)
    assert (job.take(), str(job.error)) == (["first"], "line 3: no good")


def test_a_crash_becomes_a_message(places):
    job = Job(crash, places=places)
    assert job.wait(PATIENCE)
    assert "the server's log" in str(job.error)


def test_cancelling_ends_the_work_without_an_error(places):
    job = Job(go_on, places=places)
    first_message(job)
    job.cancel()
    assert job.wait(PATIENCE)
    assert job.error is None


def test_a_job_that_nobody_holds_gives_way_to_the_next():
    places = Semaphore(1)
    first = Job(go_on, places=places)
    worker = first_message(first)
    second = Job(count, 1, places=places)
    while not second.waiting:
        assert not second.wait(0.02)
    del first
    assert second.wait(PATIENCE)
    assert second.take() == [0]
    assert not psutil.pid_exists(worker)
