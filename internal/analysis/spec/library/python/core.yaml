library: core
language: python
