package watching

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/board"
	"bullpen/board/match"
	"bullpen/net/duel"
)

const (
	// keptAccounts is how many of a player's duels are held whole. Of earlier ones only the IDs are.
	keptAccounts = 8
	// liveAfter is how long a duel must have been seen to run, to be more than an old one sent again at one go.
	liveAfter = time.Second
)

// An account is a duel as one of its players has shown it. Signatures prove its moves, but not that it is
// the present duel, nor that the player ever sent the opponent its own last events.
type account struct {
	Watched
	by    match.Side
	begun time.Duration // when its first piece came
	live  bool          // it was seen to go on for liveAfter
	alone bool          // the other player was not there to show it, when it began or while it went on
	// vouched says that the other player has shown it too. That holds after they have gone.
	vouched bool
}

// A witness is a player who has shown me duels. It outlasts a link that another replaces.
type witness struct {
	accounts []*account // oldest first
	shown    recent
}

// account returns the witness's of a duel, or nil. The witness may be nil.
func (w *witness) account(id duel.Hash) *account {
	if w == nil {
		return nil
	}
	if i := slices.IndexFunc(w.accounts, func(a *account) bool { return a.ID == id }); i >= 0 {
		return w.accounts[i]
	}
	return nil
}

// A hearing is what the two players of a duel say of it, by side. It has at least one account.
type hearing struct {
	accounts [2]*account
	there    [2]bool // the player is linked, and has not refused to show me its duels
}

// verdict returns the duel as a watcher may be told it, if at all.
func (h hearing) verdict() (w Watched, told bool) {
	host, guest := h.accounts[match.Host], h.accounts[match.Guest]
	if host == nil || guest == nil {
		only := cmp.Or(host, guest)
		if only.alone || only.vouched {
			return only.Watched, true
		}
		w = only.Watched
		w.OnlyBy = w.Pact.Player(only.by)
		return w, w.Drawn && (!w.Over || only.live)
	}
	if forger, forked := fork(host.Receipt.Events, guest.Receipt.Events); forked {
		return h.accounts[forger.Other()].Watched, true
	}
	best := slices.MaxFunc(h.accounts[:], func(a, b *account) int {
		return cmp.Or(h.weight(a)-h.weight(b), len(a.Receipt.Events)-len(b.Receipt.Events))
	})
	w = best.Watched
	if !w.Proven() && host.Over && guest.Over && host.Result != guest.Result { // each says that the other was missing
		w.Result, w.Confirmed = match.Result{Reason: board.ConnectionLost, Void: true}, false
	}
	return w, true
}

// weight orders two accounts that do not contradict each other. An ending that one player can write alone
// does not overrule a player who is there, and whose duel goes on.
func (h hearing) weight(a *account) int {
	switch {
	case a.Proven():
		return 3
	case !a.Over && h.there[a.by]:
		return 2
	case a.Over:
		return 1
	}
	return 0
}

// fork finds a player who has signed two events for one place of its log.
func fork(one, other []duel.Event) (forger match.Side, forked bool) {
	var signatures [2][][]byte
	for _, e := range one {
		signatures[e.By] = append(signatures[e.By], e.Signature)
	}
	for _, e := range other {
		if log := signatures[e.By]; e.N < len(log) && !bytes.Equal(log[e.N], e.Signature) {
			return e.By, true
		}
	}
	return 0, false
}

// there reports whether a player can be expected to show me its duels with another.
func (s *subscription) there(id, with peer.ID) bool {
	src := s.sources[id]
	return src != nil && !src.full && (src.asked.With == "" || src.asked.With == with)
}

// hear takes a player's account of a duel.
func (s *subscription) hear(from peer.ID, w Watched, now time.Duration) {
	if s.witnesses[from] == nil {
		s.witnesses[from] = &witness{}
	}
	who := s.witnesses[from]
	a := who.account(w.ID)
	if a == nil {
		a = &account{by: w.Pact.SideOf(from), begun: now}
		who.accounts = append(who.accounts[max(0, len(who.accounts)+1-keptAccounts):], a)
		who.shown.add(w.ID)
	}
	if !a.Over {
		a.live = a.Drawn && now-a.begun >= liveAfter
		a.alone = !s.there(w.Pact.Player(a.by.Other()), from)
	}
	for _, side := range match.Sides {
		w.Names[side] = cmp.Or(w.Names[side], a.Names[side]) // a player who has gone is no longer in the room
	}
	a.Watched = w
	s.weigh(w.Pact, now)
}

// reconsider weighs again the last duel of each witness that names a player, who has gone or refused me.
func (s *subscription) reconsider(player peer.ID, now time.Duration) {
	for _, who := range s.witnesses {
		if last := who.accounts[len(who.accounts)-1]; last.Pact.Host == player || last.Pact.Guest == player {
			s.weigh(last.Pact, now)
		}
	}
}

// weigh tells the subscription's owner what is now known of a duel.
func (s *subscription) weigh(pact duel.Pact, now time.Duration) {
	var h hearing
	id, agreed := pact.ID(), true
	for _, side := range match.Sides {
		who := s.witnesses[pact.Player(side)]
		h.accounts[side], agreed = who.account(id), agreed && who != nil && who.shown.has(id)
		h.there[side] = s.there(pact.Player(side), pact.Player(side.Other()))
	}
	v := verdict{id: id, at: now}
	for _, a := range h.accounts {
		if a != nil {
			a.vouched = a.vouched || agreed
			v.agreed, v.by = a.vouched, pact.Player(a.by)
		}
	}
	v.Watched, v.told = h.verdict()
	s.tell(v)
}

// A verdict is a duel as it may be told at some time.
type verdict struct {
	Watched
	id     duel.Hash
	told   bool    // it may be shown
	agreed bool    // both players have shown it
	by     peer.ID // if not, the one who has
	at     time.Duration
}

// recent is a set of duels that forgets its older half when it is large.
type recent struct{ ids []duel.Hash }

func (r *recent) has(id duel.Hash) bool { return slices.Contains(r.ids, id) }

func (r *recent) remove(id duel.Hash) {
	r.ids = slices.DeleteFunc(r.ids, func(other duel.Hash) bool { return other == id })
}

func (r *recent) add(id duel.Hash) {
	const most = 2 * maxBacklog
	if len(r.ids) == 2*most {
		r.ids = slices.Delete(r.ids, 0, most)
	}
	r.ids = append(r.ids, id)
}
