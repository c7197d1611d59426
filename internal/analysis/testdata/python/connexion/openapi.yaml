openapi: 3.0.3
security: [{key: []}]
paths:
  /plants:
    get:
      x-openapi-router-controller: api.plants
      operationId: search
      security: []
  /plants/{name}:
    parameters:
      - {name: name, in: path, schema: {type: string}}
    post:
      operationId: api.plants.water
      parameters:
        - {name: litres, in: query, schema: {type: integer}}
