package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bullpen/app/play"
	"bullpen/net/mailbox/mailboxtest"
	"bullpen/net/wan"
)

// serving runs a command until it ends or stop is called, and returns its first line. Stop returns the exit code.
func serving(t *testing.T, dir string, args ...string) (first []byte, stop func() int) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	printed, prints := io.Pipe()
	exit := make(chan int, 1)
	go func() {
		exit <- Run(ctx, Env{Stdout: prints, Stderr: io.Discard, Loopback: true}, append(args, "--json", "--data-dir", dir))
		_ = prints.Close() // a pipe's Close cannot fail
	}()
	lines := bufio.NewReader(printed)
	first, _ = lines.ReadBytes('\n')
	go func() { _, _ = io.Copy(io.Discard, lines) }()
	return first, func() int {
		cancel()
		return <-exit
	}
}

func TestBotsDuelByAnInvitationInAMessageThroughARelay(t *testing.T) {
	var (
		relay relayJSON
		made  invitationJSON
	)
	line, stopRelay := serving(t, t.TempDir(), "relay", "--port", "0")
	check(t, json.Unmarshal(line, &relay))
	line, stopHost := serving(t, t.TempDir(), "host", "--invite", "--relay", relay.Relay, "--bot", "club", "--name", "Ann", "--clock", "3m")
	check(t, json.Unmarshal(line, &made))
	inv, err := wan.FindInvitation(made.Invitation)
	check(t, err)

	if o := run(t, t.TempDir(), "", "join", made.Invitation); o.exit != exitOK || o.launch.Open != made.Invitation || o.launch.Player.Snapshot().Invitation != nil {
		t.Errorf("a window must only show it: %+v", o)
	}
	if o := run(t, t.TempDir(), "", "join", made.Invitation[:80]); o.exit != exitFailure || !strings.Contains(o.stderr, "invitation is damaged") {
		t.Errorf("%+v", o)
	}
	var clicked string
	env := Env{Stdout: io.Discard, Stderr: io.Discard, Loopback: true, Window: func(_ context.Context, l play.Launch) error { clicked = l.Open; return nil }}
	if exit := Run(t.Context(), env, []string{"--data-dir", t.TempDir(), made.Invitation[:80]}); exit != exitOK || clicked != made.Invitation[:80] {
		t.Errorf("a click on a link that is cut short: exit %d, at %q", exit, clicked)
	}
	inv.Addrs = nil
	o := run(t, t.TempDir(), "", "join", "Shall", "we?", inv.Link()+".", "--bot", "club", "--games", "2", "--json")
	if !made.Reachable || o.exit != exitOK || strings.Count(o.stdout, `"confirmed":true`) != 2 ||
		!strings.Contains(o.stderr, "Ann invites you to a duel: 4 digits, All different, Totals only, 3 min") {
		t.Errorf("%+v, %+v", made, o)
	}
	if host, relay := stopHost(), stopRelay(); host != exitOK || relay != exitOK {
		t.Errorf("exits %d and %d", host, relay)
	}
}

func TestARelayKeepsItsKeyAndNeverReplacesADamagedOne(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	name := func() wan.RelayName {
		line, stop := serving(t, dir, "relay", "--port", "0", "--address", "relay.example.org")
		stop()
		name, err := wan.ParseRelay(string(line))
		check(t, err)
		return name
	}
	first, path := name(), filepath.Join(dir, "relay.key")
	key, err := os.ReadFile(path)
	check(t, err, os.WriteFile(path, []byte(strings.ReplaceAll(string(key), "\n", "\r\n")), 0o600))
	if again := name(); again.ID != first.ID || first.Host != "relay.example.org" {
		t.Errorf("%v, and then %v", first, again)
	}
	check(t, os.WriteFile(path, key[:10], 0o600))
	if o := run(t, dir, "", "relay", "--port", "0"); o.exit != exitFailure || !strings.Contains(o.stderr, "relay.key: This file holds no relay") {
		t.Errorf("%+v", o)
	}
}

func TestACommandUsesAMailboxOnlyOnceItHasAgreed(t *testing.T) {
	t.Parallel()
	office, url := mailboxtest.Start(t)
	var made invitationJSON
	line, stopHost := serving(t, t.TempDir(), "host", "--invite", "--mailbox", url, "--bot", "club")
	defer stopHost()
	check(t, json.Unmarshal(line, &made))
	inv, err := wan.FindInvitation(made.Invitation)
	check(t, err)

	before := office.Requests()
	inv.Addrs = []netip.AddrPort{netip.MustParseAddrPort("127.0.0.1:1")}
	o := run(t, t.TempDir(), "", "join", inv.Link(), "--bot", "club", "--mailbox", "ntfy.example.org")
	if o.exit != exitFailure || !strings.Contains(o.stderr, "add --mailbox "+url) || office.Requests() != before {
		t.Errorf("%+v, after %d requests", o, office.Requests()-before)
	}
	o = run(t, t.TempDir(), "", "join", inv.Link(), "--bot", "club", "--games", "1", "--json", "--mailbox", url)
	if !made.Reachable || o.exit != exitOK || !strings.Contains(o.stdout, `"confirmed":true`) || !strings.Contains(o.stderr, "Through the mailbox") {
		t.Errorf("%+v, %+v", made, o)
	}
}
