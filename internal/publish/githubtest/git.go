package githubtest

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"

	"github.com/google/go-github/v93/github"
)

// ledgerPath is the only file that the server keeps, so a tree is simply that file's text.
const ledgerPath = ".sluice/verdicts.json"

func (s *Server) put(text string) *string {
	id := fmt.Sprintf("%x", sha256.Sum256([]byte(text)))[:40]
	s.objects[id] = text
	return &id
}

// AddCommit adds a commit with the given ledger, or with none for "".
func (s *Server) AddCommit(id, ledger string, parents ...string) *github.Commit {
	commit := &github.Commit{SHA: &id, Tree: &github.Tree{SHA: s.put(ledger)}}
	for _, parent := range parents {
		commit.Parents = append(commit.Parents, &github.Commit{SHA: &parent})
	}
	s.Commits[id] = commit
	return commit
}

// Ledger returns the text of a commit's ledger.
func (s *Server) Ledger(commit string) string { return s.objects[s.Commits[commit].GetTree().GetSHA()] }

// MoveRef sets a ref, and the head of its open pull request.
func (s *Server) MoveRef(ref, commit string) {
	s.Refs[ref] = commit
	for _, pull := range s.Pulls {
		if pull.GetState() == "open" && "refs/heads/"+pull.Head.GetRef() == ref {
			pull.Head.SHA = &commit
		}
	}
}

func (s *Server) routeGit(handle func(string, func(call) any)) {
	reference := func(ref string) any {
		if s.Refs[ref] == "" {
			return notFound
		}
		return github.Reference{Ref: &ref, Object: &github.GitObject{SHA: new(s.Refs[ref])}}
	}
	handle("GET /contents/"+ledgerPath, func(c call) any {
		text := s.Ledger(c.URL.Query().Get("ref"))
		if text == "" {
			return notFound
		}
		if !strings.Contains(c.Header.Get("Accept"), ".raw") {
			return refusal{http.StatusNotAcceptable, "this server has only the raw form"}
		}
		return []byte(text)
	})
	handle("GET /git/ref/{ref...}", func(c call) any { return reference("refs/" + c.PathValue("ref")) })
	handle("POST /git/refs", reading(func(_ call, request *github.CreateRef) any {
		if s.Refs[request.Ref] != "" || s.Commits[request.SHA] == nil {
			return invalid("the reference exists, or the commit does not")
		}
		s.MoveRef(request.Ref, request.SHA)
		return reference(request.Ref)
	}))
	handle("PATCH /git/refs/{ref...}", reading(func(c call, request *github.UpdateRef) any {
		ref := "refs/" + c.PathValue("ref")
		if s.Refs[ref] == "" || s.Commits[request.SHA] == nil || !request.GetForce() {
			return invalid("the update is not a fast forward")
		}
		s.MoveRef(ref, request.SHA)
		return reference(ref)
	}))
	handle("GET /git/commits/{id}", func(c call) any {
		if commit := s.Commits[c.PathValue("id")]; commit != nil {
			return commit
		}
		return notFound
	})
	handle("POST /git/blobs", reading(func(_ call, blob *github.Blob) any { return github.Blob{SHA: s.put(blob.Content)} }))
	handle("POST /git/trees", reading(func(_ call, request *struct {
		Base string `json:"base_tree"`
		Tree []github.TreeEntry
	}) any {
		// With no base, GitHub would make a tree of this one file.
		if _, ok := s.objects[request.Base]; !ok || len(request.Tree) != 1 || request.Tree[0].GetPath() != ledgerPath {
			return invalid("the tree changes more than the ledger")
		}
		return github.Tree{SHA: request.Tree[0].SHA}
	}))
	handle("POST /git/commits", reading(func(_ call, request *struct {
		Message, Tree string
		Parents       []string
	}) any {
		commit := s.AddCommit(*s.put(fmt.Sprint(request, len(s.Commits))), s.objects[request.Tree], request.Parents...)
		commit.Message = &request.Message
		return commit
	}))
}
