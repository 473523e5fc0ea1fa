package race

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"bullpen/board"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/seats"
)

// A ClassID names a class in its organiser's profile.
type ClassID string

// A Class is a named list of pupils. No two of their names look alike.
type Class struct {
	ID     ClassID      `json:"class"`
	Name   lobby.Name   `json:"title"`
	Pupils []lobby.Name `json:"pupils"`
}

// A Plan is what an organiser picks before a race.
type Plan struct {
	Terms Terms
	// Secrets are the numbers of the first rounds, where everyone has the same. The others are drawn.
	Secrets []board.Code
	Class   Class
}

// SecretsIn splits a list of them, as it was typed, at its commas and spaces.
func SecretsIn(list string) (secrets []board.Code) {
	parts := func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }
	for word := range strings.FieldsFuncSeq(list, parts) {
		secrets = append(secrets, board.Code(word))
	}
	return secrets
}

// The reasons for which a plan's secrets are refused, beside those of board.Rules.
var (
	ErrOwnSecrets  = errors.New("secrets are set only where everyone has the same number")
	ErrManySecrets = errors.New("there are more secrets than rounds")
)

// Validate reports why there can be no race on a plan, or nil.
func (p Plan) Validate() error {
	switch err := p.Terms.Validate(); {
	case err != nil:
		return err
	case len(p.Secrets) > 0 && p.Terms.Own:
		return ErrOwnSecrets
	case len(p.Secrets) > p.Terms.Rounds:
		return ErrManySecrets
	}
	for _, secret := range p.Secrets {
		if err := p.Terms.Check(secret); err != nil {
			return err
		}
	}
	return nil
}

// An Opening is all that is fixed when a race opens. It holds the secrets.
type Opening struct {
	ID     duel.Hash `json:"id"`
	Terms  Terms     `json:"terms"`
	Draws  []Draw    `json:"draws"`
	WarmUp Draw      `json:"warm_up,omitzero"` // a race of version 1.1 has none
	Class  Class     `json:"class,omitzero"`
	After  duel.Hash `json:"after,omitzero"` // the race whose players have kept their seats
}

// Open draws a race. Each call of fresh must return new random bytes.
func Open(p Plan, fresh func() duel.Hash) (Opening, error) {
	if err := p.Validate(); err != nil {
		return Opening{}, err
	}
	o := Opening{ID: fresh(), Terms: p.Terms, Class: p.Class, WarmUp: newDraw(p.Terms, fresh)}
	for range p.Terms.Rounds {
		o.Draws = append(o.Draws, newDraw(p.Terms, fresh))
	}
	for i, secret := range p.Secrets {
		o.Draws[i].Secret = secret
	}
	return o, nil
}

// Follows reports whether the race has a plan's terms, and any secrets that it sets.
func (o Opening) Follows(p Plan) bool {
	if o.WarmUp == (Draw{}) { // it was stored by 1.1, where one number for all needed no flag
		p.Terms.Own = false
	}
	set := func(d Draw, secret board.Code) bool { return d.Secret == secret }
	return o.Terms == p.Terms && slices.EqualFunc(o.Draws[:min(len(o.Draws), len(p.Secrets))], p.Secrets, set)
}

// Again draws a race like this one. Its journal seats the same players, if they stay, and keeps out the same.
func (r *Race) Again(class Class, stays func(seats.Key) bool, fresh func() duel.Hash) (Opening, []Event, error) {
	o, err := Open(Plan{Terms: r.opening.Terms, Class: class}, fresh)
	o.After = r.opening.ID
	journal := []Event{{Kind: HideBottom, On: r.hidesBottom}}
	for _, e := range r.hall.Reopen(class.Pupils, stays) {
		journal = append(journal, Seating(e))
		if s := r.hall.Seat(e.Key); e.Kind == seats.Joins && s != nil {
			journal = append(journal, Event{Kind: Help, Key: s.Key, Aid: s.Play.aid})
		}
	}
	return o, journal, err
}
