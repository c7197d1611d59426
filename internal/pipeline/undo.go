package pipeline

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/sluice/sluice/internal/ledger"
	"github.com/sluice/sluice/internal/store"
)

// enterMarks puts a person's verdicts in the ledger, and notes in the store what they replace.
func (s *scan) enterMarks(ctx context.Context, entries []ledger.Entry) error {
	var marks []store.Mark
	err := s.editLedger(ctx, func(l ledger.Ledger) bool {
		for _, e := range entries {
			mark := store.Mark{Finding: e.ID, Made: time.Now(), Entry: encodeEntry(e)}
			if old, recorded := l[e.ID]; recorded {
				mark.Replaced = encodeEntry(old)
			}
			l[e.ID], marks = e, append(marks, mark)
		}
		return true
	})
	if db := s.store(); db != nil && err == nil {
		if err := db.AddMarks(context.WithoutCancel(ctx), s.repo.Root, marks); err != nil {
			s.warn("the verdict is in the ledger, but the stored runs will not show it: %v", err)
		}
	}
	return err
}

func encodeEntry(e ledger.Entry) []byte {
	data, _ := json.Marshal(e) // it is plain data
	return data
}

// marks returns this user's last mark of each finding, if the ledger still has its verdict.
func (s *scan) marks(ctx context.Context, l ledger.Ledger) (map[string]store.Mark, error) {
	db := s.store()
	if db == nil {
		return nil, nil
	}
	all, err := db.Marks(ctx, s.repo.Root)
	standing := map[string]store.Mark{}
	for _, mark := range all {
		if e, recorded := l[mark.Finding]; recorded && bytes.Equal(encodeEntry(e), mark.Entry) {
			standing[mark.Finding] = mark
		}
	}
	return standing, err
}

// Undo takes the verdicts on some findings out of the ledger of the repository at root.
// Where Mark wrote one over another, that other comes back.
func Undo(ctx context.Context, options Options, root string, ids []string) error {
	options.Paths = []string{root}
	s := newScan(options)
	return s.within(ctx, func(ctx context.Context) error {
		var undone []store.Mark
		var refusal error
		err := s.editLedger(ctx, func(l ledger.Ledger) bool {
			var marks map[string]store.Mark
			marks, refusal = s.marks(ctx, l)
			for _, id := range ids {
				if _, recorded := l[id]; !recorded {
					refusal = errors.New("there is nothing to undo, since " + ledger.Path + " has no verdict on " + id)
				}
				delete(l, id)
				if mark, own := marks[id]; own {
					undone = append(undone, mark)
					if old := (ledger.Entry{}); json.Unmarshal(mark.Replaced, &old) == nil {
						l[id] = old
					}
				}
			}
			return refusal == nil
		})
		if err = errors.Join(err, refusal); err != nil || undone == nil {
			return err
		}
		return s.store().DropMarks(context.WithoutCancel(ctx), undone)
	})
}
