"""What can go wrong before the binary has answered."""


class TaskError(Exception):
    """Fails the task with a message that is safe to show."""


class UnsupportedHostError(TaskError):
    """The host has no binary that it can run. Nothing has been done there."""
