---
# Five components of twelve tasks each.
- {import_tasks: component.yml, vars: {app: web}}
- {import_tasks: component.yml, vars: {app: api}}
- {import_tasks: component.yml, vars: {app: cart}}
- {import_tasks: component.yml, vars: {app: search}}
- {import_tasks: component.yml, vars: {app: admin}}
