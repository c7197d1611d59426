# Sluice's scope and gate. Every setting is optional, and flags override it.
# A model, its endpoint and its key never go here.

# The least severity that fails a build: critical, high, medium, low, info or none.
fail_on: high

# The least confidence that reports show: high, medium or low.
# A finding of low confidence never fails a build.
min_confidence: medium

# Files to leave out, as in .gitignore. They are not searched for secrets either.
# Tests, fixtures, and generated and vendored code are left out already.
# exclude:
#   - scripts/
#   - "*.gen.py"

# Files to bring back from those that are left out.
# include:
#   - vendor/our-sdk/

# A stage (code, deps or artifact) can have a gate of its own.
# stages:
#   deps:
#     fail_on: critical
