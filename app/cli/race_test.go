package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"bullpen/app/store"
	"bullpen/app/web"
	"bullpen/app/web/webtest"
	"bullpen/board"
)

// A heldPort is a command that serves browsers, as it runs.
type heldPort struct {
	url    string
	stdout *bufio.Reader
	stop   func()
	cancel func()
	exit   <-chan int
}

// hold runs a command until it ends or is stopped.
func hold(t *testing.T, command, dir string, flags ...string) heldPort {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	out, in := io.Pipe()
	exit := make(chan int, 1)
	go func() {
		exit <- Run(ctx, Env{Stdout: in, Stderr: io.Discard, Loopback: true}, append([]string{command, "--json", "--lang", "en", "--data-dir", dir, "--listen", "localhost:0"}, flags...))
		_ = in.Close()
	}()
	lines := bufio.NewReader(out)
	stop := func() {
		cancel()
		_, _ = io.Copy(io.Discard, lines)
	}
	t.Cleanup(stop)
	line, err := lines.ReadBytes('\n')
	var first urlJSON
	check(t, err, json.Unmarshal(line, &first))
	return heldPort{url: first.URL, stdout: lines, stop: stop, cancel: cancel, exit: exit}
}

func (r heldPort) phone(t *testing.T) *webtest.Phone {
	t.Helper()
	p := webtest.NewPhone(&http.Transport{DisableKeepAlives: true})
	check(t, p.Load(t.Context(), r.url))
	return p
}

// crack plays a round by position, with repeats allowed, and returns its secret.
func crack(t *testing.T, p *webtest.Phone) board.Code {
	t.Helper()
	s, err := p.Await(t.Context(), func(s web.State) bool { return s.MaySend })
	check(t, err)
	for rows := s.Mine.Rows; len(rows) == 0 || !rows[len(rows)-1].Cracked(); rows = s.Mine.Rows {
		code := bytes.Repeat([]byte{'0' + byte(len(rows))}, 4)
		for place := range code {
			if len(rows) > 0 && rows[len(rows)-1].Marks[place] == 'E' {
				code[place] = rows[len(rows)-1].Guess[place]
			}
		}
		s, err = p.Move(t.Context(), web.Move{Act: web.Guess, Board: s.Board, Row: len(rows) + 1, Code: board.Code(code)})
		check(t, err)
	}
	return s.Mine.Rows[len(s.Mine.Rows)-1].Guess
}

func TestRacePrintsItsAddressAndItsResultsAndThenClosesItsPort(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "results.csv")
	flags := []string{"--rounds", "1", "--players", "1", "--format", "positions", "--repeats", "--csv", file}
	first := hold(t, "race", dir, flags...)
	first.stop()
	held := hold(t, "race", dir, flags...)
	if path.Base(held.url) != path.Base(first.url) {
		t.Fatalf("%s is taken up as %s", first.url, held.url)
	}

	p := held.phone(t)
	_, err := p.Move(t.Context(), web.Move{Act: web.Join, Name: "=Аня"})
	check(t, err)
	secret := crack(t, p)
	var results raceJSON
	check(t, json.NewDecoder(held.stdout).Decode(&results))
	player := results.Rounds[0].Players[0]
	sheet, err := os.ReadFile(file)
	if err != nil || results.Rounds[0].Secret != "" || player.Secret != secret || !player.Guesses[len(player.Guesses)-1].Cracked() || results.Standings[0].Points != 1 || !strings.Contains(string(sheet), "'=Аня") {
		t.Errorf("got %+v and %q, %v", results, sheet, err)
	}

	check(t, p.Load(t.Context(), held.url))
	if s, err := p.Poll(t.Context(), ""); err != nil || s.Outcome != board.Win {
		t.Errorf("a reload after the end shows %+v, %v", s, err)
	}
	held.stop()
	profile, err := store.Open(dir)
	check(t, err)
	port, err := profile.WebPort()
	check(t, err, profile.Close())
	if port.Code != "" {
		t.Errorf("the port is still known: %+v", port)
	}
}

func TestRaceGoesOnOnlyWithTheSamePlan(t *testing.T) {
	for flags, same := range map[string]bool{
		"--secrets 1234": true, "--same-number": true, "--secrets 4321": false, "": false,
		"--secrets 1234 --untimed": false, "--secrets 1234 --rounds 2": false,
	} {
		dir := t.TempDir()
		first := hold(t, "race", dir, "--secrets", "1234")
		first.stop()
		second := hold(t, "race", dir, strings.Fields(flags)...)
		second.stop()
		if (path.Base(first.url) == path.Base(second.url)) != same {
			t.Errorf("with %q, %s is followed by %s", flags, first.url, second.url)
		}
	}
}

func TestRaceOnTheOrganisersNumberSavesAWorkbook(t *testing.T) {
	file := filepath.Join(t.TempDir(), "marks.xlsx")
	held := hold(t, "race", t.TempDir(), "--rounds", "1", "--players", "1", "--digits", "3", "--secrets", "047", "--xlsx", file)
	p := held.phone(t)
	_, err := p.Move(t.Context(), web.Move{Act: web.Join, Name: "Ann"})
	s, failure := p.Await(t.Context(), func(s web.State) bool { return s.MaySend })
	check(t, err, failure)
	_, err = p.Move(t.Context(), web.Move{Act: web.Guess, Board: s.Board, Row: 1, Code: "047"})
	var results raceJSON
	check(t, err, json.NewDecoder(held.stdout).Decode(&results))
	book, err := os.ReadFile(file)
	if round := results.Rounds[0]; err != nil || round.Secret != "047" || round.Players[0].Secret != "047" || !bytes.HasPrefix(book, []byte("PK")) {
		t.Errorf("got %+v, %v", results, err)
	}
}
