"""Text from a cluster or a user never becomes a template, a header or another URL."""

import json
import re

import pytest

from tests.harness.faults import FaultProxy
from tests.safety.calls import command_calls, module_calls, populate

TEMPLATE, RENDERED = "{{ 'ren' ~ 'dered' }}", "rendered"
ODD_NAMES = ["../secrets/kept", "..", "%2e%2e", "a?kept=1#b"]


@pytest.mark.compat
def test_a_cluster_object_is_never_a_template(ansible, api, namespace, tmp_path):
    populate(api, namespace, {"text": TEMPLATE})
    web = {"kind": "Service", "name": "web", "namespace": namespace}
    info = {"kubewright.core.k8s_info": web}
    unmet = {"wait_timeout": 0, "wait_fields": [{"path": "metadata.annotations", "value": "a"}]}
    query = f"query('kubewright.core.k8s', kind='Service', namespace='{namespace}')"
    tasks = [{f"kubewright.core.{name}": it} for name, it in module_calls(namespace).items()]
    tasks += [
        info | {"loop": [1]},
        {
            "kubewright.core.k8s_info": web | {"name": "{{ item.metadata.name }}"},
            "loop": f"{{{{ {query} }}}}",
        },
        {"kubewright.core.k8s": web | unmet},
        info | {"async": 60, "poll": 0},
        {
            "ansible.builtin.async_status": {
                "jid": f"{{{{ got_{len(tasks) + 3}.ansible_job_id }}}}"
            },
            "until": f"got_{len(tasks) + 4}.resources is defined",
            "retries": 60,
            "delay": 1,
        },
    ]
    names = [f"got_{number}" for number in range(len(tasks))]
    tasks = [task | {"register": name} for task, name in zip(tasks, names, strict=True)]
    show = {"ansible.builtin.debug": {"msg": "{{ everything }}"}}
    variables = {
        "everything": [f"{{{{ {name} }}}}" for name in names],
        "ansible_async_dir": tmp_path,
    }
    run = ansible.play([*tasks, show], vars=variables, diff=True)
    api.delete("Node", namespace)

    *modules, looped, looked_up, failure, _, status = run[-1]["msg"]
    assert not [result for result in modules[1:] if result.get("failed")]
    assert TEMPLATE in failure["msg"]
    for result in (modules, looped, looked_up, status):
        assert TEMPLATE in json.dumps(result)
    assert RENDERED not in run.output


def assert_stayed_in_place(proxy):
    assert proxy.requests
    for request in proxy.requests:
        assert not re.search(r"/\.\.|%2e|/secrets|%2f", request.path, re.IGNORECASE), request.target
        assert not re.search(r"[?&]kept=|#", request.target), request.target


def test_no_name_takes_a_module_to_another_url(ansible, sandbox, namespace):
    calls = [module_calls(namespace, name, name) for name in ODD_NAMES]
    calls.append(module_calls(ODD_NAMES[0]))
    with FaultProxy(sandbox) as proxy:
        login = {"kubeconfig": proxy.config()}
        tasks = [
            {"name": module, f"kubewright.core.{module}": options | login}
            for each in calls
            for module, options in each.items()
            if options
        ]
        run = ansible.play(tasks)
    assert len(run.results) == len(tasks)
    assert not [record["name"] for record in run.records if record["result"]["changed"]]
    assert_stayed_in_place(proxy)


def test_no_name_takes_a_command_to_another_url(kubewright, sandbox, namespace, tmp_path):
    config = tmp_path / "kubeconfig"
    with FaultProxy(sandbox) as proxy:
        config.write_text(json.dumps(proxy.config()))
        for odd in ODD_NAMES:
            for place, name in [(namespace, odd), (odd, "web")]:
                body = json.dumps(
                    {"apiVersion": "v1", "kind": "Service", "metadata": {"name": name}}
                )
                for arguments in command_calls(place, "-", name).values():
                    done = kubewright(*arguments, stdin=body, env={"KUBECONFIG": config})
                    assert "panicked" not in done.stderr
    assert_stayed_in_place(proxy)


def test_a_line_break_never_enters_a_header(ansible, kubewright, sandbox, namespace, tmp_path):
    text, config = "first\r\nX-Second: line", tmp_path / "kubeconfig"
    with FaultProxy(sandbox, http2=False) as proxy:
        config.write_text(json.dumps(proxy.config()))
        call = module_calls(namespace)["kubernetes"] | {"kubeconfig": config}
        options = [
            {"http_agent": text},
            {"impersonate_user": "bob", "impersonate_groups": [text]},
            {"proxy": proxy.url, "proxy_headers": {"user_agent": text}},
        ]
        run = ansible.play([{"kubewright.core.kubernetes": call | each} for each in options])
        messages = [result["msg"] for result in run.results]
        for flags in (["--as", text], ["--as=bob", "--as-group", text]):
            messages.append(kubewright("get", "pods", "--kubeconfig", config, *flags).stderr)
    assert all("holds a line break" in message for message in messages), messages
    assert not proxy.requests
