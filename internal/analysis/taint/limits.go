package taint

// Every bound counts steps or things, never time, so a result does not depend on the machine.
const (
	// maxLabels bounds the inputs that one value tells apart. More are merged, and no threat is lost.
	maxLabels = 6
	// maxObjects bounds the objects that one value may be. More are folded into its labels.
	maxObjects = 24
	// maxListed bounds the positions of a list that are told apart.
	maxListed = 32
	// maxText bounds a string's known text. Contexts depend on its two ends.
	maxText = 400
	// maxLineage bounds how many derivations back a check on an input is felt.
	maxLineage = 24
	// maxDepth bounds how deep in an object input is looked for.
	maxDepth = 8

	// maxGraph bounds the objects that a call's inputs or results may hold before they are folded.
	maxGraph = 96
	// inlineSize is the size up to which a function with no calls is cheaper to run than to look up.
	inlineSize = 40
	// smallFunction is the size up to which constants in a call without input are worth a run.
	smallFunction = 80
	// cleanContexts bounds the exact runs of one function for calls that carry no input.
	cleanContexts = 4
	// Calls with input run exactly up to exactContexts times, then without constants up to
	// shapeContexts, then without fields up to maxContexts. After that they are unknown calls.
	exactContexts = 16
	shapeContexts = 32
	maxContexts   = 96
	// setUpContexts bounds the runs of a helper that is handed functions, as one that registers routes is.
	setUpContexts = 1000
	// maxCallDepth bounds the stack. Deeper calls with input are run later, from the top.
	maxCallDepth = 64
	// maxTargets bounds the implementations of one call, and maxGuesses those picked by name alone.
	maxTargets = 12
	maxGuesses = 3

	// maxRounds bounds the passes over a loop, and maxLoopDepth the nesting that gets more than one.
	maxRounds    = 4
	maxLoopDepth = 4
	// maxReruns bounds how often an entry point runs again because shared state changed.
	maxReruns = 2
	// rootSteps bounds the work under one entry point.
	rootSteps = 20_000_000

	// maxFacts bounds the checks that a call passes back.
	maxFacts = 48
	// maxSources bounds the inputs listed for one finding, and maxTrace its steps.
	maxSources = 8
	maxTrace   = 60
	// maxReached bounds the sinks that a summary remembers in order to list further sources.
	maxReached = 12
)
