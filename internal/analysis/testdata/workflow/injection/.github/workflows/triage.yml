on:
  issues:
  pull_request_target:
env:
  BODY: ${{ github.event.issue.body }}
jobs:
  greet:
    runs-on: ubuntu-latest
    outputs:
      body: ${{ steps.read.outputs.body }}
    steps:
      - run: |
          echo "${{ github.event.issue.number }} by ${{ github.event.issue.user.login }}: $BODY"
          echo "${{ contains(github.event.issue.title, 'bug') && 'bug' || 'other' }}"
          echo "${{ github.event.comment.body }} is empty under these triggers"
          echo "${{ github.event.issue.title }}" # want workflow-injection/high
          echo "${{ env.BODY }}" # want workflow-injection/high
          echo "${{ github.head_ref || github.ref_name }}" # want workflow-injection/high
          echo '${{ toJSON(github.event) }}' # want workflow-injection/high
      - uses: actions/github-script@v7
        with:
          script: |
            const issue = ${{ toJSON(github.event.issue) }}
            const title = `${{ github.event.issue['title'] }}` // want workflow-injection/high
      - id: read
        run: echo "body=$BODY" >> "$GITHUB_OUTPUT"
      - run: echo "${{ env.BODY }}"
        env:
          BODY: fixed
      - if: github.event_name == 'issues'
        run: echo "${{ github.head_ref }}"
      - if: github.event.issue.author_association == 'OWNER'
        run: echo "${{ github.event.issue.title }}" # want workflow-injection/low
  report:
    needs: greet
    runs-on: ubuntu-latest
    steps:
      - run: echo "${{ needs.greet.outputs.body }}" # want workflow-injection/high
