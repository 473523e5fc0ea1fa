// Package tournamenttest plays tournaments for tests, through the real core and with duels that are really signed.
package tournamenttest

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/board/pairing"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/seats"
	"bullpen/net/tournament"
)

// A TB is the part of a test that a club needs.
type TB interface {
	Helper()
	Fatal(...any)
}

// A Club is a tournament and its players. A refusal that the test has not asked for ends the test.
type Club struct {
	*tournament.Tournament
	Opening tournament.Opening
	Random  *rand.Rand

	tb      TB
	journal []tournament.Event
	keys    map[peer.ID]crypto.PrivKey
}

// New returns one with some players, who are numbered from 1.
func New(tb TB, plan tournament.Plan, names ...lobby.Name) *Club {
	c := &Club{
		Opening: tournament.Opening{ID: duel.Hash{7}, Plan: plan}, tb: tb, keys: map[peer.ID]crypto.PrivKey{},
		Random: rand.New(rand.NewPCG(1, 2)), //nolint:gosec // a test is seeded
	}
	c.Crash()
	for _, name := range names {
		c.Join(name)
	}
	return c
}

func (c *Club) check(errs ...error) {
	c.tb.Helper()
	if err := errors.Join(errs...); err != nil {
		c.tb.Fatal(err)
	}
}

// Journal returns all that has been saved.
func (c *Club) Journal() []tournament.Event {
	if c.Tournament != nil {
		c.journal = append(c.journal, c.Collect().Save...)
	}
	return c.journal
}

// Crash leaves only the journal, as it comes back from JSON.
func (c *Club) Crash() {
	var journal []tournament.Event
	text, err := json.Marshal(c.Journal())
	c.check(err, json.Unmarshal(text, &journal))
	c.Tournament, err = tournament.Recall(c.Opening, journal)
	c.check(err)
}

// Newcomer returns the request for a seat of a player with a new key, at a computer of their own.
func (c *Club) Newcomer(name lobby.Name) seats.Event {
	key, _, err := crypto.GenerateEd25519Key(rand.NewChaCha8([32]byte{byte(len(c.keys)), byte(len(c.keys) >> 8)}))
	c.check(err)
	id, err := peer.IDFromPrivateKey(key)
	c.check(err)
	c.keys[id] = key
	return seats.Event{
		Kind: seats.Joins, Key: seats.KeyOf(id), From: seats.Origin{Machine: id.String()},
		Name: name, Alias: lobby.Name(fmt.Sprint("Ox ", len(c.keys))),
	}
}

// Join seats a new player.
func (c *Club) Join(name lobby.Name) {
	join := c.Newcomer(name)
	join.Anew = true
	c.Do(tournament.Seating(join))
}

// Key returns that of a player's seat.
func (c *Club) Key(p pairing.Player) seats.Key { return seats.KeyOf(c.Results().Player(p).ID) }

// Do takes some events.
func (c *Club) Do(events ...tournament.Event) {
	c.tb.Helper()
	for _, e := range events {
		c.check(c.Step(e))
	}
}

// Start starts the next round, or else a play-off.
func (c *Club) Start() {
	c.tb.Helper()
	if o := c.Overview(); len(o.PlayOff.Matches) > 0 {
		c.Do(tournament.Event{Kind: tournament.PlayOff, Round: o.PlayOff})
	} else {
		c.Do(tournament.Event{Kind: tournament.Start, Round: o.Next})
	}
}

// Wait lets time pass.
func (c *Club) Wait(span time.Duration) {
	for ; span > 0; span -= time.Second {
		c.Pass(time.Second)
	}
}

// Fixture returns a player's match.
func (c *Club) Fixture(p pairing.Player) tournament.Fixture {
	c.tb.Helper()
	sight, err := c.Sight(c.Key(p))
	c.check(err)
	if sight.Match == nil {
		c.tb.Fatal("no match for ", p)
	}
	return *sight.Match
}

// Say has a player say Ready.
func (c *Club) Say(p pairing.Player) { c.Ready(c.Key(p), c.Fixture(p).Slot) }

// Sit has a player and their opponent say Ready, and pick their secrets. Both show the organiser.
func (c *Club) Sit(p pairing.Player) *Duel {
	c.tb.Helper()
	d := c.Begin(c.Fixture(p).Pact)
	for _, player := range d.Players {
		c.Say(player)
	}
	d.Show(match.Host, match.Guest)
	return d
}

