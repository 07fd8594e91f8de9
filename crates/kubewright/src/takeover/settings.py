"""Prints where Ansible looks for collections and plugins. Runs in Ansible's own Python.

It follows Ansible's rules instead of importing them, which would take twenty times as long.
"""

import sys

# `python -c` puts the working directory first. Ansible does not.
sys.path = [entry for entry in sys.path if entry]

import configparser  # noqa: E402
import json  # noqa: E402
import os  # noqa: E402
import stat  # noqa: E402


def absolute(path: str, base: str) -> str:
    expanded = os.path.expanduser(os.path.expandvars(path.replace("{{CWD}}", os.getcwd())))
    return os.path.normpath(os.path.join(base, expanded))


def config_file() -> str:
    candidates = []
    if "ANSIBLE_CONFIG" in os.environ:
        named = absolute(os.environ["ANSIBLE_CONFIG"], os.getcwd())
        candidates.append(os.path.join(named, "ansible.cfg") if os.path.isdir(named) else named)
    if not os.stat(".").st_mode & stat.S_IWOTH:
        candidates.append(os.path.abspath("ansible.cfg"))
    candidates += [os.path.expanduser("~/.ansible.cfg"), "/etc/ansible/ansible.cfg"]
    return next((file for file in candidates if os.access(file, os.R_OK)), "")


FILE = config_file()
CONFIG = configparser.ConfigParser(inline_comment_prefixes=(";",))


def setting(*keys: str, default: str) -> tuple[str, str]:
    """The value, and the folder that paths in it are relative to."""
    for key in keys:
        if (value := os.environ.get(f"ANSIBLE_{key.upper()}")) is not None:
            return value, os.getcwd()
    for key in keys:
        if (value := CONFIG.get("defaults", key, raw=True, fallback=None)) is not None:
            return value.strip("\"'"), os.path.dirname(FILE)
    return default, os.getcwd()


def paths(*keys: str, home: str, folder: str) -> list[str]:
    value, base = setting(*keys, default=f"{home}/{folder}:/usr/share/ansible/{folder}")
    return [absolute(path, base) for path in value.split(":") if path]


def main() -> None:
    try:
        CONFIG.read(FILE, encoding="utf-8")
    except (configparser.Error, UnicodeError) as error:
        sys.exit(f"{FILE} is not a valid INI file ({type(error).__name__})")
    home = absolute(*setting("home", default="~/.ansible"))
    scan = setting("collections_scan_sys_path", default="true")[0].lower()
    found = {
        "home": home,
        "collections": paths(
            "collections_path", "collections_paths", home=home, folder="collections"
        ),
        "python_path": sys.path if scan in {"true", "t", "yes", "y", "on", "1"} else [],
        "action_plugins": paths("action_plugins", home=home, folder="plugins/action"),
        "become_plugins": paths("become_plugins", home=home, folder="plugins/become"),
    }
    json.dump(found, sys.stdout)


main()
