package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board/solver"
)

// standardStream stands in place of a file's name, for standard input or output.
const standardStream = "-"

// A console is a command's three streams, and the language and form in which it writes to them.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	terminal       bool // a line on stderr can be written over
	json           bool

	language text.Language // empty unless --lang is given
	// catalog is atomic because the work of a stopped command may still be opening a profile.
	catalog atomic.Pointer[text.Catalog]
}

func newConsole(env Env) *console {
	return &console{stdin: env.Stdin, stdout: env.Stdout, stderr: env.Stderr, terminal: env.Terminal}
}

// start loads the texts of a language. The empty one is the system's.
func (c *console) start(language text.Language) {
	c.language = language
	c.catalog.Store(text.In(language))
}

// prefer turns to a profile's language, if the profile has one and the command line has none.
func (c *console) prefer(language text.Language) {
	if c.language == "" && language != "" {
		c.catalog.Store(text.In(language))
	}
}

// texts returns the catalog in use. Opening a profile may change it.
func (c *console) texts() *text.Catalog { return c.catalog.Load() }

// print writes lines to stdout.
func (c *console) print(lines ...string) error {
	_, err := fmt.Fprintln(c.stdout, strings.Join(lines, "\n"))
	return err
}

// tell writes a line to stderr, where a failure to write has nowhere to be reported.
func (c *console) tell(line string) { _, _ = fmt.Fprintln(c.stderr, line) }

// say writes a text of the catalog to stderr.
func (c *console) say(id text.ID, values ...text.With) { c.tell(c.texts().T(id, values...)) }

// statusLine returns a function that writes over its last words. It writes nothing unless stderr is a terminal.
func (c *console) statusLine() func(words string) {
	width := 0
	return func(words string) {
		if c.terminal {
			_, _ = fmt.Fprint(c.stderr, "\r", strings.Repeat(" ", width), "\r", words)
			width = utf8.RuneCountInString(words)
		}
	}
}

// read hands over the file that an argument names, or standard input.
func (c *console) read(path string, take func(io.Reader) error) error {
	if path == standardStream {
		return take(c.stdin)
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close() //nolint:errcheck // it was only read
	return take(f)
}

// output is what a command prints with --json.
type output interface {
	store.Game | store.Imported | store.Rescued | store.Owner | store.Restored | renewedJSON |
		[]peerJSON | watchedJSON | []rungJSON | verdictJSON | invitationJSON | relayJSON | urlJSON |
		raceJSON | tournamentJSON |
		challengeJSON | reviewJSON | puzzleJSON | worksheetJSON | solveJSON | *solver.Tree
}

func printJSON[T output](c *console, value T) error { return json.NewEncoder(c.stdout).Encode(value) }

// printEither prints a value with --json, and otherwise some lines.
func printEither[T output](c *console, value T, lines ...string) error {
	if c.json {
		return printJSON(c, value)
	}
	return c.print(lines...)
}

// printList prints a list with --json, and otherwise its lines. If there are none, it says so on stderr.
func printList[T output](c *console, list T, lines []string, empty text.ID) error {
	if !c.json && len(lines) == 0 {
		c.say(empty)
		return nil
	}
	return printEither(c, list, lines...)
}

// notNull returns a list that JSON writes as [], and not as null, when it is empty.
func notNull[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
