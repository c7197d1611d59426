package publish

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/google/go-github/v93/github"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/sarif"
)

const (
	toolName       = "Sluice"
	processingWait = 5 * time.Minute
)

func (p *publisher) upload(ctx context.Context) (string, error) {
	if !p.isWhole() {
		return "", fmt.Errorf("%w: the run is incomplete (%s), and GitHub would close the alerts that it lacks as fixed; finish the run, or scan with --allow-incomplete",
			ErrUnfinished, p.result.Summary.Stopped.Reason)
	}
	if p.result.Summary.Diff != nil && p.pull == nil && p.Ref == "refs/heads/"+p.repository.GetDefaultBranch() {
		return "", errors.New("a run with --diff cannot stand for the default branch; scan without it, or give --pull-request NUMBER")
	}
	log, version, count, err := p.sarifLog()
	if err != nil {
		return "", err
	}
	if there, err := p.isUploaded(ctx, version); err != nil || there {
		return p.plain.Say(upToDate), err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	// A buffer cannot fail.
	_, _ = packer.Write(log)
	_ = packer.Close()
	receipt, _, err := p.api.CodeScanning.UploadSarif(ctx, p.owner, p.name,
		github.SarifAnalysis{CommitSHA: p.commit, Ref: p.Ref, Sarif: base64.StdEncoding.EncodeToString(packed.Bytes())})
	if err == nil {
		err = p.awaitProcessing(ctx, receipt.GetID())
	}
	if err != nil {
		return "", err
	}
	text := p.plain.Say(i18n.Text{EN: "uploaded %s results as %s", One: "uploaded %s result as %s", JA: "%s 件を %s としてアップロードしました"},
		count.sent, p.plain.Name(p.Category))
	if left := count.wanted - count.sent; left > 0 {
		text += p.plain.Say(i18n.Text{EN: "; %s more are past GitHub's limits", JA: "。残り %s 件は GitHub の上限を超えています"}, left)
	}
	return text, nil
}

type resultCount struct{ wanted, sent int }

// sarifLog returns the log to upload, and its tool version. That ends in a digest of the results,
// since the version is the one free field that GitHub's list of analyses gives back.
func (p *publisher) sarifLog() (log []byte, version string, count resultCount, err error) {
	result := *p.result
	result.Findings = slices.DeleteFunc(slices.Clone(result.Findings), func(f finding.Finding) bool { return !f.Placed() })
	// GitHub opens an alert for a suppressed result too, so only those that are about to be dismissed go.
	dismissing := p.DismissAlerts && p.Ref == "refs/heads/"+p.repository.GetDefaultBranch()
	result.Suppressed = slices.DeleteFunc(slices.Clone(result.Suppressed), func(f finding.Finding) bool {
		return !dismissing || !f.Placed() || !isBenignInLedger(&f)
	})
	if log, err = sarif.Marshal(&result, p.Language); err != nil {
		return nil, "", count, err
	}
	var document struct {
		Schema  string           `json:"$schema"`
		Version string           `json:"version"`
		Runs    []map[string]any `json:"runs"`
	}
	if err = json.Unmarshal(log, &document); err != nil {
		return nil, "", count, err
	}
	only := document.Runs[0]
	release, _, _ := strings.Cut(result.Summary.Provenance.Version, "+")
	digest := sha256.Sum256(log)
	version = fmt.Sprintf("%s+%x", release, digest[:6])
	only["tool"].(map[string]any)["driver"].(map[string]any)["version"] = version
	// The category is what precedes the last slash.
	only["automationDetails"] = map[string]string{"id": p.Category + "/"}
	log, err = json.Marshal(document)
	return log, version, resultCount{len(result.Findings) + len(result.Suppressed), len(only["results"].([]any))}, err
}

// isUploaded reports whether the newest analysis of this ref and category is this very log.
func (p *publisher) isUploaded(ctx context.Context, version string) (bool, error) {
	analyses, _, err := p.api.CodeScanning.ListAnalysesForRepo(ctx, p.owner, p.name, &github.AnalysesListOptions{Ref: &p.Ref, ListOptions: fullPage})
	if status(err) == http.StatusNotFound { // there is none yet
		return false, nil
	}
	for _, analysis := range analyses {
		if analysis.GetTool().GetName() == toolName && strings.TrimSuffix(analysis.GetCategory(), "/") == p.Category {
			return analysis.GetCommitSHA() == p.commit && analysis.GetTool().GetVersion() == version && analysis.GetError() == "", nil
		}
	}
	return false, err
}

// awaitProcessing is needed because GitHub accepts an upload before it has read it.
func (p *publisher) awaitProcessing(ctx context.Context, id string) error {
	// The library's own type for this reply lacks the errors.
	request, err := p.api.NewRequest(ctx, http.MethodGet, fmt.Sprintf("repos/%s/code-scanning/sarifs/%s", p.Repository, url.PathEscape(id)), nil)
	if err != nil {
		return err
	}
	for waited, pause := time.Duration(0), time.Second; waited < processingWait; waited, pause = waited+pause, min(2*pause, 15*time.Second) {
		var upload struct {
			Status string   `json:"processing_status"`
			Errors []string `json:"errors"`
		}
		// An upload is unknown for its first moments.
		if _, err := p.api.Do(request, &upload); err != nil && status(err) != http.StatusNotFound {
			return err
		}
		switch upload.Status {
		case "complete":
			return nil
		case "failed":
			return fmt.Errorf("GitHub could not process the upload: %s", strings.Join(upload.Errors, "; "))
		}
		if err := p.Sleep(ctx, pause); err != nil {
			return err
		}
	}
	return fmt.Errorf("%w: GitHub has not processed the upload after %s; publish again later", ErrUnfinished, processingWait)
}

func isBenignInLedger(f *finding.Finding) bool {
	return f.Verdict.Is(finding.Benign) && f.Verdict.Recorded != ""
}
