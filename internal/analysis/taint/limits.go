package taint

// Every bound counts steps or things, never time, so a result does not depend on the machine.
const (
	// maxLabels bounds the inputs that one value tells apart. More are merged, and no threat is lost.
	maxLabels = 4
	// maxObjects bounds the functions and long-lived objects that one value may be, and maxRecords
	// the other objects. More are folded into its labels.
	maxObjects = 24
	maxRecords = 4
	// maxListed bounds the positions of a list that are told apart.
	maxListed = 32
	// maxText bounds a string's known text. Contexts depend on its two ends.
	maxText = 400
	// maxLineage bounds how many derivations back a check on an input is felt.
	maxLineage = 24
	// maxDepth bounds how deep in an object input is looked for.
	maxDepth = 6

	// maxGraph bounds the objects and fields of a call's inputs or results that are kept exactly.
	maxGraph = 80
	// maxWrites bounds the fields of its inputs that an outline remembers changing.
	maxWrites = 12
	// maxChain bounds a router's middleware that runs before each of its routes.
	maxChain = 3
	// maxFilters bounds the filter rules of a class and its bases.
	maxFilters = 128
	// inlineSize is the size up to which a function with no calls is cheaper to run than to look up.
	inlineSize = 40
	// An exact summary costs its function's size plus runCost. Each function may spend a share of
	// projectBudget on them, which the project's size sets between two bounds.
	runCost                   = 20
	projectBudget             = 1 << 26
	leastShare, greatestShare = 96, 4096
	// includeBudget bounds what the runs of one included script cost.
	includeBudget = 1 << 14
	// pickingBudget bounds the cost of the exact summaries of a function that picks input by its constants.
	pickingBudget = 1 << 20
	// setUpRuns bounds the exact summaries of a helper that registers routes or makes functions.
	setUpRuns = 500
	// proofSize is the size up to which a helper is run exactly for the sake of a proof.
	proofSize = 300
	// entryRuns bounds the runs of middleware before it gets an outline.
	entryRuns = 4
	// setUpMisses is how many runs in a row may set nothing up.
	setUpMisses = 3
	// maxRefinements bounds those made because input reaches a sink, and the runs of one callback.
	maxRefinements = 24
	// maxOutlines bounds the outlines that differ by their inputs' types.
	maxOutlines = 8
	// maxCallDepth bounds the stack. Deeper calls with input are run later, from the top.
	maxCallDepth = 256
	// maxTargets bounds the implementations of one call, and maxGuesses those picked by name alone.
	maxTargets = 12
	maxGuesses = 3

	// maxComputed bounds the functions that a computed name may stand for.
	maxComputed = 128

	// maxRounds bounds the passes over a loop, and maxLoopDepth the nesting that gets more than one.
	maxRounds    = 4
	maxLoopDepth = 4
	// maxUnrolled bounds the count of a loop that is run round by round.
	maxUnrolled = 10
	// maxReruns bounds how often an entry point runs again because shared state changed.
	maxReruns = 2
	// rootSteps bounds the work under one entry point.
	rootSteps = 10_000_000

	// maxLiveFacts bounds the checks in force on one path.
	maxLiveFacts = 128
	// maxAncestors bounds the classes that one class is known to extend.
	maxAncestors = 256
	// maxFacts bounds the checks that a value or a call passes on.
	maxFacts = 10
	// maxSources bounds the inputs listed for one finding, and maxTrace its steps.
	maxSources = 8
	maxTrace   = 60
	// maxIndexedSources replaces maxSources for callers that compare one analysis with another.
	maxIndexedSources = 500
	// longPath is how often a trace may change files before its finding loses a level of confidence.
	longPath = 7
	// maxCallers bounds the callers of one wrapper that get a finding each.
	maxCallers = 200
	// maxReached bounds the arrivals at sinks that a summary remembers.
	maxReached = 40
)
