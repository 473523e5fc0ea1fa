package cli

import (
	"context"
	"encoding/json"
	"io"
	"path"
	"strings"
	"sync"
	"testing"

	"bullpen/app/text"
	"bullpen/app/web"
	"bullpen/app/web/webtest"
	"bullpen/board"
	"bullpen/net/lobby"
)

var (
	phoneNames   = [2]lobby.Name{"Ann", "Bob"}
	phoneSecrets = [2]board.Code{"4271", "0586"}
)

// both has two phones act at once, since one that does not poll is away.
func both(t *testing.T, act func(side int) error) {
	t.Helper()
	var (
		acting sync.WaitGroup
		errs   [2]error
	)
	for side := range errs {
		acting.Go(func() { errs[side] = act(side) })
	}
	acting.Wait()
	check(t, errs[:]...)
}

// moveIn makes a move once the page has a view.
func moveIn(ctx context.Context, p *webtest.Phone, view web.View, m web.Move) error {
	s, err := p.Await(ctx, func(s web.State) bool { return s.View == view && (s.MaySend || m.Code == "") })
	if m.Board = s.Board; err == nil {
		_, err = p.Move(ctx, m)
	}
	return err
}

func awaitView(ctx context.Context, p *webtest.Phone, view web.View) error {
	_, err := p.Await(ctx, func(s web.State) bool { return s.View == view })
	return err
}

// startDuel has two new phones join, agree to a duel and pick their secrets.
func (r heldPort) startDuel(t *testing.T) [2]*webtest.Phone {
	t.Helper()
	ctx, pair := t.Context(), [2]*webtest.Phone{r.phone(t), r.phone(t)}
	both(t, func(side int) error {
		return moveIn(ctx, pair[side], web.ViewDoor, web.Move{Act: web.Join, Name: string(phoneNames[side])})
	})
	both(t, func(side int) error {
		return pair[side].Press(ctx, []web.Act{"challenge", "accept"}[side], phoneNames[1-side])
	})
	both(t, func(side int) error {
		return moveIn(ctx, pair[side], web.ViewPicking, web.Move{Act: web.Ready, Code: phoneSecrets[side]})
	})
	both(t, func(side int) error { return awaitView(ctx, pair[side], web.ViewPlaying) })
	return pair
}

// rest stops the command, and returns what it has printed since it was last read.
func (r heldPort) rest(t *testing.T) string {
	t.Helper()
	r.cancel()
	printed, err := io.ReadAll(r.stdout)
	if exit := <-r.exit; err != nil || exit != 0 {
		t.Fatalf("exit %d, %v", exit, err)
	}
	return string(printed)
}

func TestPhonesPrintsEachDuelOnceAndGoesOnAfterAStop(t *testing.T) {
	dir := t.TempDir()
	first := hold(t, "phones", dir)
	pair := first.startDuel(t)
	if printed := first.rest(t); printed != "" {
		t.Errorf("before the end it prints %q", printed)
	}

	held := hold(t, "phones", dir)
	if held.url != first.url {
		t.Fatalf("%s is taken up as %s", first.url, held.url)
	}
	both(t, func(side int) error {
		if side == 0 {
			return awaitView(t.Context(), pair[side], web.ViewEnding)
		}
		return moveIn(t.Context(), pair[side], web.ViewPlaying, web.Move{Act: web.Resign})
	})
	line, err := held.stdout.ReadString('\n')
	var ended watchedJSON
	check(t, err, json.Unmarshal([]byte(line), &ended))
	players := map[lobby.Name]duellistJSON{ended.Host.Name: ended.Host, ended.Guest.Name: ended.Guest}
	revealed := [2]board.Code{players["Ann"].Secret, players["Bob"].Secret}
	if !ended.Confirmed || ended.Reason != board.Resigned || ended.Winner != players["Ann"].ID || revealed != phoneSecrets {
		t.Errorf("got %s", line)
	}
	if printed := held.rest(t); printed != "" {
		t.Errorf("it also prints %q", printed)
	}
	if o := run(t, dir, `{"url":"`+held.url+`"}`+"\n"+line, "verify", "-"); o.exit != 0 {
		t.Errorf("verify gives %+v", o)
	}
	for _, noReceipt := range []string{`{"url":"x"}`, line + `{"url":"x","events":[]}`} {
		if o := run(t, dir, noReceipt, "verify", "-"); o.exit != exitFailure {
			t.Errorf("verify gives %+v", o)
		}
	}
	if next := hold(t, "phones", dir); path.Base(next.url) == path.Base(held.url) {
		t.Errorf("with no duel under way, %s is kept", next.url)
	}
}

func TestPhonesPlayOnTheTermsOfTheFlags(t *testing.T) {
	held := hold(t, "phones", t.TempDir(), "--digits", "5", "--clock", "3m", "--increment", "2s", "--grace", "90s")
	s, err := held.phone(t).Poll(t.Context(), "")
	if terms := strings.Join(s.Terms, text.Dot); err != nil || terms != "5 digits · All different · Totals only · 3 min + 2 s · Grace 1 min 30 s" {
		t.Errorf("got %q, %v", terms, err)
	}
	for _, flags := range [][]string{{"--clock", "1s"}, {"--listen", "nowhere"}, {"stray"}} {
		if o := run(t, t.TempDir(), "", append([]string{"phones"}, flags...)...); o.exit != exitUsage || o.stdout != "" {
			t.Errorf("%q gives %+v", flags, o)
		}
	}
}

func TestPhonesLeavesAStoppedRaceItsAddress(t *testing.T) {
	dir := t.TempDir()
	first := hold(t, "race", dir)
	first.stop()
	hold(t, "phones", dir).stop()
	if again := hold(t, "race", dir); path.Base(again.url) != path.Base(first.url) {
		t.Errorf("%s is taken up as %s", first.url, again.url)
	}
}
