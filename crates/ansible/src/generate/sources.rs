//! The handwritten files of the collection. `tests/generated.rs` checks that none is missing.

macro_rules! embed {
    ($($path:literal),* $(,)?) => {
        &[$((
            $path,
            include_str!(concat!("../../../../python/ansible_collections/kubewright/core/", $path)),
        )),*]
    };
}

pub(super) const FILES: &[(&str, &str)] = embed![
    "README.md",
    "plugins/filter/k8s_config_resource_name.py",
    "plugins/lookup/k8s.py",
    "plugins/modules/async_launcher.py",
    "plugins/plugin_utils/action.py",
    "plugins/plugin_utils/arguments.py",
    "plugins/plugin_utils/binary.py",
    "plugins/plugin_utils/controller_files.py",
    "plugins/plugin_utils/failure.py",
    "plugins/plugin_utils/host.py",
    "plugins/plugin_utils/host_scripts.py",
    "plugins/plugin_utils/processes.py",
    "plugins/plugin_utils/query.py",
    "plugins/plugin_utils/takeover.py",
    "plugins/plugin_utils/templates.py",
    "plugins/plugin_utils/warm_up.py",
];
