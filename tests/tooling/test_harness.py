"""Other tests trust the harness to report what Ansible did."""

import pytest

pytestmark = pytest.mark.compat


@pytest.fixture(scope="module")
def run(ansible):
    return ansible.play(
        """
        - name: fails
          fail: {msg: on purpose}
        - name: changes
          copy: {src: note, dest: "{{ playbook_dir }}/copy"}
        - name: skips
          debug:
          when: false
        - name: loops
          debug: {msg: "{{ item }}"}
          loop: "{{ numbers }}"
        - name: warns
          find: {paths: "{{ playbook_dir }}/nowhere"}
        - name: imports
          command: "{{ ansible_playbook_python }} -c 'import kubernetes'"
          check_mode: false
        """,
        vars={"numbers": [1, 2]},
        files={"files/note": "hello\n"},
        check=True,
        diff=True,
    )


def test_each_outcome_is_recorded(run):
    assert (run["fails"]["failed"], run["fails"]["msg"]) == (True, "on purpose")
    assert (run["changes"]["failed"], run["changes"]["changed"]) == (False, True)
    assert run["skips"]["skipped"]
    assert [int(item["msg"]) for item in run["loops"]["results"]] == [1, 2]
    assert "nowhere" in run["warns"]["warnings"][0]
    with pytest.raises(AssertionError, match="on purpose"):
        run.assert_no_failure()


def test_check_and_diff_mode_reach_ansible(run):
    assert "+hello" in run.stdout
    assert not (run.directory / "copy").exists()


def test_our_modules_are_tested_without_the_kubernetes_library(run):
    assert "No module named 'kubernetes'" in run["imports"]["stderr"]
