package cli

import (
	"context"

	"github.com/spf13/cobra"

	"bullpen/app/text"
)

func completionCommand(con *console) command {
	shells := []string{"bash", "zsh", "fish", "powershell"}
	return command{
		name:     "completion",
		summary:  "command.completion",
		details:  "command.completion_details",
		operands: operands{usage: "usage.shell", least: 1, most: 1, choices: shells},
		examples: []string{
			"source <(bullpen completion bash)",
			"bullpen completion fish | source",
			"bullpen completion powershell | Out-String | Invoke-Expression",
		},
		run: func(_ context.Context, args []string) error { return printCompletion(con, args[0]) },
	}
}

func printCompletion(con *console, shell string) error {
	const withDescriptions = true
	// A script knows only the program's name, and asks the program at each press of Tab.
	root := &cobra.Command{Use: programName}
	switch shell {
	case "bash":
		return root.GenBashCompletionV2(con.stdout, withDescriptions)
	case "zsh":
		return root.GenZshCompletion(con.stdout)
	case "fish":
		return root.GenFishCompletion(con.stdout, withDescriptions)
	case "powershell":
		return root.GenPowerShellCompletionWithDesc(con.stdout)
	}
	return misuse(con.texts().T("cli.unknown_shell", text.With{"Word": shell}))
}
