package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/solo"
	"bullpen/net/duel"
)

func TestADuelMovesToAnotherProfileOnce(t *testing.T) {
	from, to, file := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "games.json")
	botLine(t, from)
	run(t, from, "", "export", file)
	exported, _ := os.ReadFile(file)
	for cause, bad := range map[string]string{
		"line 4": string(exported) + "x", "Game 1": strings.Replace(string(exported), `"sig"`, `"signed"`, 1) + "x",
	} {
		if o := run(t, to, bad, "import", "-"); o.exit != exitFailure || !strings.Contains(o.stderr, cause) {
			t.Errorf("%+v", o)
		}
	}
	for _, want := range []string{"Added 1 game.\n", "Added 0 games. 1 was here already.\n"} {
		if o := run(t, to, "", "import", file); o.stdout != want || run(t, to, "", "export").stdout != string(exported) {
			t.Errorf("%+v", o)
		}
	}
}

func TestVerifyIsNotTakenInByAnEndSignedAfterwards(t *testing.T) {
	dir := t.TempDir()
	line := botLine(t, dir)
	var game store.Game
	profile, err := store.Open(dir)
	check(t, err, json.Unmarshal([]byte(line), &game), profile.Close())
	// The guest begins its log again, and ends it before the lot.
	again, err := duel.New(game.Receipt.Pact, profile.Key(), duel.Hash{1}, duel.Instant{})
	check(t, err)
	_, err = again.Step(duel.Instant{}, duel.Resign{})
	check(t, err)
	forged, _ := json.Marshal(again.Saved().Receipt)
	game.Receipt.Events = game.Receipt.Events[:4]
	shorter, _ := json.Marshal(game.Receipt)

	if o := run(t, dir, string(forged), "verify", "-"); o.exit != exitOK || !strings.Contains(o.stdout, "only one player signed") || !strings.Contains(o.stderr, "does not prove") {
		t.Errorf("%+v", o)
	}
	if o := run(t, dir, string(forged), "verify", "-", "--json"); !strings.Contains(o.stdout, `"confirmed":false`) {
		t.Errorf("%+v", o)
	}
	for _, file := range []string{line + string(forged), string(forged) + line} {
		if o := run(t, dir, file, "verify", "-"); o.exit != exitFailure || !strings.Contains(o.stderr, "Receipt 2 contradicts an earlier one. The guest signed two") {
			t.Errorf("%+v", o)
		}
	}
	if o := run(t, dir, line+string(shorter)+line, "verify", "-"); o.exit != exitOK {
		t.Errorf("%+v", o)
	}
}

func TestAHugeFileIsRefusedAtItsFirstBadValue(t *testing.T) {
	for _, c := range []struct{ command, start, filler, cause string }{
		{"verify", `{"version":1,"events":[`, "{},", "larger than any real game"},
		{"verify", `{"receipt":{},"guesses":[`, "{},", "larger than any real game"},
		{"verify", "", "{}", "Receipt 1 is not valid"},
		{"import", `{"format":1,"games":[`, "0,", "Game 1"},
		{"import", `{"format":1,"games":[`, "{},", "Game 1"},
		{"import", `{"format":1,"games":[{"guesses":[`, "{},", "larger than any real game"},
		{"import", `{"format":1,"games":[`, "[", "line 1"},
		{"import", `{"more":[`, "0,", "not a file exported"},
	} {
		file := strings.NewReader(c.start + strings.Repeat(c.filler, 20<<20/len(c.filler)))
		o := runIn(t.Context(), Env{Stdin: file}, t.TempDir(), c.command, "-")
		if o.exit != exitFailure || !strings.Contains(o.stderr, c.cause) || file.Len() < 10<<20 {
			t.Errorf("%+v, with %d bytes unread: %+v", c, file.Len(), o)
		}
	}
}

// dailies returns the export of a player who won some dates at the first guess.
func dailies(t *testing.T, days ...solo.Day) string {
	t.Helper()
	var games []string
	for _, day := range days {
		won, err := solo.Game{Rules: board.Classic, Secret: day.Secret()}.Guess(day.Secret())
		check(t, err)
		game, err := json.Marshal(store.Game{ID: store.DayID(day), Mode: store.ModeDaily, Day: day, Started: day.Start().UTC()}.WithSolo(won).Public()) //nolint:gosec // the secret is the game's, and no credential
		check(t, err)
		games = append(games, string(game))
	}
	return "{\"format\":1,\"games\":[\n" + strings.Join(games, ",\n") + "\n]}\n"
}

