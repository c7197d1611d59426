version: "2"

run:
  build-tags: [shared, actionlint, semgrep, browser, inspector, pwsh, syft, osvscanner, govulncheck]

linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - unconvert
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
