# Connexion serves the operations of an OpenAPI file, and passes their parameters by name.
library: connexion
language: python
entries:
  - {call: openapi-operation, handlers: arg0, rest: text, validated: true, segments: '\{(\w+)\}'}