func TestADailyFromTheFutureIsRefused(t *testing.T) {
	o := run(t, t.TempDir(), dailies(t, 1, solo.DayAt(time.Now())+2), "import", "-")
	if o.exit != exitFailure || !strings.Contains(o.stderr, "Game 2") || !strings.Contains(o.stderr, "date still to come") {
		t.Errorf("%+v", o)
	}
}

func TestOnlyATerminalIsShownAnImportsProgress(t *testing.T) {
	for _, terminal := range []bool{true, false} {
		o := runIn(t.Context(), Env{Stdin: strings.NewReader(dailies(t, 1, 2)), Terminal: terminal}, t.TempDir(), "import", "-")
		wiped := strings.Contains(o.stderr, "Games checked: 1") && strings.HasSuffix(o.stderr, " \r")
		if o.stdout != "Added 2 games.\n" || wiped != terminal || !terminal && o.stderr != "" {
			t.Errorf("%+v", o)
		}
	}
}

// A readerFunc is a function as an io.Reader.
type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestAStoppedCommandFailsWithoutWaitingForItsWork(t *testing.T) {
	for _, line := range []string{"verify -", "solve 1234=1b1c", "review --secret 4271 1234"} {
		ctx, stop := context.WithCancel(t.Context())
		hang := func([]byte) (int, error) {
			stop()
			<-t.Context().Done()
			return 0, io.EOF
		}
		var stderr strings.Builder
		exit := Run(ctx, Env{Stdin: readerFunc(hang), Stdout: writerFunc(hang), Stderr: &stderr}, strings.Fields(line+" --lang en"))
		if exit != exitFailure || !strings.Contains(stderr.String(), "Stopped before the end") {
			t.Errorf("%s: exit %d, %s", line, exit, &stderr)
		}
	}
}

func TestAStoppedImportChangesNothing(t *testing.T) {
	file := dailies(t, 2, 3, 4)
	for _, at := range []int{len(file) / 2, len(file)} {
		dir := t.TempDir()
		run(t, dir, dailies(t, 1), "import", "-")
		before := readProfile(t, dir)
		ctx, stop := context.WithCancel(t.Context())
		interrupt := readerFunc(func([]byte) (int, error) {
			stop()
			return 0, io.EOF
		})
		o := runIn(ctx, Env{Stdin: io.MultiReader(strings.NewReader(file[:at]), interrupt, strings.NewReader(file[at:]))}, dir, "import", "-")
		if o.exit != exitFailure || !strings.Contains(o.stderr, "Stopped before the end") || !bytes.Equal(readProfile(t, dir), before) {
			t.Errorf("at byte %d: %+v", at, o)
		}
	}
}

func readProfile(t *testing.T, dir string) []byte {
	t.Helper()
	file, err := os.ReadFile(filepath.Join(dir, "profile.db"))
	check(t, err)
	return file
}

func TestADamagedProfileIsExportedInPartAndThenRescued(t *testing.T) {
	dir, whole := t.TempDir(), dailies(t, 1, 2, 3)
	run(t, dir, whole, "import", "-")
	if o := run(t, dir, "", "rescue"); o.exit != exitFailure || !strings.Contains(o.stderr, "not damaged") {
		t.Errorf("%+v", o)
	}
	damaged := bytes.ReplaceAll(readProfile(t, dir), []byte(`"day":2`), []byte(`"day":6`))
	check(t, os.WriteFile(filepath.Join(dir, "profile.db"), damaged, 0o600))

	// An export that is not whole must not take the place of one that is.
	target := filepath.Join(t.TempDir(), "games.json")
	check(t, os.WriteFile(target, []byte(whole), 0o600))
	o := run(t, dir, "", "export", target)
	old, _ := os.ReadFile(target)
	part, _ := os.ReadFile(strings.TrimSuffix(target, ".json") + "-partial.json")
	if o.exit != exitFailure || !strings.Contains(o.stderr, "It lacks: Daily #2.") || string(old) != whole || string(part) != dailies(t, 1, 3) {
		t.Errorf("%+v: %s", o, part)
	}
	if o := run(t, dir, whole, "import", "-"); o.exit != exitFailure || !strings.Contains(o.stderr, "bullpen rescue") || !bytes.Equal(readProfile(t, dir), damaged) {
		t.Errorf("%+v", o)
	}

	var rescued store.Rescued
	check(t, json.Unmarshal([]byte(run(t, dir, "", "rescue", "--json").stdout), &rescued))
	if kept, _ := os.ReadFile(rescued.Old); fmt.Sprint(rescued.Games, rescued.Lost, rescued.Key) != "2 [day-2] true" || !bytes.Equal(kept, damaged) {
		t.Errorf("%+v", rescued)
	}
	if o := run(t, dir, whole, "import", "-"); o.stdout != "Added 1 game. 2 were here already.\n" || run(t, dir, "", "export").stdout != whole {
		t.Errorf("%+v", o)
	}
}

