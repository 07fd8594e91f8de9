"""The same tasks through the original modules and through `kubewright takeover`.

A file in `cases/` is a list of cases, and each case runs in a namespace of its own, `$ns`:

    case:   its title
    quick:  true if it runs without the marker `full`
    given:  objects to create or patch first, inline or by their name in `objects.yml`
    files:  texts by their path, relative to the playbook's folder `$dir`, also served at `$url`
    tasks:  each has one module with its arguments, and optionally
      phrase:   text that both sides must have in a message or a warning
      differs:  for each key of `corrections.yml` that applies, the facts that may differ

Each task runs with `--check --diff`, and then for real. A fact is named like
`check task.result.spec.type` or `real stored.Service/shop.spec.type`, and `differs` gives parts of
such names. A part that matches no difference fails the case too.
"""
