name: Sluice

on:
  pull_request:
    # With "labeled", a maintainer's label can accept changes to Sluice's policy.
    types: [opened, synchronize, reopened, labeled]
  push:
    branches: [BRANCHES]

permissions: {}

concurrency:
  group: sluice-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  sluice:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
      # security-events: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false

      # Name the repository that holds your copy of Sluice, and pin it to a commit.
      - uses: sluice/sluice@main
        with:
          comment: true

          # The deps stage sends OSV the names and versions of your public packages.
          stage: code,deps
          # If your packages come through a registry of your own, or no name may be sent:
          # db-update: true

          # Where code scanning is on, with the security-events permission above:
          # upload-sarif: true
          # dismiss-alerts: true

          # To have a model hunt and judge. It is sent your code.
          # provider: anthropic
          # model: the-model-id
          # api-key: ${{ secrets.SLUICE_API_KEY }}
          # budget-usd: 3
