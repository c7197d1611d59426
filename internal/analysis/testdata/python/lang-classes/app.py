import os
from dataclasses import dataclass
from flask import request


@dataclass
class Job:
    name: str
    queue: str = "default"


class Runner:
    def __init__(self, target):
        self._target = target

    @property
    def target(self):
        return self._target

    def run(self):
        raise NotImplementedError


class Shell(Runner):
    def __init__(self, target):
        super().__init__(target)

    @classmethod
    def of(cls, job):
        return cls(job.name)

    def run(self):
        os.system(self.target)  # want command-injection


def start():
    job = Job(request.args["name"])
    os.system(job.queue)
    Shell.of(job).run()
