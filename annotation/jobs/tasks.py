from celery import shared_task

from annotation.jobs.running import run_job
from annotation.jobs.services import TASK

task = shared_task(name=TASK)(run_job)
