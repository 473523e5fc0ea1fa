package web

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"time"
)

// An offer is what one game would show a browser.
type offer struct {
	game  Game
	state *State
	stale <-chan struct{}
}

// offers are those of every game, the one that has the page first.
type offers struct {
	list    []offer
	changed <-chan struct{} // is closed when the site has other games
}

func (s *Site) offersTo(v *visit) offers {
	games, changed := s.served()
	all, visitor := offers{changed: changed}, v.visitor()
	for _, game := range games {
		state, stale := game.Show(visitor)
		all.list = append(all.list, offer{game: game, state: &state, stale: stale})
	}
	slices.SortFunc(all.list, func(a, b offer) int {
		first, second := a.state.Priority, b.state.Priority
		return cmp.Or(
			cmp.Compare(second.Urgency, first.Urgency),
			second.Since.Compare(first.Since),
			cmp.Compare(a.state.Kind, b.state.Kind),
		)
	})
	isRaceOn := func(o offer) bool { return o.state.Kind == KindRace && o.state.Priority.Urgency == Current }
	switch shown := all.list[0].state; {
	case !slices.ContainsFunc(all.list[1:], isRaceOn):
	case shown.View == ViewEnding:
		shown.Status, shown.Buttons, shown.Requests = v.t.T("phone.race_next"), nil, nil // another duel would miss it
	case shown.View == ViewPicking, shown.View == ViewPlaying:
		shown.Subtitle = v.t.T("phone.race_waits")
	}
	return all
}

// shown returns the state that has the page, with its Version.
func (o offers) shown() State {
	state := *o.list[0].state
	still := state
	still.Clocks = slices.Clone(state.Clocks)
	for i, clock := range still.Clocks {
		if clock.Running {
			still.Clocks[i].Left = 0
		}
	}
	sum := sha256.Sum256(still.encoded())
	state.Version = hex.EncodeToString(sum[:8])
	return state
}

// stale returns the channel of the game of a kind, or nil if there is none.
func (o offers) stale(kind Kind) <-chan struct{} {
	for _, each := range o.list {
		if each.state.Kind == kind {
			return each.stale
		}
	}
	return nil
}

// takerOf returns the game whose board a move names, and otherwise the one that has the page.
// So a move that is late or repeated does not reach the game that has taken the page meanwhile.
func (o offers) takerOf(m Move) Game {
	for _, each := range o.list {
		if m.Board != "" && each.state.Board == m.Board {
			return each.game
		}
	}
	return o.list[0].game
}

// leaveEnding is for a browser that has joined a race. The duel that it played before must not come back afterwards.
func (o offers) leaveEnding(v Visitor) {
	for _, each := range o.list[1:] {
		if each.state.View == ViewEnding {
			_ = each.game.Play(v, Move{Act: ToLobby, Target: Target(each.state.Board)}) // at worst the ending stays
		}
	}
}

func (s State) encoded() []byte {
	text, _ := json.Marshal(s) //nolint:gosec // the secret is the player's own; plain fields cannot fail
	return text
}

// gainedTime reports whether a clock has been put forward since an earlier state of the same Version.
func (s State) gainedTime(earlier State) bool {
	return !slices.EqualFunc(s.Clocks, earlier.Clocks, func(now, then Clock) bool { return now.Left <= then.Left })
}

// serveState answers as soon as the state is not the one that the page has, and otherwise after a while.
// Only the next poll shows that a page is still there: writing tells nothing of a phone that has vanished.
func (s *Site) serveState(v *visit) {
	replaced, done := s.beginPoll(v.browser())
	defer done()
	all := s.offersTo(v)
	s.attend(all.list[0].game, v.browser())
	first := all.shown()
	state, had := first, v.r.URL.Query().Get("after")
	expiry := time.After(s.crowd.limits.hold)
	for holding := true; holding && state.Version == had && !state.gainedTime(first); {
		select {
		case <-all.changed:
		case <-all.stale(KindRace):
		case <-all.stale(KindDuel):
		case <-expiry:
			holding = false
		case <-replaced:
			holding = false
		case <-s.life.Done():
			holding = false
		case <-v.r.Context().Done():
			return
		}
		all = s.offersTo(v)
		state = all.shown()
	}
	switch {
	case errors.Is(context.Cause(s.life), errShut):
		v.refuse(http.StatusGone, v.t.T("phone.closed"))
	case state.Version == had && state.View == ViewLobby: // which is long in a full room, and has no clock to set
		v.w.WriteHeader(http.StatusNoContent)
	default:
		v.sendState(state)
	}
}

// beginPoll releases a browser's last poll, since a browser has only six connections for all its tabs.
// It returns the channel that the next poll closes.
func (s *Site) beginPoll(b Browser) (replaced <-chan struct{}, done func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if last, held := s.polls[b]; held {
		close(last)
	}
	mine := make(chan struct{})
	s.polls[b] = mine
	return mine, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.polls[b] == mine {
			delete(s.polls, b)
		}
	}
}

// attend has a game count a browser as present for a while, or until the site ends.
func (s *Site) attend(game Game, b Browser) {
	s.mu.Lock()
	ended := s.life.Err() != nil
	if !ended {
		s.running.Add(1)
	}
	s.mu.Unlock()
	if ended {
		return
	}
	leave := game.Attend(b)
	span, cancel := context.WithTimeout(s.life, s.crowd.limits.attend)
	context.AfterFunc(span, func() {
		defer s.running.Done()
		cancel()
		leave()
	})
}
