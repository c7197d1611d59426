package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice/sluice/internal/agent"
	"github.com/sluice/sluice/internal/inert"
	"github.com/sluice/sluice/internal/queue"
	"github.com/sluice/sluice/internal/repo"
	"github.com/sluice/sluice/internal/report"
	"github.com/sluice/sluice/internal/review"
	"github.com/sluice/sluice/internal/run"
)

// What a task command prints is a prompt for a coding agent, so it is in English like the others.

func (a *app) taskCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "task",
		Short: "Let your coding agent answer the tasks that --provider agent queued",
		Long: "A scan, triage or fix with --provider agent queues its questions. Tell your coding agent:\n\n" +
			"  Run `sluice task next` and do what it says, until no task is left.\n\nThen run the first command again for the result.",
		Args: cobra.ArbitraryArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("name what to do: sluice task next, sluice task show ID, or sluice task submit ID FILE")
		},
	}
	cmd.AddCommand(a.taskNextCommand(), taskShowCommand(), a.taskSubmitCommand())
	return cmd
}

// worksQueue makes cmd call work with the queue of the repository that --repo names.
func worksQueue(cmd *cobra.Command, work func(ctx context.Context, q queue.Queue, args []string) error) *cobra.Command {
	return readsPast(cmd, func(ctx context.Context, p *past, args []string) error {
		return work(ctx, queue.Queue{Store: p.Store, Repo: p.repo}, args)
	})
}

var shellWording = queue.Wording{
	Submit: "Write the JSON object to a file outside that folder, and run: sluice task submit %s FILE",
	Page:   "sluice task show %s --page %d",
	Next:   "Run `sluice task next`.",
	Done:   "Run the command that queued them again, such as `sluice scan --continue`, for the result.",
}

func (a *app) taskNextCommand() *cobra.Command {
	var name string
	var asJSON bool
	lease, count := queue.DefaultLease, 1
	cmd := &cobra.Command{Use: "next", Example: "  sluice task next",
		Short: "Take the next task, and print it with its pack and answer schema", Args: argumentCount(0),
		Long: "Take the next task.\n\nExit codes: 0 here is a task, or none is left; 3 none is free now, but other agents are still at work."}
	cmd.Flags().Var(parsed(&name, queue.ParseAgent), "agent", "your `NAME`, so that a verdict can say whether its skeptic was another agent")
	cmd.Flags().Var(parsed(&count, parseCount), "count", "take up to `N` tasks at once")
	cmd.Flags().Var(parsed(&lease, parseMinutes), "minutes", "offer the task to others again after `N` minutes (default: 30)")
	jsonFlag(cmd, &asJSON)
	return worksQueue(cmd, func(ctx context.Context, q queue.Queue, _ []string) error {
		tasks, state, err := q.Take(ctx, name, count, lease)
		if err != nil {
			return err
		}
		text := shellWording.Advice(state)
		if len(tasks) == 0 && state.Free+state.Taken > 0 {
			a.exitCode, text = run.ExitIncomplete, queue.NoneFree
			for _, id := range state.Held {
				text += "\nTaken under your name: sluice task show " + id
			}
		}
		if asJSON {
			return printTasksAsJSON(q, tasks, state)
		}
		if len(tasks) > 0 {
			text = q.Pages(tasks[0], shellWording, "")[0]
		}
		for i := 1; i < len(tasks); i++ {
			if pages := q.Pages(tasks[i], shellWording, tasks[0].Instructions); len(pages) == 1 && len(text)+len(pages[0]) < queue.PageSize {
				text += "\n\n" + pages[0]
			} else {
				text += "\nYours too: sluice task show " + queue.ID(tasks[i])
			}
		}
		_, err = fmt.Println(text)
		return err
	})
}

func taskShowCommand() *cobra.Command {
	var asJSON bool
	page := 1
	cmd := &cobra.Command{Use: "show ID", Example: "  sluice task show 3fa9c1",
		Short: "Print a task again", Args: argumentCount(1)}
	cmd.Flags().Var(parsed(&page, parseCount), "page", "print page `N` of a long task")
	jsonFlag(cmd, &asJSON)
	return worksQueue(cmd, func(ctx context.Context, q queue.Queue, args []string) error {
		task, err := q.Task(ctx, args[0])
		if err != nil {
			return err
		}
		if asJSON {
			state, err := q.State(ctx)
			if err != nil {
				return err
			}
			return printTasksAsJSON(q, []*review.Task{task}, state)
		}
		pages := q.Pages(task, shellWording, "")
		if page > len(pages) {
			return fmt.Errorf("the task's last page is %d", len(pages))
		}
		_, err = fmt.Println(pages[page-1])
		return err
	})
}

// printTasksAsJSON prints a line for each task, or one with a null task.
func printTasksAsJSON(q queue.Queue, tasks []*review.Task, state queue.State) error {
	type described struct {
		ID   string      `json:"id"`
		Kind review.Kind `json:"kind"`
		Root string      `json:"root"`
		agent.Task
	}
	type line struct {
		Task *described `json:"task"`
		queue.State
	}
	if len(tasks) == 0 {
		return report.JSONLine(os.Stdout, line{nil, state})
	}
	for _, task := range tasks {
		if err := report.JSONLine(os.Stdout, line{&described{queue.ID(task), task.Kind, q.Repo.Root, task.Task}, state}); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) taskSubmitCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{Use: "submit ID [FILE]", Example: "  sluice task submit 3fa9c1 answer.json",
		Short: "Hand in a task's answer, from FILE or else stdin", Args: argumentCount(1, 2)}
	jsonFlag(cmd, &asJSON)
	return worksQueue(cmd, func(ctx context.Context, q queue.Queue, args []string) error {
		reply, err := readAnswer(args[1:])
		if err != nil {
			return err
		}
		receipt, err := q.Submit(ctx, args[0], reply)
		if err != nil {
			return err
		}
		if !receipt.Accepted {
			a.exitCode = run.ExitIncomplete
		}
		state, err := q.State(ctx)
		if err != nil {
			return err
		}
		if asJSON {
			return report.JSONLine(os.Stdout, struct {
				queue.Receipt
				queue.State
			}{receipt, state})
		}
		head, tail := "Accepted.", shellWording.Advice(state)
		if receipt.Findings != nil {
			head = fmt.Sprintf("Accepted. Findings kept: %d.", *receipt.Findings)
		} else if receipt.Verdict != "" {
			head = fmt.Sprintf("Accepted as %s.", receipt.Verdict)
		}
		if !receipt.Accepted {
			head, tail = "Rejected:", queue.Mend
		} else if len(receipt.Faults) > 0 {
			head += " These parts did not count:"
		}
		_, err = fmt.Println(inert.Text(strings.Join(append([]string{head}, receipt.Faults...), "\n- ") + "\n" + tail))
		return err
	})
}

func readAnswer(file []string) (string, error) {
	in := os.Stdin
	if len(file) > 0 && file[0] != "-" {
		var err error
		if in, err = os.Open(file[0]); err != nil {
			return "", fmt.Errorf("cannot read the answer %s: %w", file[0], repo.Cause(err))
		}
		defer in.Close()
	} else if isTerminal(in) {
		return "", errors.New("name the file that holds the answer, or pipe it in")
	}
	text, err := readText(in, queue.MaxAnswer)
	if errors.Is(err, errTooLong) {
		return "", fmt.Errorf("the answer is larger than %d MB; shorten it", queue.MaxAnswer>>20)
	}
	if err != nil {
		return "", fmt.Errorf("cannot read the answer: %w", repo.Cause(err))
	}
	return text, nil
}
