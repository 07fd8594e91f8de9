# The properties of `spec`, for each custom kind in the sets.
Monitor:
  selector: {type: object, additionalProperties: {type: string}}
  endpoints:
    type: array
    items:
      type: object
      properties: {port: {type: string}, path: {type: string}, interval: {type: string}}
Queue:
  name: {type: string, maxLength: 255, description: The name of the queue on the broker.}
  brokerRef:
    type: object
    description: The broker that holds the queue.
    required: [name]
    properties: {name: {type: string}, namespace: {type: string}}
    x-kubernetes-map-type: atomic
  vhost: {type: string, default: /}
  type: {type: string, enum: [classic, quorum, stream], default: classic}
  durable: {type: boolean, default: true}
  deletionPolicy: {type: string, enum: [Delete, Retain], default: Retain}
  arguments:
    type: object
    description: Passed to the broker unchanged.
    x-kubernetes-preserve-unknown-fields: true
  bindings:
    type: array
    items:
      type: object
      required: [exchange]
      properties: {exchange: {type: string}, routingKey: {type: string}}
QueueScaler:
  targetRef:
    type: object
    description: The workload to scale.
    required: [name]
    properties:
      apiVersion: {type: string, default: apps/v1}
      kind: {type: string, default: Deployment}
      name: {type: string}
  minReplicas: {type: integer, format: int32, minimum: 0, default: 1}
  maxReplicas: {type: integer, format: int32, minimum: 1}
  pollingInterval: {type: string, pattern: "^([0-9]+(s|m|h))+$", default: 30s}
  cooldown: {type: string, pattern: "^([0-9]+(s|m|h))+$"}
  triggers:
    type: array
    minItems: 1
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [name]
    items:
      type: object
      required: [name, queue, target]
      properties:
        name: {type: string}
        queue: {type: string}
        metric: {type: string, enum: [ReadyMessages, PublishRate], default: ReadyMessages}
        target: {type: integer, format: int64, description: The value to hold for each replica.}
        connectionSecretRef:
          type: object
          required: [name, key]
          properties: {name: {type: string}, key: {type: string}}
