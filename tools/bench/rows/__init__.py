"""Every row, in the order of the table."""

from tools.bench.rows import command_line, documents, large, plays, tasks, waits

GROUPS = {
    "task": "One task",
    "play": "Loops, SSH and takeover",
    "documents": "Many objects in one task",
    "cli": "The command line, beside kubectl",
    "wait": "From an object becoming ready to the end of the wait",
    "large": "Ten times the size",
}
ROWS = [*tasks.ROWS, *plays.ROWS, *documents.ROWS, *command_line.ROWS, *waits.ROWS, *large.ROWS]
