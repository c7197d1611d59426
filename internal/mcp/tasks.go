package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sluice/sluice/internal/finding"
	"github.com/sluice/sluice/internal/queue"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/review"
)

var toolWording = queue.Wording{
	Submit: "Call submit_task with task_id %q and the JSON object as answer.",
	Page:   "call next_task with task_id %q and page %d",
	Next:   "Call next_task.",
	Done:   "Call the tool that queued them again, with the same arguments, for the result.",
}

func (s *Server) addTaskTools() {
	add(s, tool{name: "next_task", title: "Take a review task", writes: true,
		description: `Take the next task of the review that scan_repository queued with review "agent". The task's text holds the question, the code and ` +
			"the answer's schema. Answer it with submit_task. With task_id, return a task or a further page of it, and take none."}, s.nextTask)
	add(s, tool{name: "submit_task", title: "Answer a review task", writes: true,
		description: "Hand in the answer to a task. Sluice checks every quote against the code, and a rejection says what to mend."}, s.submitTask)
}

// mayQueue refuses a review whose tasks the agent could not take.
func (s *Server) mayQueue(ctx context.Context, target string) error {
	r, err := repo.Open(ctx, []string{target})
	if err != nil {
		return err
	}
	defer r.Close()
	return s.mayReadTasks(r)
}

func (s *Server) mayReadTasks(r *repo.Repo) error {
	if s.roots.show(r.Root, ".") {
		return nil
	}
	return s.roots.refuse(fmt.Sprintf("a task may quote any file of the repository %s, which", r.Root))
}

// withQueue opens a project's queue. There is one for each repository.
func (s *Server) withQueue(ctx context.Context, p project, work func(queue.Queue) error) error {
	r, err := s.roots.openAround(ctx, p.Path)
	if err != nil {
		return err
	}
	defer r.Close()
	if err := s.mayReadTasks(r); err != nil {
		return err
	}
	db, err := s.openStore(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	switch err := work(queue.Queue{Store: db, Repo: r}); {
	case errors.Is(err, queue.ErrGone):
		return fail(notFound, "Call next_task, with the same path as the scan.", "no such task waits in %s; it may be answered already", r.Root)
	case errors.Is(err, queue.ErrStale):
		return fail(taskWithdrawn, "Go on with next_task. The next scan queues it anew.", "%v", queue.ErrStale)
	default:
		return err
	}
}

func checkTaskID(id string) error {
	if len(strings.TrimSpace(id)) != queue.IDLength {
		return fail(invalidArguments, "Give it as next_task returned it.", "a task_id has %d characters", queue.IDLength)
	}
	return nil
}

type nextArguments struct {
	Agent  string  `json:"agent,omitempty" jsonschema:"Your name. Agents that work side by side each give their own, so that none checks its own verdict."`
	TaskID string  `json:"task_id,omitempty" jsonschema:"A task to read again."`
	Page   ordinal `json:"page,omitempty" jsonschema:"With task_id, the page of a long task."`
	project
}

type taskView struct {
	ID    string      `json:"id"`
	Kind  review.Kind `json:"kind"`
	Page  int         `json:"page"`
	Pages int         `json:"pages"`
	Text  string      `json:"text" jsonschema:"Sluice's instructions, and the repository's code between <repository-...> markers."`
}

type nextAnswer struct {
	Task *taskView `json:"task" jsonschema:"Absent when no task is free."`
	queue.State
	Next string `json:"next"`
}

func (s *Server) nextTask(ctx context.Context, _ *sdk.CallToolRequest, in nextArguments) (out nextAnswer, err error) {
	if _, err := queue.ParseAgent(in.Agent); err != nil && in.Agent != "" {
		return out, fail(invalidArguments, "Give a name such as reviewer-1.", "agent: %v", err)
	}
	page := int(cmp.Or(in.Page, 1))
	if in.TaskID != "" || page > 1 {
		if err := checkTaskID(in.TaskID); err != nil {
			return out, err
		}
	}
	err = s.withQueue(ctx, in.project, func(q queue.Queue) (err error) {
		tasks := make([]*review.Task, 1)
		if in.TaskID == "" {
			tasks, out.State, err = q.Take(ctx, in.Agent, 1, queue.DefaultLease)
		} else if tasks[0], err = q.Task(ctx, in.TaskID); err == nil {
			out.State, err = q.State(ctx)
		}
		if err != nil {
			return err
		}
		if len(tasks) == 0 {
			if out.Next = toolWording.Advice(out.State); out.Free+out.Taken > 0 {
				out.Next = queue.NoneFree + " To read one that you hold, give its id as task_id."
			}
			return nil
		}
		id, pages := queue.ID(tasks[0]), q.Pages(tasks[0], toolWording, "")
		if page > len(pages) {
			return fail(invalidArguments, "Answer the task with submit_task.", "the task's last page is %d", len(pages))
		}
		out.Task, out.Next = &taskView{id, tasks[0].Kind, page, len(pages), pages[page-1]}, fmt.Sprintf(toolWording.Submit, id)
		if page < len(pages) {
			out.Next = "Before you answer, " + fmt.Sprintf(toolWording.Page, id, page+1) + "."
		}
		return nil
	})
	out.Next += in.reminder()
	return out, err
}

// reminder keeps an agent at the queue of the path that it scanned.
func (p project) reminder() string {
	if p.Path == "" {
		return ""
	}
	return " Give each call the same path."
}

type submitArguments struct {
	TaskID string     `json:"task_id" jsonschema:"The task's id."`
	Answer jsonObject `json:"answer" jsonschema:"The object that the task's schema describes."`
	project
}

type submitAnswer struct {
	Findings   *int           `json:"findings_kept,omitempty"`
	Verdict    finding.Result `json:"verdict,omitempty" jsonschema:"What a judgement counts as."`
	NotCounted []string       `json:"not_counted,omitempty" jsonschema:"The parts of the answer that failed their checks."`
	queue.State
	Next string `json:"next"`
}

func (s *Server) submitTask(ctx context.Context, _ *sdk.CallToolRequest, in submitArguments) (out submitAnswer, err error) {
	if err := checkTaskID(in.TaskID); err != nil {
		return out, err
	}
	if len(in.Answer) > queue.MaxAnswer {
		return out, fail(invalidArguments, "Shorten it.", "the answer is larger than %d MB", queue.MaxAnswer>>20)
	}
	err = s.withQueue(ctx, in.project, func(q queue.Queue) error {
		receipt, err := q.Submit(ctx, in.TaskID, string(in.Answer))
		if err != nil {
			return err
		}
		if !receipt.Accepted {
			return fail(answerRejected, queue.Mend, "- %s", strings.Join(receipt.Faults, "\n- "))
		}
		out.Findings, out.Verdict, out.NotCounted = receipt.Findings, receipt.Verdict, receipt.Faults
		out.State, err = q.State(ctx)
		out.Next = toolWording.Advice(out.State) + in.reminder()
		return err
	})
	return out, err
}
