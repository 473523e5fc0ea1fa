package guests

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/bots"
	"bullpen/app/duels"
	"bullpen/app/light"
	"bullpen/app/store"
	"bullpen/app/tournaments"
	"bullpen/app/web"
	"bullpen/net/lobby"
)

// A guest is the running player of one browser.
type guest struct {
	light.Player
	service  *Service
	id       peer.ID
	kept     *store.Subprofile
	computer *bots.Computer
	entrant  *tournaments.Entrant

	life    context.Context //nolint:containedctx // it ends as the guest stops
	end     context.CancelFunc
	keeping sync.WaitGroup

	outage outage
	// past is what the subprofile said after the last ending.
	past atomic.Pointer[past]

	// moving is held over one move from the page, so that the same move from a second tab finds it made.
	moving sync.Mutex
	called peer.ID // the last whom the guest has challenged

	review review

	// The service's lock guards these.
	listed  Guest
	changed time.Duration // the clock's uptime at which listed last did
}

// A past is a guest's duels that have ended.
type past struct {
	endingsSaved int // as in duels.Snapshot
	scores       map[peer.ID]store.Score
	unsettled    []peer.ID // the opponents with whom there is still something to trade
}

// start runs a stored guest, at its unfinished duel if it has one. v is the request of its page,
// if it has one. With neither a page nor a duel, it runs unseen, to settle those that have ended. The caller holds
// switching.
func (s *Service) start(record store.Guest, v web.Visitor) error {
	kept, err := s.config.Profile.Subprofile(record.Subprofile)
	if err != nil {
		return err
	}
	g := &guest{Player: light.New(s.host, kept, record.Name, lobby.Challenges), service: s, kept: kept}
	g.id = g.Hub.Me()
	g.outage.local, g.outage.from = v.Local, v.From
	g.listed = Guest{ID: g.id, Name: record.Name}
	g.computer = bots.NewComputer(g.Hub, g.Duels, bots.ComputerConfig{
		Profile: s.config.Profile, Subprofile: record.Subprofile.Computer, Hurry: s.config.Hurry, Reaches: g.admits,
	})
	g.entrant = tournaments.NewEntrant(g.Hub, tournaments.EntrantConfig{Duels: g.Duels, Duel: kept.Duel})
	g.Duels.Subscribe(func(p duels.Progress) { s.endings.note(g, p) })
	g.Duels.Subscribe(g.outage.noteStep)
	g.recall(0)
	if err := g.Start(lobby.Traits{Phone: true, Private: true, Unrated: true}); err != nil {
		return err
	}
	g.computer.Resume()
	g.life, g.end = context.WithCancel(context.Background())
	_, atTable := g.Hub.Table()
	s.update(func() {
		s.byID[g.id] = g
		if record.RemovedFrom == "" && (atTable || v.Local.IsValid()) {
			s.guests[kept.Name] = g
		}
	})
	g.list(g.Duels.Snapshot(), g.present()) // so that a duel which it has taken up shows at once
	g.keeping.Go(g.keep)
	return nil
}

// stop returns once a guest has left. Its unfinished duel stays in its subprofile. The caller holds switching.
func (s *Service) stop(g *guest) {
	s.update(func() {
		delete(s.guests, g.kept.Name)
		delete(s.byID, g.id)
	})
	g.end()
	g.keeping.Wait()
	g.release(blameless)
	_ = g.Hub.Leave() // refused in mid-duel
	g.Hub.Close()
}

// record returns the guest as it is to be stored now.
func (g *guest) record() store.Guest {
	return store.Guest{Subprofile: g.kept.Name, Name: g.Hub.Snapshot().Name, Seen: g.Hub.Clock.Now().Wall}
}

// present reports whether the guest's page is awake.
func (g *guest) present() bool {
	s := g.service
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.guests[g.kept.Name] == g && s.pages[g.kept.Name] > 0
}

// played reports whether a browser plays the guest, which is so until it leaves or is removed.
func (g *guest) played() bool {
	s := g.service
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.guests[g.kept.Name] == g
}

// recall returns the guest's past, which it reads again if an ending has been saved since.
func (g *guest) recall(endingsSaved int) *past {
	known := g.past.Load()
	if known != nil && known.endingsSaved >= endingsSaved {
		return known
	}
	scores, err := g.kept.Scores()
	g.Hub.Warn("scores not read", err)
	open, err := g.kept.OpenDuels()
	g.Hub.Warn("open duels not read", err)
	read := &past{endingsSaved: endingsSaved, scores: scores}
	for _, d := range open {
		if d.Over {
			read.unsettled = append(read.unsettled, d.Opponent)
		}
	}
	g.past.CompareAndSwap(known, read)
	return read
}

// list tells the service how the guest stands.
func (g *guest) list(now duels.Snapshot, present bool) {
	listed := Guest{
		ID: g.id, Name: now.Name, Present: present,
		Dueling: now.Dueling(), AtTable: now.Table != nil, trouble: now.Trouble,
	}
	s, at := g.service, g.Hub.Clock.Now().Up
	s.mu.Lock()
	news := listed != g.listed
	if news {
		g.listed, g.changed = listed, at
	}
	s.mu.Unlock()
	if news {
		s.host.Publish()
	}
}
