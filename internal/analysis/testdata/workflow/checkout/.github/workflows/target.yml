on: pull_request_target
jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v3
        with:
          ref: ${{ github.event.pull_request.head.sha }} # want untrusted-checkout/high
      - run: npm ci
  by-command:
    runs-on: ubuntu-latest
    env:
      NUMBER: ${{ github.event.number }}
    steps:
      - run: |
          gh pr checkout "$NUMBER" # want untrusted-checkout/high
          make test
  only-read:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v3
        with:
          ref: refs/pull/${{ github.event.number }}/merge # want untrusted-checkout/low
          path: incoming
      - run: ./scripts/label.sh
  approved:
    if: contains(github.event.pull_request.labels.*.name, 'safe')
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v3
        with:
          ref: ${{ github.event.pull_request.head.sha }} # want untrusted-checkout/low
      - run: npm ci
  refused:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.head.sha }} # want untrusted-checkout/low
      - run: npm ci
  base:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v3
      - run: npm ci
