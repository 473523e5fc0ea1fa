package duel

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"bullpen/board"
	"bullpen/board/match"
)

// TestTranscripts plays every duel in testdata/*.txt. testdata/README.md
// describes the commands.
func TestTranscripts(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no transcripts")
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, duel := range strings.Split("\n"+string(text), "\n== ")[1:] {
			title, script, _ := strings.Cut(duel, "\n")
			t.Run(title, func(t *testing.T) {
				if w := replay(script); len(w.broken) > 0 {
					t.Error(strings.Join(w.broken, "\n"))
				}
			})
		}
	}
}

func replay(script string) *world {
	var w *world
	for line := range strings.Lines(script) {
		line, _, _ = strings.Cut(line, "#")
		switch words := strings.Fields(line); {
		case len(words) == 0:
		case w == nil:
			w = parseWorld(words)
		default:
			w.do(words)
		}
	}
	return w
}

func parseSide(word string) match.Side {
	return match.Side(slices.Index([]string{"host", "guest"}, word))
}

func parseWorld(words []string) *world {
	terms, starter := match.Standard, match.Host
	var (
		cheats [2]trick
		pace   Pace
	)
	for _, word := range words[1:] {
		switch key, value, _ := strings.Cut(word, "="); key {
		case "digits":
			terms.Digits = must(strconv.Atoi(value))
		case "repeats":
			terms.Repeats = must(strconv.ParseBool(value))
		case "format":
			terms.Format = board.Format(value)
		case "clock":
			terms.Clock = match.SecondsOf(must(time.ParseDuration(value)))
		case "increment":
			terms.Increment = match.SecondsOf(must(time.ParseDuration(value)))
		case "grace":
			terms.Grace = match.SecondsOf(must(time.ParseDuration(value)))
		case "pace":
			pace = Pace(must(time.ParseDuration(value)))
		case "starter":
			starter = parseSide(value)
		default:
			cheats[parseSide(key)] = trick(value)
		}
	}
	return newWorld(terms, starter, cheats, pace)
}

func (w *world) do(words []string) {
	switch words[0] {
	case "wait":
		w.wait(must(time.ParseDuration(words[1])))
	case "delay":
		w.delay = must(time.ParseDuration(words[1]))
	case "shuffle":
		w.shuffle = must(time.ParseDuration(words[1]))
	case "pace":
		w.relink(Pace(must(time.ParseDuration(words[1]))))
	case "duplicate":
		w.duplicate = must(strconv.ParseBool(words[1]))
	case "cut", "heal":
		for _, m := range w.machines {
			m.muted, m.jammed = words[0] == "cut", false
		}
	case "finish":
		w.finish()
	default:
		w.machines[parseSide(words[0])].do(w, words[1], words[2:])
	}
}

func (m *machine) do(w *world, verb string, args []string) {
	switch verb {
	case "ready":
		m.salts++
		m.move(w, Ready{board.Code(args[0]), Hash{byte(m.side), m.salts}}, args[1:])
	case "guess":
		m.move(w, Guess{board.Code(args[0])}, args[1:])
	case "resign":
		m.move(w, Resign{}, args)
	case "sees":
		m.expect(w, args)
	case "mute":
		m.muted = true
	case "lose":
		m.losing++
	case "cut-off":
		w.cutOff = true
		_ = w.step(m, CutOff{})
	case "jam":
		m.jammed = true
	case "unplug", "plug":
		m.offline = verb == "unplug"
		_ = w.step(m, Link{Up: !m.offline})
	case "sleep":
		m.asleep = true
	case "wake":
		m.asleep = false
		_ = w.step(m, Link{Up: !m.offline})
	case "crash":
		m.duel = nil
	case "doom":
		m.doom = args[0]
	case "reboot":
		m.duel, m.boots, m.booted = nil, m.boots+1, w.now
		w.jumped = w.jumped || m.skew != 0
	case "jump":
		m.skew += must(time.ParseDuration(args[0]))
		w.jumped = w.jumped || m.duel == nil
		if m.duel != nil && m.boots > 0 {
			w.jumped = true
		}
	case "backup":
		m.backup = m.disk
	case "restore":
		m.duel, m.disk, w.restored = nil, m.backup, true
	case "start":
		if m.duel == nil {
			w.restart(m)
		}
	default:
		panic("unknown command " + verb)
	}
}

// move plays an input. "refused WORD" expects an error with that word, and
// "maybe" accepts any.
func (m *machine) move(w *world, in Input, want []string) {
	err := w.step(m, in)
	switch {
	case len(want) == 0 && err != nil:
		w.broken = append(w.broken, fmt.Sprintf("%+v by the %s: %v", in, m.side, err))
	case len(want) == 2 && (err == nil || !strings.Contains(err.Error(), want[1])):
		w.broken = append(w.broken, fmt.Sprintf("%+v by the %s: got %v, want it refused for %q", in, m.side, err, want[1]))
	}
}

func (m *machine) expect(w *world, want []string) {
	v, them := m.duel.View(), m.side.Other()
	got := []string{
		"clock=" + v.LeftAt(m.side, w.instant(m)).Round(time.Second).String(),
		"their-clock=" + v.LeftAt(them, w.instant(m)).Round(time.Second).String(),
		"letters=" + strconv.Itoa(m.letters),
		"secret=" + string(v.Secrets[them]),
	}
	for name, p := range map[string]match.Player{"rows=": v.Match.Players[m.side], "their-rows=": v.Match.Players[them]} {
		var rows []string
		for _, row := range p.Rows {
			rows = append(rows, string(row.Guess)+":"+row.String())
		}
		got = append(got, name+strings.Join(rows, ","))
	}
	for word, is := range map[string]bool{
		"picking": v.MustPick(), "turn": v.MyTurn(), "waiting": !v.Over && !v.Running[m.side],
		"reconnecting": v.Silence > 0, "connected": v.Silence == 0, "verified": v.Verified, "final": v.Settled,
		"confirmed": v.Confirmed, "unconfirmed": v.Over && !v.Confirmed,
		string(v.Result.For(m.side)): v.Over, string(v.Result.Reason): v.Over,
	} {
		if is {
			got = append(got, word)
		}
	}
	for _, word := range want {
		if !slices.Contains(got, word) {
			w.broken = append(w.broken, fmt.Sprintf("at %v the %s does not see %s, but %v", w.now, m.side, word, got))
		}
	}
}
