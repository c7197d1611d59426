name: Sluice
description: Find the security bugs that an attacker can really reach, and fail only the changes that add one.
branding:
  icon: filter
  color: yellow

inputs:
  # What to check
  paths:
    description: Folders or files to scan, one a line. By default, the whole repository.
  triage:
    description: SARIF files of another scanner to judge in place of a scan, one a line.
  merge:
    description: A folder that holds each shard's output folder. They are joined in place of a scan.
  shard:
    description: The part of the work that this job does, as I/N. Its findings then fail the job that merges, and not this one.
  with:
    description: Another scanner to run beside a scan, semgrep or opengrep. It must be installed.
  include:
    description: Patterns of files to bring back, one a line.
  exclude:
    description: Patterns of files to leave out, one a line.
  stage:
    description: The stages to run, with commas.
  db-update:
    description: Download OSV's advisories first. Packages from a private registry are then checked too, and no name is sent.
    default: "false"
  artifact:
    description: A build to check too, as a binary, archive, folder, SBOM or image.

  # The gate
  fail-on:
    description: The least severity that blocks. By default the config's, or high.
  min-confidence:
    description: The least confidence shown. By default the config's, or medium.
  diff:
    description: What to compare with. auto is the base of a pull request or merge queue, none is nothing, and anything else is a git revision.
    default: auto
  base-sarif:
    description: The other scanner's SARIF file for the base.
  baseline:
    description: A baseline file in place of .sluice/baseline.json.
  policy:
    description: A policy file in place of .sluice/config.yaml. Keep it where a pull request cannot edit it.
  no-config:
    description: Disregard the repository's config, specs, ignore file and ignore comments.
    default: "false"
  allow-incomplete:
    description: Pass although code went unchecked.
    default: "false"
  policy-label:
    description: The label with which a maintainer accepts a pull request's policy changes.
    default: sluice-accept-policy
  record:
    description: Write verdicts to the ledger. Pull requests never do.
    default: "false"

  # The model
  provider:
    description: The model's wire protocol, anthropic or openai. With no model named, none is used.
  model:
    description: The model's id.
  base-url:
    description: The model's endpoint.
  profile:
    description: A profile of the file that SLUICE_CONFIG names.
  api-key:
    description: The model's credential. Pass a secret.
  depth:
    description: How far the model hunts, quick, standard or deep.
  focus:
    description: The method of a scan's hunt.
  context:
    description: What the model should know about the project.
  effort:
    description: How much the model reads for each finding, small, medium or large.
  max-findings:
    description: The most findings that the model judges.
  budget-usd:
    description: The most that the run may cost.
  minutes:
    description: The longest that the model may work.
  max-tokens:
    description: The most tokens that the run may use.
  no-hunt:
    description: In a scan, use the model only to judge.
    default: "false"

  # Reports
  output:
    description: The folder for the reports. By default, a new one outside the workspace.
  triaged-sarif:
    description: A file for the other scanner's SARIF, with a verdict on each result.
  language:
    description: The language of reports, en or ja.
  notify-webhook:
    description: A webhook to tell of the outcome. Pass a secret.
  notify-format:
    description: The webhook's format, generic, slack or discord.

  # Publishing
  upload-sarif:
    description: Upload the findings to code scanning. Needs write access to security-events.
    default: "false"
  dismiss-alerts:
    description: On the default branch, dismiss the alerts that the ledger calls benign. Needs write access to security-events.
    default: "false"
  comment:
    description: Keep a comment on the pull request up to date. Needs write access to pull-requests.
    default: "false"
  create-issues:
    description: Outside pull requests, open an issue for each exploitable finding. Needs write access to issues.
    default: "false"
  ledger-pr:
    description: On the default branch, propose the ledger's changes in a pull request. Needs write access to contents and pull-requests.
    default: "false"
  category:
    description: A name that keeps this job's alerts and comment apart from another job's.
  github-token:
    description: The token for GitHub.
    default: ${{ github.token }}

  # The action
  version:
    description: The Sluice to run, by default the one in the step's uses line. A release's tag is downloaded, and any other tag, branch or commit is built.
  cache:
    description: Keep the program and the store in the Actions cache.
    default: "true"
  extra-args:
    description: More flags. They are split at spaces, and quotes group; nothing is expanded.

outputs:
  sarif-file:
    description: The path of the SARIF report. It is empty if Sluice could not run.
    value: ${{ steps.scan.outputs.sarif-file }}
  summary-file:
    description: The path of summary.json.
    value: ${{ steps.scan.outputs.summary-file }}
  exit-code:
    description: Sluice's exit code. 0 passed, 1 a finding blocks, 2 could not run, 3 not a pass.
    value: ${{ steps.scan.outputs.exit-code }}

