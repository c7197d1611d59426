library: core
language: javascript
