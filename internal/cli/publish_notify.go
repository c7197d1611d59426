package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sluice/sluice/internal/notify"
	"github.com/sluice/sluice/internal/run"
)

// notifyFlags gives a command a webhook, which notify tells when the command has ended.
func notifyFlags(flags *pflag.FlagSet) {
	flags.String("notify-webhook", "", "post the outcome to this `URL` (safer in SLUICE_NOTIFY_WEBHOOK)")
	flags.Var(&notifyFormat{}, "notify-format", "the `FORMAT` of that post: generic (default), slack or discord")
}

type notifyFormat struct{ notify.Format }

func (f *notifyFormat) String() string { return string(f.Format) }
func (*notifyFormat) Type() string     { return "string" }
func (f *notifyFormat) Set(text string) (err error) {
	f.Format, err = notify.ParseFormat(text)
	return err
}

// notify posts a summary, if there is one and cmd has a webhook. A failure is only a warning.
func (a *app) notify(ctx context.Context, cmd *cobra.Command, summary *run.Summary) {
	flags := cmd.Flags()
	address, err := flags.GetString("notify-webhook")
	if err != nil || summary == nil {
		return
	}
	if !flags.Changed("notify-webhook") {
		address = os.Getenv("SLUICE_NOTIFY_WEBHOOK")
	}
	if address == "" {
		return
	}
	if offline, _ := flags.GetBool("offline"); offline {
		say("warning: the webhook was not told, because of --offline")
		return
	}
	format := notify.Format(flags.Lookup("notify-format").Value.String())
	// An interrupted run is news too.
	if err := notify.Post(context.WithoutCancel(ctx), address, format, summary, a.language); err != nil {
		say("warning: the webhook was not told: " + err.Error())
	}
}
