runs:
  using: composite
  steps:
    - shell: bash
      run: echo "${{ github.event.issue.title }}" # want workflow-injection/medium