// Win has a player win their next duel, after a few guesses each.
func (c *Club) Win(p pairing.Player) {
	c.tb.Helper()
	d := c.Sit(p)
	d.Miss(4 + c.Random.IntN(6))
	d.Crack(p)
	d.Show(match.Host, match.Guest)
}

// Finish plays the rest of the round, with winners by chance.
func (c *Club) Finish() {
	for c.Phase() == tournament.Running {
		rounds := c.Results().Rounds
		for _, m := range rounds[len(rounds)-1].Matches {
			if !m.Over() {
				c.Win(m.Players[c.Random.IntN(2)])
			}
		}
	}
}

// A Duel is both sides of one.
type Duel struct {
	Players [2]pairing.Player
	Cut     bool // nothing passes between the two

	club  *Club
	sides [2]*duel.Duel
	now   duel.Instant
}

// Begin returns a duel of two of the club's keys in which both have picked, and of which the organiser knows nothing.
func (c *Club) Begin(pact duel.Pact) *Duel {
	d := &Duel{club: c}
	lots := [2]duel.Hash{{byte(c.Random.Uint32()), 1}, {byte(c.Random.Uint32()), 2}}
	pact.LotSeal = duel.SealLot(lots[match.Host])
	for _, side := range match.Sides {
		var err error
		d.sides[side], err = duel.New(pact, c.keys[pact.Player(side)], lots[side], d.now)
		c.check(err)
		d.Players[side] = c.Member(seats.KeyOf(pact.Player(side))).Number
	}
	d.Step(match.Guest, duel.Hail{})
	for _, side := range match.Sides {
		d.Step(side, duel.Ready{Secret: pact.Terms.Random(c.Random)})
	}
	return d
}

// Step plays one side's input, and all that follows from it.
func (d *Duel) Step(side match.Side, in duel.Input) {
	out, err := d.sides[side].Step(d.now, in)
	d.club.check(err)
	for i := 0; i < len(out.Send) && !d.Cut; i++ {
		d.Step(side.Other(), out.Send[i])
	}
}

// View returns a side's.
func (d *Duel) View(side match.Side) duel.View { return d.sides[side].View() }

// Receipt returns what a side holds.
func (d *Duel) Receipt(side match.Side) duel.Receipt { return d.sides[side].Saved().Receipt }

// Wait lets so many seconds pass for both.
func (d *Duel) Wait(seconds int) {
	for range seconds {
		d.now.Up += time.Second
		d.Step(match.Host, duel.Tick{})
		d.Step(match.Guest, duel.Tick{})
	}
}

func (d *Duel) mover() match.Side {
	if d.View(match.Host).MyTurn() {
		return match.Host
	}
	return match.Guest
}

// Miss plays so many guesses in all. Each fits its player's rows if it can, and none is right.
func (d *Duel) Miss(guesses int) {
	for range guesses {
		side := d.mover()
		v, secret := d.View(side), d.View(side.Other()).Secret
		codes := v.Pact.Terms.Codes()
		codes = codes[d.club.Random.IntN(len(codes)/2):]
		fits := func(code board.Code) bool { return code != secret && board.Fits(code, v.Match.Players[side].Rows) }
		guess := codes[max(0, slices.IndexFunc(codes, fits))]
		if guess == secret {
			guess = codes[1]
		}
		d.Step(side, duel.Guess{Code: guess})
	}
}

// Crack has a player guess right at their next turn.
func (d *Duel) Crack(p pairing.Player) {
	if d.Players[d.mover()] != p {
		d.Miss(1)
	}
	side := d.mover()
	d.Step(side, duel.Guess{Code: d.View(side.Other()).Secret})
}

// Show has some sides send the organiser all that they hold.
func (d *Duel) Show(sides ...match.Side) {
	for _, side := range sides {
		r := d.Receipt(side)
		d.club.check(d.club.Send(seats.KeyOf(r.Pact.Player(side)), r))
	}
}

// Send shows the organiser a receipt, in pieces.
func (c *Club) Send(from seats.Key, r duel.Receipt) (err error) {
	pact := &r.Pact
	for events := range slices.Chunk(r.Events, duel.PieceSize) {
		err, pact = errors.Join(err, c.Show(from, duel.Piece{Pact: pact, Events: events})), nil
	}
	return err
}
