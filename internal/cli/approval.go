package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/sluice/sluice"
	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/inert"
)

// ask puts an approval request to the user. Anything but a yes is a no.
func ask(ctx context.Context, in io.Reader, out io.Writer, request sluice.ApprovalRequest, language i18n.Language) bool {
	root := inert.Line(request.Root)
	if len(request.Files) == 0 {
		fmt.Fprintln(out, i18n.Text{
			EN:  "%s sluice:ignore comments in %s would hide findings.",
			One: "%s sluice:ignore comment in %s would hide a finding.",
			JA:  "%[2]s の sluice:ignore コメント %[1]s 件が検出結果を抑制しようとしています。"}.In(language, request.IgnoreComments, root))
	} else {
		fmt.Fprintln(out, i18n.Text{
			EN: "These files in %s, and its sluice:ignore comments, can hide findings:",
			JA: "%s の次のファイルと sluice:ignore コメントは、検出結果を隠すことができます。"}.In(language, root))
	}
	for _, file := range request.Files {
		fmt.Fprintln(out, " ", inert.Line(file))
	}
	fmt.Fprint(out, i18n.Text{EN: "Do you trust this repository to do so? [y/N] ", JA: "このリポジトリを信頼して適用しますか? [y/N] "}.In(language))

	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(in).ReadString('\n') // a closed input gives no yes
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	defer fmt.Fprintln(out)
	select {
	case word := <-answer:
		return word == "y" || word == "yes"
	case <-ctx.Done():
		return false
	}
}