func TestRenewChangesTheKeyAndKeepsTheGames(t *testing.T) {
	dir := t.TempDir()
	botLine(t, dir)
	games, before := run(t, dir, "", "export").stdout, run(t, dir, "").launch.Player.Snapshot().Me
	var renewed renewedJSON
	check(t, json.Unmarshal([]byte(run(t, dir, "", "renew", "--json").stdout), &renewed))
	if now := run(t, dir, "").launch.Player.Snapshot().Me; now == before || now != renewed.ID || run(t, dir, "", "export").stdout != games {
		t.Errorf("from %s to %s, and told %+v", before, now, renewed)
	}
}

func TestWithNoProfileNothingIsWritten(t *testing.T) {
	file, nowhere := filepath.Join(t.TempDir(), "backup.json"), filepath.Join(t.TempDir(), "mistyped")
	check(t, os.WriteFile(file, []byte("good"), 0o600))
	for _, args := range [][]string{{"export", file}, {"export"}, {"backup", file}} {
		o := run(t, nowhere, "", args...)
		kept, _ := os.ReadFile(file)
		if _, made := os.Stat(nowhere); o.exit != exitFailure || !strings.Contains(o.stderr, "no profile in "+nowhere) || o.stdout != "" || string(kept) != "good" || made == nil {
			t.Errorf("%v: %+v", args, o)
		}
	}
}

func TestABackupMovesThePlayerAndIsNotLostToASlip(t *testing.T) {
	from, to, file := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "me.bullpen")
	botLine(t, from)
	ladder := run(t, from, "", "ladder", "--wait", "0s").stdout
	if o := run(t, from, "", "backup", file); o.exit != exitOK || !strings.Contains(o.stdout, "with 1 game. Keep it to yourself") {
		t.Fatalf("%+v", o)
	}
	run(t, to, dailies(t, 1), "import", "-")
	for command, cause := range map[string]string{"backup": "holds a key that would be lost", "export": "holds a key that would be lost", "import": "opened with Restore"} {
		if o := run(t, to, "", command, file); o.exit != exitFailure || !strings.Contains(o.stderr, cause) {
			t.Errorf("%s: %+v", command, o)
		}
	}
	var restored store.Restored
	check(t, json.Unmarshal([]byte(run(t, to, "", "restore", file, "--json").stdout), &restored))
	if got := run(t, to, "", "ladder", "--wait", "0s").stdout; restored.Games != 2 || restored.Added != 1 || restored.Old == "" || got != ladder || !strings.Contains(got, string(restored.Name)) {
		t.Errorf("got %+v, and the ladder\n%swas\n%s", restored, got, ladder)
	}

	damaged := t.TempDir()
	check(t, os.WriteFile(filepath.Join(damaged, "profile.db"), []byte("damaged"), 0o600))
	if o := run(t, damaged, run(t, from, "", "backup", "-").stdout, "restore", "-"); o.exit != exitOK || !strings.Contains(o.stdout, "You are now "+string(restored.Name)) {
		t.Errorf("%+v", o)
	}
	if o := run(t, to, dailies(t, 1), "restore", "-"); o.exit != exitFailure || !strings.Contains(o.stderr, "use Import") {
		t.Errorf("%+v", o)
	}
}

func TestARaceWhoseSheetCannotBeWrittenDoesNotBegin(t *testing.T) {
	export := filepath.Join(t.TempDir(), "games.json")
	check(t, os.WriteFile(export, []byte(dailies(t, 1)), 0o600))
	for _, path := range []string{filepath.Join(export, "results.csv"), export} {
		if o := run(t, t.TempDir(), "", "race", "--listen", "127.0.0.1:0", "--csv", path); o.exit != exitFailure || o.stdout != "" || !strings.Contains(o.stderr, path) {
			t.Errorf("%+v", o)
		}
	}
}

func TestABotNamesNoWinnerOrReasonForAnEndingThatRestsOnSilence(t *testing.T) {
	g := store.Game{Mode: store.ModeDuel, Result: board.Win, Reason: board.Forfeit, Opponent: store.Opponent{Name: "Bob"}}
	for asJSON, want := range map[bool]string{
		false: "Result pending. There is no word from Bob. The duel is settled when you two are next connected. Guesses: 0 to 0.\n",
		true:  `"result":"win","reason":"forfeit","confirmed":false`,
	} {
		var stdout strings.Builder
		con := &console{stdout: &stdout, json: asJSON}
		con.start(text.English)
		if err := printGame(con, g); err != nil || !strings.Contains(stdout.String(), want) {
			t.Errorf("got %s, %v", &stdout, err)
		}
	}
}
