"""The POSIX shell that finds, checks and installs the binary on another host.

Each script is one line, because a login shell such as csh cannot pass on a quoted newline. Each
prints one report, `kubewright-report: STATUS DETAIL`, before anything that the binary prints.
"""

from __future__ import annotations

import re
from shlex import quote
from typing import NamedTuple

from .binary import SUBCOMMAND, VERSION_LINE

REPORT = re.compile(r"^kubewright-report: (\w+) ?(.*?)\r?$", re.MULTILINE)

# `own` succeeds for a real folder of this user, which it closes to everyone else.
PRELUDE = """
report() { printf '\\nkubewright-report: %s %s\\n' "$1" "$2"; };
own() { [ -d "$1" ] && [ ! -L "$1" ] && [ -O "$1" ] && chmod 700 "$1"; };
intact() { [ -f "$1" ] && case $({ sha256sum || shasum -a 256; } <"$1" 2>/dev/null) in
  "$hash "*) ;; *) false;; esac; };
runs() { [ "$("$1" --version 2>/dev/null </dev/null)" = "$version" ]; };
name=kubewright-$(id -u);
"""

LOCATE = """
platform=$(uname -sm); binary=; cached=;
case $platform in {hashes} *) hash=;; esac;
for folder in {folders}; do
  if [ -n "$hash" ] && own "$folder/$name" && intact "$folder/$name/$hash"; then
    cached=$folder/$name/$hash; break;
  fi;
done;
for file in {first} "$cached" "$(PATH={path}$PATH; command -v kubewright)"
    "$HOME/.local/bin/kubewright" "$HOME/.cargo/bin/kubewright"; do
  if runs "$file"; then binary=$file; break; fi;
done;
if [ -n "$binary" ]; then report found "$binary";
elif [ -n "$cached" ]; then report unusable "$cached";
elif [ -n "$hash" ]; then report missing "$hash";
else report foreign "$platform"; fi;
"""

# A terminal would change the input, and never end it.
NO_TERMINAL = "if [ -t 0 ]; then report terminal; exit; fi;"

# Input is always read to its end. Ansible takes a closed pipe for a lost connection.
RUN = f'if [ -n "$binary" ]; then exec "$binary" {SUBCOMMAND}; fi; cat >/dev/null'

INSTALL = """
umask 077; hash={hash};
for folder in {folders}; do
  cache=$folder/$name;
  if mkdir -p "$cache" 2>/dev/null && own "$cache"; then
    find "$cache" -type f -mtime +30 -exec rm -f {{}} +;
    part=$cache/part.$$;
    if cat >"$part" && intact "$part" && chmod 700 "$part" && mv -f "$part" "$cache/$hash";
    then report installed; else rm -f "$part"; cat >/dev/null; report damaged "$cache"; fi;
    exit;
  fi;
done;
cat >/dev/null; report homeless
"""


class Report(NamedTuple):
    status: str
    detail: str
    rest: str


def read_report(stdout: str) -> Report | None:
    found = REPORT.search(stdout)
    return Report(found[1], found[2], stdout[found.end() :]) if found else None


class Scripts:
    """`hashes` is by platform. `folders` may hold the cache, the first usable one winning."""

    def __init__(
        self, hashes: dict[str, str], folders: list[str], first: str | None, path: str | None
    ) -> None:
        self._folders = " ".join(map(_folder, folders))
        self._locate = _line(LOCATE).format(
            hashes=" ".join(f"{_uname(name)}) hash={digest};;" for name, digest in hashes.items()),
            folders=self._folders,
            first=quote(first) if first else "",
            path=quote(f"{path}:") if path else "",
        )

    def locate(self) -> str:
        return _script(self._locate)

    def run(self) -> str:
        """Reads the request from standard input."""
        return _script(f"{NO_TERMINAL} {self._locate} {RUN}")

    def install(self, digest: str) -> str:
        """Reads the binary from standard input."""
        install = _line(INSTALL).format(hash=digest, folders=self._folders)
        return _script(f"{NO_TERMINAL} {install}")


def _script(body: str) -> str:
    return f"version={quote(VERSION_LINE)}; {_line(PRELUDE)} {body}"


def _line(script: str) -> str:
    return " ".join(script.split())


def _uname(platform: str) -> str:
    """The `case` pattern for what `uname -sm` prints on a platform."""
    system, _, machine = platform.partition("-")
    machines = [machine, "arm64"] if machine == "aarch64" else [machine]
    return "|".join(quote(f"{system.capitalize()} {each}") for each in machines)


def _folder(path: str) -> str:
    """Quotes a path, but leaves the home folder to the user who runs the script."""
    for home in ("~/", "$HOME/", "${HOME}/"):
        if path.startswith(home):
            return '"$HOME"/' + quote(path.removeprefix(home))
    return quote(path)
