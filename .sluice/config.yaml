# Sluice scans itself in CI, more strictly than it does by default.
fail_on: medium
exclude:
  - examples/shop/ # flawed on purpose
