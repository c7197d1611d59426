# Sluice scans itself in CI.
exclude:
  - examples/shop/ # flawed on purpose
