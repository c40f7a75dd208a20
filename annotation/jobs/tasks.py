from celery import shared_task

from annotation.jobs.dispatch import TASK
from annotation.jobs.running import run_job

task = shared_task(name=TASK)(run_job)
