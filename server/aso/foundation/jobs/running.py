"""Running jobs: each once at a time, with progress, cancelling, and a second try after a crash."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from flask import Flask, after_this_request, current_app, g
from sqlalchemy import delete, select, update
from sqlalchemy.exc import OperationalError

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor, Profile
from aso.foundation.core.database import db, transaction
from aso.foundation.core.ports import Port
from aso.foundation.core.problems import Problem, forbidden
from aso.foundation.core.scope import scoped_to
from aso.foundation.jobs.models import Job, JobStatus, Upload
from aso.foundation.web.access import rights, visible_rows
from aso.foundation.web.errors import NOTHING_CHANGED, as_problem

BEAT_SECONDS = 10
SILENT_AT_MOST = timedelta(minutes=2)
KEPT_FOR = timedelta(days=7)
_ATTEMPTS = 2

# A user with the rights that they have now, or None if they can no longer log in.
actor_of_user = Port[[int], Actor | None]()


class Cancelled(Exception):
    pass


@dataclass
class Run:
    """What a job's function is given. The function must be safe to run again from its start."""

    job_id: int
    actor: Actor
    arguments: dict[str, Any]
    # What an earlier attempt left with `record` or `commit_to`.
    earlier_result: Any
    attempt: int

    def report(self, progress: float) -> None:
        """Call it between transactions.

        It raises if the job has been cancelled, or another server has taken it.
        """
        with transaction():
            self._job().progress = round(progress, 3)

    def record(self, result: Any) -> None:
        """Call it inside a transaction that stores a part of the work.

        A job that ends early keeps this result.
        """
        self._job().result = result

    def commit_to(self, result: Any) -> None:
        """Call it inside the transaction that stores the work.

        From then on the job runs to its end.
        """
        job = self._job()
        job.can_cancel = False
        job.result = result

    def leave_file(self, name: str, content: bytes) -> dict[str, int]:
        """Put the answer into the job's result, and `jobs/{id}/file` gives the file."""
        with transaction():
            file = Upload(name=name, content=content)
            db.session.add(file)
            db.session.flush()
            return {"fileId": file.id}

    def _job(self) -> Job:
        job = db.session.get_one(Job, self.job_id)
        if job.status != JobStatus.RUNNING or job.attempts != self.attempt:
            raise Cancelled
        job.seen_at = clock.now()
        return job


Work = Callable[[Run], Any]
_KINDS: dict[str, Work] = {}
_running_here: set[int] = set()


def job_kind(work: Work) -> Work:
    _KINDS[work.__name__] = work
    return work


def start_job(actor: Actor, work: Work, arguments: dict[str, Any]) -> Job:
    job = Job(kind=work.__name__, arguments=arguments, author_id=actor.id, action=g.action)
    db.session.add(job)
    db.session.flush()
    job_id = job.id

    @after_this_request
    def once_committed(response: Any) -> Any:
        _wake_worker(job_id)
        return response

    return job


def run_job(job_id: int) -> None:
    claimed = _claim(job_id)
    if claimed is None:
        return
    work, run = claimed
    g.actor = run.actor
    app = current_app._get_current_object()  # type: ignore[attr-defined]
    try:
        with _beating(app, job_id), scoped_to(run.actor, visible_rows(run.actor.profile)):
            result = work(run)
    except Cancelled:
        return
    except Exception as error:
        _end_in_failure(run, as_problem(error))
    else:
        _end_in_success(run, result)


def recover_jobs() -> None:
    """Wake a worker for jobs that the queue lost, and try again those whose server died."""
    is_open = Job.status.in_([JobStatus.QUEUED, JobStatus.RUNNING])
    if not db.session.scalar(select(Job.id).where(is_open).limit(1)):
        return
    with transaction():
        is_silent = Job.seen_at < clock.now() - SILENT_AT_MOST
        for job in db.session.scalars(
            select(Job).where(Job.status == JobStatus.RUNNING, is_silent)
        ):
            if job.attempts < _ATTEMPTS:
                job.status = JobStatus.QUEUED
            else:
                _fail(job, Problem(500, "INTERRUPTED", "The server stopped twice during this job."))
    for job_id in db.session.scalars(select(Job.id).where(Job.status == JobStatus.QUEUED)).all():
        _wake_worker(job_id)


def hand_back_jobs() -> None:
    """For a server that is stopping, so that the next one need not wait to see that it has died."""
    if _running_here:
        with transaction():
            interrupted = Job.id.in_(_running_here.copy()), Job.status == JobStatus.RUNNING
            db.session.execute(
                update(Job)
                .where(*interrupted)
                .values(status=JobStatus.QUEUED, attempts=Job.attempts - 1)
            )


def forget_old_jobs() -> None:
    db.session.execute(delete(Job).where(Job.seen_at < clock.now() - KEPT_FOR))
    db.session.execute(delete(Upload).where(Upload.created_at < clock.now() - KEPT_FOR))


def may_start(actor: Actor, action: str | None) -> bool:
    if action is None:
        # It was queued before jobs named their action, when every admin had full access.
        return actor.profile == Profile.FULL
    resource, name = action.split(".")
    return name in rights()[resource].of(actor.profile).actions


def _claim(job_id: int) -> tuple[Work, Run] | None:
    """None if another worker has it, or if its author may no longer do it."""
    with transaction():
        job = db.session.get(Job, job_id)
        if job is None or job.status != JobStatus.QUEUED:
            return None
        author = actor_of_user(job.author_id)
        if author is None or not may_start(author, job.action):
            _fail(job, forbidden("Its author may no longer do this."))
            return None
        job.status = JobStatus.RUNNING
        job.attempts += 1
        job.seen_at = clock.now()
        run = Run(
            job_id=job.id,
            actor=author,
            arguments=job.arguments,
            earlier_result=job.result,
            attempt=job.attempts,
        )
        return _KINDS[job.kind], run


def _end_in_success(run: Run, result: Any) -> None:
    db.session.rollback()
    with transaction():
        job = db.session.get_one(Job, run.job_id)
        if job.status == JobStatus.RUNNING:
            job.status = JobStatus.DONE
            job.progress = 1
            job.result = result


def _end_in_failure(run: Run, problem: Problem) -> None:
    db.session.rollback()
    with transaction():
        job = db.session.get_one(Job, run.job_id)
        if job.status != JobStatus.RUNNING:
            return
        # A database that was away for a moment is no reason to give up.
        if problem.status == 503 and run.attempt < _ATTEMPTS:
            job.status = JobStatus.QUEUED
        else:
            _fail(job, problem)


def _fail(job: Job, problem: Problem) -> None:
    # Unlike a request, a job may have stored a part of its work, which its result then names.
    message = problem.message.removesuffix(NOTHING_CHANGED)
    job.status = JobStatus.FAILED
    job.error = {"status": problem.status, "code": problem.code, "message": message}


def _wake_worker(job_id: int) -> None:
    if enqueue := current_app.extensions.get("aso_enqueue"):
        enqueue(job_id)


@contextmanager
def _beating(app: Flask, job_id: int) -> Iterator[None]:
    stopped = threading.Event()

    def beat() -> None:
        while not stopped.wait(BEAT_SECONDS):
            with app.app_context(), suppress(OperationalError), transaction():
                db.session.get_one(Job, job_id).seen_at = clock.now()

    threading.Thread(target=beat, daemon=True).start()
    _running_here.add(job_id)
    try:
        yield
    finally:
        _running_here.discard(job_id)
        stopped.set()
