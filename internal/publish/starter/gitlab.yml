sluice:
  stage: test
  image: golang:1.26
  variables:
    # Name the repository that holds your copy of Sluice, and pin it to a commit.
    SLUICE_SOURCE: https://github.com/sluice/sluice.git
    SLUICE_REF: main
    GIT_DEPTH: "0"
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    # Sluice and its files stay outside the checkout, where a change cannot reach them.
    - work=$(mktemp -d)
    - git init --quiet "$work/source"
    - git -C "$work/source" fetch --quiet --depth=1 -- "$SLUICE_SOURCE" "$SLUICE_REF"
    - git -C "$work/source" checkout --quiet FETCH_HEAD
    - go build -C "$work/source" -o "$work/sluice" ./cmd/sluice
    # The deps stage sends OSV the names and versions of your public packages.
    # If they come through a registry of your own, or no name may be sent:
    # - '"$work/sluice" db update'
    # A merge request is held to the policy of its base. The default branch has its own.
    - |
      base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}}
      if [ -z "$base" ]; then
        set -- --yes
      elif [ "${SLUICE_ACCEPT_POLICY:-}" = "$CI_COMMIT_SHA" ]; then
        set -- --diff "$base" --accept-policy-changes
      else
        set -- --diff "$base"
      fi
      "$work/sluice" scan --ci --stage code,deps "$@" -o sluice-reports --format gitlab,markdown
  artifacts:
    when: always
    paths: [sluice-reports/]
    reports:
      sast: sluice-reports/gl-sast-report.json
