package diff

// Lines maps each line of after to the same line of before, or to 0 if it is new. Both count from 1.
//
// This is Heckel's algorithm (1978): a line that is in each version once is the same line, and so are
// equal neighbours of such a pair. It takes linear time, and follows blocks that have moved.
func Lines(before, after []string) []int {
	type tally struct{ before, after, line int }
	tallies := make(map[string]tally, len(before))
	for i, line := range before {
		tallies[line] = tally{tallies[line].before + 1, 0, i + 1}
	}
	for _, line := range after {
		t := tallies[line]
		t.after++
		tallies[line] = t
	}
	// The two ends of the files are pairs too.
	origin, taken := make([]int, len(after)+2), make([]bool, len(before)+2)
	origin[len(after)+1] = len(before) + 1
	for i, line := range after {
		if t := tallies[line]; t.before == 1 && t.after == 1 {
			origin[i+1], taken[t.line] = t.line, true
		}
	}
	pair := func(now, was int) {
		if was >= 1 && was <= len(before) && origin[now] == 0 && !taken[was] && after[now-1] == before[was-1] {
			origin[now], taken[was] = was, true
		}
	}
	for now := 1; now <= len(after); now++ {
		if now == 1 || origin[now-1] != 0 {
			pair(now, origin[now-1]+1)
		}
	}
	for now := len(after); now >= 1; now-- {
		pair(now, origin[now+1]-1)
	}
	return origin[:len(after)+1]
}

// Sets returns the lines that only after has, and those that only before has. Blank lines do not count.
func Sets(before, after []string) (added, removed []string) {
	only := func(these, others []string) (lines []string) {
		seen := map[string]bool{"": true}
		for _, line := range others {
			seen[line] = true
		}
		for _, line := range these {
			if !seen[line] {
				lines = append(lines, line)
			}
		}
		return lines
	}
	return only(after, before), only(before, after)
}
