library: core
language: java
