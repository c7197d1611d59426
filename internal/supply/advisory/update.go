package advisory

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/sluice/sluice/internal/supply"
	"github.com/sluice/sluice/internal/supply/remote"
)

// stallTime is how long a download that has begun may bring nothing.
const stallTime = 30 * time.Second

// Update downloads OSV's export of each ecosystem, and replaces its copy as soon as that is whole. With none named, it takes
// those that the database holds, or else the language ecosystems. The change holds what was done before any error.
func (s Source) Update(ctx context.Context, named []supply.Ecosystem, options WriteOptions) (change Change, err error) {
	export := remote.Service{Public: "https://storage.googleapis.com/osv-vulnerabilities", Mirror: s.URL, Variable: mirrorVariable}
	err = writing(ctx, s.Dir, func() error {
		ecosystems, optional := named, false
		if len(ecosystems) == 0 {
			if ecosystems, err = held(s.Dir); err != nil {
				return err
			}
		}
		if len(ecosystems) == 0 {
			ecosystems, optional = languages, true // a mirror may carry only what its users need
		}
		for _, e := range ecosystems {
			b := &build{WriteOptions: options, dir: s.Dir, origin: export.String(), only: e}
			err := b.update(ctx, export)
			if optional && remote.HasStatus(err, http.StatusNotFound) {
				change.Skipped = append(change.Skipped, fmt.Sprintf("%s, of which %s has no export", e, export))
			} else if err != nil {
				return fmt.Errorf("the %s advisories were not updated: %w", e, err)
			}
			change.Copies = append(change.Copies, b.change.Copies...)
		}
		if len(change.Copies) == 0 {
			return fmt.Errorf("%s has no export at ECOSYSTEM/all.zip; check %s", export, mirrorVariable)
		}
		return nil
	})
	return change, err
}

func (b *build) update(ctx context.Context, export remote.Service) error {
	name := filepath.Join(b.dir, "download"+scratchSuffix)
	if err := b.download(ctx, export, name); err != nil {
		return fmt.Errorf("%w; try again, set %s to a mirror, or use sluice db import PATH", err, mirrorVariable)
	}
	var in input
	defer in.close()
	if err := in.addZip(name, "the download"); err != nil {
		return err
	}
	return b.run(ctx, &in)
}

// download saves the export, and notes when it was current.
func (b *build) download(ctx context.Context, export remote.Service, name string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(remote.Prompt, func() { cancel(errors.New("it sends nothing")) })
	defer watchdog.Stop()
	response, err := export.Open(ctx, "/"+url.PathEscape(string(b.only))+"/all.zip", nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	// OSV's own export is current even when nothing in it changed. A mirror may have stopped following it.
	b.AsOf = time.Now()
	if modified, err := http.ParseTime(response.Header.Get("Last-Modified")); err == nil && export.Mirror != "" && modified.Before(b.AsOf) {
		b.AsOf = modified
	}
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	progress := Progress{Ecosystem: b.only, Downloading: true, Total: response.ContentLength}
	_, err = io.Copy(writerFunc(func(data []byte) (int, error) {
		watchdog.Reset(stallTime)
		if progress.Done += int64(len(data)); max(progress.Done, progress.Total) > largestZip {
			return 0, fmt.Errorf("it is larger than %d GiB", largestZip>>30)
		}
		b.report(progress)
		return file.Write(data)
	}), response.Body)
	if err = errors.Join(err, file.Close()); err != nil {
		return fmt.Errorf("the download from %s broke off: %w", export, err)
	}
	return nil
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }
