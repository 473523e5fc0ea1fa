package racing

import (
	"math"
	"slices"

	"bullpen/app/internal/fresh"
	"bullpen/board"
	"bullpen/board/course"
	"bullpen/board/reason"
	"bullpen/net/lobby"
	"bullpen/net/race"
	"bullpen/net/seats"
)

// A Lesson is a game of the last round, as the room is taken through it.
type Lesson struct {
	Round  int
	Of     seats.Key  // whose game it is. With none, nobody cracked their number, and it is the solver's.
	Name   lobby.Name // as the room knows them
	Slides []course.Slide
	At     int
	Solved bool    // the slide's step is shown, and its question is closed
	Tally  []Count // of the answers to that question, the commonest first
}

// A Count is how many gave one reply.
type Count struct {
	Reply course.Reply
	Right bool
	Times int
}

// Slide returns the one that is shown.
func (l *Lesson) Slide() course.Slide { return l.Slides[l.At] }

// Answered counts those who have answered the slide's question, and those of them who are right.
func (l *Lesson) Answered() (all, right int) {
	for _, c := range l.Tally {
		all += c.Times
		if c.Right {
			right += c.Times
		}
	}
	return all, right
}

// AtEnd reports whether there is nothing more to show.
func (l *Lesson) AtEnd() bool { return l.At == len(l.Slides)-1 }

// turned returns the lesson half a slide on or back: from a question to its step, or from that to the next question.
// Before its start it is nil.
func (l Lesson) turned(on bool) *Lesson {
	switch asks := l.Slide().Question != nil; {
	case on && !l.Solved:
		l.Solved = true
	case on && !l.AtEnd():
		l.At++
		l.Solved = l.Slide().Question == nil
	case on:
	case l.Solved && asks:
		l.Solved = false
	case l.At == 0:
		return nil
	default:
		l.At, l.Solved = l.At-1, true
	}
	return &l
}

// NewLesson takes a player's game, or with no key the one whose steps are the clearest.
func NewLesson(o *Organising, of seats.Key) (*Lesson, error) {
	l := &Lesson{Round: o.Round}
	winners := slices.DeleteFunc(slices.Clone(o.Runners), func(r race.Runner) bool {
		return !r.Rows.Cracked() || of != "" && r.Key != of
	})
	played := slices.IndexFunc(o.Runners, func(r race.Runner) bool { return r.Secret != "" })
	switch {
	case o.Phase != race.Break || played < 0 || of != "" && len(winners) == 0:
		return nil, seats.ErrNotNow
	case len(winners) == 0:
		l.Slides = course.Tour(o.Terms.Rules, reason.Model(o.Terms.Rules, o.Runners[played].Secret, fresh.Random()))
	default:
		r := clearest(o, winners)
		l.Of, l.Name, l.Slides = r.Key, r.Shown, course.Tour(o.Terms.Rules, unaided(o.Terms.Rules, r.Rows))
	}
	l.Solved = l.Slide().Question == nil
	return l, nil
}

// unaided returns a won game as anyone would have been answered, so that the room sees nothing of a player's help.
func unaided(rules board.Rules, rows race.Rows) (plain []board.Row) {
	for _, row := range rows {
		plain = append(plain, rules.Score(rows[len(rows)-1].Guess, row.Guess))
	}
	return plain
}

// clearest compares a few of the winners' games. It prefers a pupil's with no help, of a middling length.
func clearest(o *Organising, winners []race.Runner) race.Runner {
	const tries = 12
	unlikely := func(r race.Runner) (sum int) {
		if o.Bots[r.Key] || r.Key == o.Me || r.Aid != race.NoAid {
			sum = race.MaxGuesses
		}
		return sum + max(len(r.Rows)-o.Terms.Digits-1, 2*(o.Terms.Digits-len(r.Rows)), 0)
	}
	slices.SortStableFunc(winners, func(a, b race.Runner) int { return unlikely(a) - unlikely(b) })
	best, least := winners[0], math.MaxInt
	for _, r := range winners[:min(len(winners), tries)] {
		if unlikely(r) >= race.MaxGuesses && unlikely(winners[0]) < race.MaxGuesses {
			break
		}
		if effort := reason.Effort(o.Terms.Rules, unaided(o.Terms.Rules, r.Rows)); effort < least {
			best, least = r, effort
		}
	}
	return best
}

// Teach begins a lesson on a player's game of the last round, or with no key on the clearest.
func (r *Service) Teach(of seats.Key) error {
	o, _ := r.sides()
	now := r.State().Organising
	if o == nil || now == nil {
		return seats.ErrOver
	}
	lesson, err := NewLesson(now, of)
	if err == nil {
		o.feeds.teach(lesson)
		r.hub.Publish()
	}
	return err
}

// Turn shows the next part of the lesson, or the one before. Back from its first slide, it ends.
func (r *Service) Turn(on bool) {
	if o, _ := r.sides(); o != nil {
		o.feeds.turn(on)
		r.hub.Publish()
	}
}
