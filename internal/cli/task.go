package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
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
	cmd.AddCommand(taskNextCommand(), taskShowCommand(), a.taskSubmitCommand())
	return cmd
}

// worksQueue makes cmd call work with the queue of the repository that --repo names.
func worksQueue(cmd *cobra.Command, work func(ctx context.Context, q queue.Queue, args []string) error) *cobra.Command {
	return readsPast(cmd, func(ctx context.Context, p *past, args []string) error {
		return work(ctx, queue.Queue{Store: p.Store, Repo: p.repo}, args)
	})
}

func parseAgent(name string) (string, error) {
	if ok, _ := regexp.MatchString(`^\w[\w.-]{0,39}$`, name); !ok {
		return "", errors.New("expected up to 40 letters, digits, dots and dashes")
	}
	return name, nil
}

func taskNextCommand() *cobra.Command {
	var name string
	var asJSON bool
	lease := queue.DefaultLease
	cmd := &cobra.Command{Use: "next", Short: "Take the next task, and print it with its pack and answer schema", Args: argumentCount(0)}
	cmd.Flags().Var(parsed(&name, parseAgent), "agent", "your `NAME`, so that a verdict can say whether its skeptic was another agent")
	cmd.Flags().Var(parsed(&lease, parseMinutes), "minutes", "offer the task to others again after `N` minutes (default: 30)")
	jsonFlag(cmd, &asJSON)
	return worksQueue(cmd, func(ctx context.Context, q queue.Queue, _ []string) error {
		task, err := q.Next(ctx, name, lease)
		if err != nil {
			return err
		}
		return printTask(ctx, q, task, asJSON)
	})
}

func taskShowCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{Use: "show ID", Short: "Print a task again", Args: argumentCount(1)}
	jsonFlag(cmd, &asJSON)
	return worksQueue(cmd, func(ctx context.Context, q queue.Queue, args []string) error {
		task, err := q.Task(ctx, args[0])
		if err != nil {
			return err
		}
		return printTask(ctx, q, task, asJSON)
	})
}

// A queueState is what is left in a queue. Taken counts the tasks that agents are working on.
type queueState struct {
	Free  int `json:"free"`
	Taken int `json:"taken"`
}

func stateOf(ctx context.Context, q queue.Queue) (state queueState, err error) {
	state.Free, state.Taken, err = q.Count(ctx)
	return state, err
}

func (s queueState) String() string {
	switch {
	case s.Free > 0:
		return fmt.Sprintf("Tasks waiting: %d. Run `sluice task next`.", s.Free)
	case s.Taken > 0:
		return fmt.Sprintf("No task is free. Tasks being worked on: %d; any that is abandoned comes back when its time is up.", s.Taken)
	}
	return "No task is left. Run the command that queued them again, such as `sluice scan --continue`, for the result."
}

func printTask(ctx context.Context, q queue.Queue, task *review.Task, asJSON bool) error {
	state, err := stateOf(ctx, q)
	if err != nil {
		return err
	}
	if asJSON {
		type described struct {
			ID   string      `json:"id"`
			Kind review.Kind `json:"kind"`
			Root string      `json:"root"`
			agent.Task
		}
		out := struct {
			Task *described `json:"task"`
			queueState
		}{queueState: state}
		if task != nil {
			out.Task = &described{queue.ID(task), task.Kind, q.Repo.Root, task.Task}
		}
		return report.JSONLine(os.Stdout, out)
	}
	if task == nil {
		_, err := fmt.Println(state)
		return err
	}
	text := fmt.Sprintf(`Task %[1]s (%[2]s). It ends with "End of task"; if you cannot see all of it, send `+"`sluice task show %[1]s`"+` to a file and read that.

%[3]s

The answer's JSON Schema: %[4]s

%[5]s

%[6]s
To look up what the pack lacks, read and search the files under %[7]s with your own tools. Do not run or change anything there, and open no file of credentials.
Write the JSON object to a file outside that folder, and run: sluice task submit %[1]s FILE
End of task %[1]s.`, queue.ID(task), task.Kind, task.Instructions, task.Schema, task.Pack, task.Question, inert.Line(q.Repo.Root))
	_, err = fmt.Println(inertCode(text))
	return err
}

// inertCode is inert.Text for code, whose tabs must stay.
func inertCode(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		parts := strings.Split(line, "\t")
		for j, part := range parts {
			parts[j] = inert.Visible(part)
		}
		lines[i] = inert.Commands(strings.Join(parts, "\t"))
	}
	return strings.Join(lines, "\n")
}

func (a *app) taskSubmitCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{Use: "submit ID [FILE]", Short: "Hand in a task's answer, from FILE or else stdin", Args: argumentCount(1, 2)}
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
		state, err := stateOf(ctx, q)
		if err != nil {
			return err
		}
		if asJSON {
			return report.JSONLine(os.Stdout, struct {
				queue.Receipt
				queueState
			}{receipt, state})
		}
		head, tail := "Accepted.", state.String()
		if !receipt.Accepted {
			head, tail = "Rejected:", "Mend these and submit the whole answer again. A finding or verdict that fails a second time does not count."
		} else if len(receipt.Faults) > 0 {
			head = "Accepted, but these parts did not count:"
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
	data, err := io.ReadAll(io.LimitReader(in, queue.MaxAnswer+1))
	if len(data) > queue.MaxAnswer {
		return "", fmt.Errorf("the answer is larger than %d MB; shorten it", queue.MaxAnswer>>20)
	}
	if err == nil {
		data, err = repo.Decode(data)
	}
	if err != nil {
		return "", fmt.Errorf("cannot read the answer: %w", repo.Cause(err))
	}
	return string(data), nil
}
