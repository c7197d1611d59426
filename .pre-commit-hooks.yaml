- id: sluice
  name: Sluice
  description: Stop a commit that adds a reachable security bug or a secret. It uses no model and no network.
  language: golang
  # The whole repository is analyzed, since a change in one file can open a path through others.
  entry: sluice scan --diff HEAD --accept-policy-changes --no-model --offline --ci
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
