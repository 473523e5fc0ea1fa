package store

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/solo"
	"bullpen/net/duel"
)

// playDuel has a key host duel n through the real core. Each of the codes is a
// move: the two secrets, and then guesses. It shows the host's record at every save.
func playDuel(key crypto.PrivKey, n int, codes []board.Code, save func(d Duel, kept int)) {
	playBothSides([2]crypto.PrivKey{key, seed{byte(n % 2), 1}.key()}, n, codes, func(side match.Side, d Duel, kept int) {
		if side == match.Host {
			save(d, kept)
		}
	})
}

// playBothSides plays duel n between a host's key and a guest's, and shows each side's record at its saves.
func playBothSides(keys [2]crypto.PrivKey, n int, codes []board.Code, save func(side match.Side, d Duel, kept int)) {
	lot := duel.Hash{1}
	pact := duel.Pact{Terms: match.Standard, LotSeal: duel.SealLot(lot), Rematch: duel.Rematch{Of: duel.Hash{1, byte(n), byte(n >> 8)}}}
	pact.Host, _ = peer.IDFromPrivateKey(keys[match.Host])
	pact.Guest, _ = peer.IDFromPrivateKey(keys[match.Guest])
	var (
		sides [2]*duel.Duel
		now   duel.Instant
		step  func(match.Side, duel.Input)
	)
	for _, side := range match.Sides {
		sides[side], _ = duel.New(pact, keys[side], lot, now)
	}
	g := Game{Mode: ModeDuel, Started: solo.Day(1).Start().UTC().Add(time.Duration(n) * time.Minute), Opponent: Opponent{Name: "Ox"}}
	step = func(side match.Side, in duel.Input) {
		now.Up += time.Millisecond
		out, _ := sides[side].Step(now, in)
		if v := sides[side].View(); out.Save {
			g.MySecret = v.Secret
			save(side, Duel{Game: g.WithState(v.State, side), Saved: sides[side].Saved(), Settled: v.Settled}, out.Kept)
		}
		for _, m := range out.Send {
			step(side.Other(), m)
		}
	}
	step(match.Guest, duel.Hail{})
	for i, code := range codes {
		if i < 2 {
			step(match.Side(i), duel.Ready{Secret: code})
		} else {
			step(match.Side(i%2), duel.Guess{Code: code})
		}
	}
}

var wholeDuel = []board.Code{"4271", "0586", "1234", "5678", "0586"}

// played returns a profile of dailies, three duels and one more under way, saved move by move.
func played(tb testing.TB) *Profile {
	tb.Helper()
	dir := tb.TempDir()
	check(tb, writeProfile(filepath.Join(dir, fileName), seed{7}, defaultSettings, nil))
	p := open(tb, dir)
	p.db.NoSync = true
	for day := solo.Day(1); day <= 30; day++ {
		check(tb, p.SaveGame(daily(day, "0123")), p.SaveGame(daily(day, "0123", day.Secret())))
	}
	for n, codes := range [][]board.Code{wholeDuel, wholeDuel, wholeDuel, wholeDuel[:4]} {
		check(tb, p.Set(func(s *Settings) { s.Name, s.Zoom = "Brisk Heifer", 100+n }))
		playDuel(p.Key(), n, codes, func(d Duel, kept int) { check(tb, p.SaveDuel(d, kept)) })
	}
	return p
}

// contents spells out each game of a profile, with all that is known of it.
func contents(tb testing.TB, p *Profile) map[GameID]string {
	tb.Helper()
	ids, err := p.History()
	check(tb, err)
	all := map[GameID]string{}
	for _, id := range ids {
		g, err := p.Game(id)
		check(tb, err)
		all[id] = fmt.Sprint(g)
		if d, err := p.Duel(id); err == nil {
			d.Saved.Private = duel.Private{}
			all[id] = fmt.Sprint(d)
		}
	}
	return all
}
