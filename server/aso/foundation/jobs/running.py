"""Running jobs: each once at a time, with progress, cancelling, and a second try after a crash."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import IO, Any

from flask import after_this_request, g
from sqlalchemy import select

from aso.foundation.core import clock
from aso.foundation.core.actor import Actor, Profile
from aso.foundation.core.bookkeeping import UNAVAILABLE, bookkeeping, insist_on, locked
from aso.foundation.core.database import db
from aso.foundation.core.forgetting import forget_rows
from aso.foundation.core.ports import Port
from aso.foundation.core.problems import Problem, forbidden
from aso.foundation.core.process_locks import try_holding
from aso.foundation.core.scope import scoped_to
from aso.foundation.core.settings import settings, stored_token
from aso.foundation.jobs.models import Job, JobStatus, Upload
from aso.foundation.jobs.queue import is_queue_empty, wake_worker
from aso.foundation.jobs.stopping import uninterrupted
from aso.foundation.jobs.uploads import store_file
from aso.foundation.web.access import rights, visible_rows
from aso.foundation.web.errors import NOTHING_CHANGED, as_problem

KEPT_FOR = timedelta(days=7)
_ATTEMPTS = 2
# Among a job's arguments: the id of the only data folder whose workers may run it.
_DATA_FOLDER = "dataFolder"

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

    def report(self, progress: float, result: Any = None) -> None:
        """Call it between transactions.

        It raises if the job has been cancelled, or another worker has taken it. Progress that the
        database cannot take now is left out, since that is no reason to lose the work.
        """
        with suppress(*UNAVAILABLE), bookkeeping():
            job = self._job()
            job.progress = round(progress, 3)
            if result is not None:
                job.result = result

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

    def leave_file(self, name: str, file: IO[bytes]) -> dict[str, int]:
        """Put the answer into the job's result, and `jobs/{id}/file` gives the file."""
        return {"fileId": store_file(name, file)}

    def _job(self) -> Job:
        job = _job_of(self)
        if job is None:
            raise Cancelled
        job.seen_at = clock.now()
        return job


Work = Callable[[Run], Any]
_KINDS: dict[str, Work] = {}
# By the job's id.
_running_here: dict[int, Run] = {}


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
        wake_worker(job_id)
        return response

    return job


def start_job_here(actor: Actor, work: Work, arguments: dict[str, Any]) -> Job:
    """For work on files in this data folder, which workers on other machines leave alone."""
    return start_job(actor, work, arguments | {_DATA_FOLDER: _data_folder_id()})


def run_jobs_of_data_folder() -> None:
    """The queue may wake only workers that cannot take them."""
    queued = db.session.execute(select(Job.id, Job.arguments).filter_by(status=JobStatus.QUEUED))
    for job_id, arguments in queued.all():
        if _DATA_FOLDER in arguments and _may_run_here(arguments):
            run_job(job_id)


def run_job(job_id: int) -> None:
    # Others take a running job whose lock is free for one whose worker has died.
    with try_holding(_lock_of(job_id)) as is_mine:
        if not is_mine:
            return
        with uninterrupted():
            claimed = _claim(job_id)
            if claimed is None:
                return
            work, run = claimed
            _running_here[job_id] = run
        try:
            _see_through(work, run)
        finally:
            _running_here.pop(job_id, None)


def recover_jobs() -> None:
    """Try again the jobs whose worker died, and wake a worker for those that the queue lost."""
    for job_id in _ids_of(JobStatus.RUNNING):
        # A restart of PostgreSQL frees the locks of jobs that go on.
        if job_id not in _running_here:
            _recover_if_abandoned(job_id)
    queued_ids = _ids_of(JobStatus.QUEUED)
    if queued_ids and is_queue_empty():
        for job_id in queued_ids:
            wake_worker(job_id)


def hand_back_jobs() -> None:
    """For a worker that is stopping, so that this does not count as one of a job's attempts."""
    for run in list(_running_here.values()):
        with bookkeeping():
            if job := _job_of(run):
                job.status = JobStatus.QUEUED
                job.attempts -= 1


def forget_old_jobs() -> None:
    forget_rows(Job, Job.seen_at < clock.now() - KEPT_FOR, at_once=50)
    forget_rows(Upload, Upload.created_at < clock.now() - KEPT_FOR, at_once=2)


def may_start(actor: Actor, action: str | None) -> bool:
    if action is None:
        # It was queued before jobs named their action, when every admin had full access.
        return actor.profile == Profile.FULL
    resource, name = action.split(".")
    return name in rights()[resource].of(actor.profile).actions


def _claim(job_id: int) -> tuple[Work, Run] | None:
    """None if another worker has it, or if its author may no longer do it."""
    with bookkeeping():
        job = locked(Job, job_id)
        if job is None or job.status != JobStatus.QUEUED or not _may_run_here(job.arguments):
            return None
        author = actor_of_user(job.author_id)
        if author is None or not may_start(author, job.action):
            _fail(job, forbidden("Its author may no longer do this."))
            return None
        # A large change that the job starts is shown under this name.
        g.action = job.action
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


def _may_run_here(arguments: dict[str, Any]) -> bool:
    return _DATA_FOLDER not in arguments or arguments[_DATA_FOLDER] == _data_folder_id()


def _data_folder_id() -> str:
    return stored_token(settings().data_dir, "id")


def _see_through(work: Work, run: Run) -> None:
    g.actor = run.actor
    try:
        with scoped_to(run.actor, visible_rows(run.actor.profile)):
            result = work(run)
    except Cancelled:
        db.session.rollback()
    except Exception as error:
        db.session.rollback()
        problem = as_problem(error)
        insist_on(lambda: _end_in_failure(run, problem))
    else:
        db.session.rollback()
        insist_on(lambda: _end_in_success(run, result))


def _job_of(run: Run) -> Job | None:
    """Locked. None if the job has been cancelled, or is another attempt's by now."""
    job = locked(Job, run.job_id)
    if job and job.status == JobStatus.RUNNING and job.attempts == run.attempt:
        return job
    return None


def _end_in_success(run: Run, result: Any) -> None:
    if job := _job_of(run):
        job.status = JobStatus.DONE
        job.progress = 1
        job.result = result


def _end_in_failure(run: Run, problem: Problem) -> None:
    job = _job_of(run)
    if job is None:
        return
    # A database that was away for a moment is no reason to give up.
    if problem.status == 503 and run.attempt < _ATTEMPTS:
        job.status = JobStatus.QUEUED
    else:
        _fail(job, problem)


def _recover_if_abandoned(job_id: int) -> None:
    with try_holding(_lock_of(job_id)) as is_abandoned:
        if not is_abandoned:
            return
        with bookkeeping():
            job = locked(Job, job_id)
            if job is None or job.status != JobStatus.RUNNING:
                return
            if job.attempts < _ATTEMPTS:
                job.status = JobStatus.QUEUED
            else:
                _fail(job, Problem(500, "INTERRUPTED", "The server stopped twice during this job."))


def _fail(job: Job, problem: Problem) -> None:
    # Unlike a request, a job may have stored a part of its work, which its result then names.
    message = problem.message.removesuffix(NOTHING_CHANGED)
    job.status = JobStatus.FAILED
    job.error = {"status": problem.status, "code": problem.code, "message": message}


def _ids_of(status: JobStatus) -> list[int]:
    return list(db.session.scalars(select(Job.id).filter_by(status=status).order_by(Job.id)))


def _lock_of(job_id: int) -> str:
    return f"job-{job_id}"
