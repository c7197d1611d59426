library: core
language: go
