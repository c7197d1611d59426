// Package abuse holds only tests. They run the whole program as a user would, and mistreat it: they kill it, fill its disk,
// damage its files, and feed it what odd editors save and what is past its limits. They also check the properties
// that make results repeatable.
//
//	go test ./internal/abuse                           quick, and the same each time
//	go test ./internal/abuse -rounds 40 -seed 2        longer, with other random choices
//	go test ./internal/abuse -program /path/to/sluice  of a program that is already built
package abuse