# Inputs reach the script as environment variables, and never as shell text.
runs:
  using: composite
  steps:
    - id: prepare
      name: Find Sluice's release or source
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/internal/publish/action/run.sh" prepare
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
        INPUT_VERSION: ${{ inputs.version }}
        INPUT_CACHE: ${{ inputs.cache }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_TRIAGE: ${{ inputs.triage }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_CATEGORY: ${{ inputs.category }}
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}

    - id: program
      name: Restore the program
      if: steps.prepare.outputs.source != '' && steps.prepare.outputs.restore == 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.prepare.outputs.bin }}
        key: ${{ steps.prepare.outputs.program-key }}

    - name: Install Go
      if: steps.prepare.outputs.source != '' && steps.program.outputs.cache-hit != 'true'
      uses: actions/setup-go@v6
      with:
        go-version: ${{ steps.prepare.outputs.go-version }}
        cache: false

    - name: Build Sluice
      if: steps.prepare.outputs.source != '' && steps.program.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/internal/publish/action/run.sh" build
      env:
        SOURCE_FOLDER: ${{ steps.prepare.outputs.source }}

    - name: Save the program
      if: steps.prepare.outputs.source != '' && steps.prepare.outputs.save == 'true' && steps.program.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.prepare.outputs.bin }}
        key: ${{ steps.prepare.outputs.program-key }}

    - name: Restore the store
      if: steps.prepare.outputs.restore == 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.prepare.outputs.store }}
        key: ${{ steps.prepare.outputs.store-key }}
        restore-keys: ${{ steps.prepare.outputs.store-prefix }}

    - id: scan
      name: Run Sluice
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/internal/publish/action/run.sh" scan
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_TRIAGE: ${{ inputs.triage }}
        INPUT_MERGE: ${{ inputs.merge }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_WITH: ${{ inputs.with }}
        INPUT_INCLUDE: ${{ inputs.include }}
        INPUT_EXCLUDE: ${{ inputs.exclude }}
        INPUT_STAGE: ${{ inputs.stage }}
        INPUT_DB_UPDATE: ${{ inputs.db-update }}
        INPUT_ARTIFACT: ${{ inputs.artifact }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_MIN_CONFIDENCE: ${{ inputs.min-confidence }}
        INPUT_DIFF: ${{ inputs.diff }}
        INPUT_BASE_SARIF: ${{ inputs.base-sarif }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_POLICY: ${{ inputs.policy }}
        INPUT_NO_CONFIG: ${{ inputs.no-config }}
        INPUT_ALLOW_INCOMPLETE: ${{ inputs.allow-incomplete }}
        INPUT_POLICY_LABEL: ${{ inputs.policy-label }}
        INPUT_RECORD: ${{ inputs.record }}
        INPUT_PROVIDER: ${{ inputs.provider }}
        INPUT_MODEL: ${{ inputs.model }}
        INPUT_BASE_URL: ${{ inputs.base-url }}
        INPUT_PROFILE: ${{ inputs.profile }}
        INPUT_API_KEY: ${{ inputs.api-key }}
        INPUT_DEPTH: ${{ inputs.depth }}
        INPUT_FOCUS: ${{ inputs.focus }}
        INPUT_CONTEXT: ${{ inputs.context }}
        INPUT_EFFORT: ${{ inputs.effort }}
        INPUT_MAX_FINDINGS: ${{ inputs.max-findings }}
        INPUT_BUDGET_USD: ${{ inputs.budget-usd }}
        INPUT_MINUTES: ${{ inputs.minutes }}
        INPUT_MAX_TOKENS: ${{ inputs.max-tokens }}
        INPUT_NO_HUNT: ${{ inputs.no-hunt }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_TRIAGED_SARIF: ${{ inputs.triaged-sarif }}
        INPUT_LANGUAGE: ${{ inputs.language }}
        INPUT_NOTIFY_WEBHOOK: ${{ inputs.notify-webhook }}
        INPUT_NOTIFY_FORMAT: ${{ inputs.notify-format }}
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}
        INPUT_EXTRA_ARGS: ${{ inputs.extra-args }}

    - name: Save the store
      if: always() && steps.prepare.outputs.save == 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.prepare.outputs.store }}
        key: ${{ steps.prepare.outputs.store-key }}

    - id: publish
      name: Publish
      if: steps.scan.outputs.run-id != ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/internal/publish/action/run.sh" publish
      env:
        RUN_ID: ${{ steps.scan.outputs.run-id }}
        INPUT_UPLOAD_SARIF: ${{ inputs.upload-sarif }}
        INPUT_DISMISS_ALERTS: ${{ inputs.dismiss-alerts }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_CREATE_ISSUES: ${{ inputs.create-issues }}
        INPUT_LEDGER_PR: ${{ inputs.ledger-pr }}
        INPUT_CATEGORY: ${{ inputs.category }}
        INPUT_LANGUAGE: ${{ inputs.language }}
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}

    - name: Apply the gate
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/internal/publish/action/run.sh" gate
      env:
        SCAN_EXIT: ${{ steps.scan.outputs.exit-code }}
        PUBLISH_EXIT: ${{ steps.publish.outputs.exit-code }}
        POLICY_WAITS: ${{ steps.scan.outputs.policy-waits }}
        SARIF_FILE: ${{ steps.scan.outputs.sarif-file }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_POLICY_LABEL: ${{ inputs.policy-label }}
