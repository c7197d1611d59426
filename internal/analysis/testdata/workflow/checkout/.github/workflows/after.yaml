on:
  workflow_run:
    workflows: [test]
jobs:
  deploy:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.workflow_run.head_sha }} # want untrusted-checkout/high
          allow-unsafe-pr-checkout: true
      - uses: ./.github/actions/deploy
