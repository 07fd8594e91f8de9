# The properties of `spec`, for each custom kind in the sets.
Monitor:
  selector: {type: object, additionalProperties: {type: string}}
  endpoints:
    type: array
    items:
      type: object
      properties: {port: {type: string}, path: {type: string}, interval: {type: string}}
Backup:
  schedule: {type: string}
  keep: {type: integer, default: 7}
  targets:
    type: array
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [name]
    items:
      type: object
      required: [name]
      properties:
        name: {type: string}
        compress: {type: boolean, default: true}
        size: {x-kubernetes-int-or-string: true}
