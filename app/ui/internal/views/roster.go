package views

import (
	"fmt"
	"slices"
	"strings"

	"github.com/libp2p/go-libp2p/core/peer"

	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/seats"
)

// A Roster is the organiser's list of a hall, with what they can do about each player. It is kept between drawings.
type Roster struct {
	*shell.Shell
	Order func(...seats.Event)

	hall duel.Hash
	keys []seats.Key // from the top
	// These keep a click from passing or admitting a name that has only just come.
	bulk, wall kit.Latch[string]
}

// Bulk is the button that sees to all who wait for the same. It is nil if nobody does.
func (r *Roster) Bulk(h Hall) kit.View {
	button := r.bulkButton(&r.bulk, "race.give_all_back", h.returns())
	if button == nil {
		button = r.bulkButton(&r.bulk, "race.pass_all", h.Passes())
	}
	if orders := h.newcomers(); button == nil && len(orders) > 1 {
		button = r.bulkButton(&r.bulk, "race.let_all_in", orders)
	}
	return button
}

// GiveBack is that button for a wall, which shows no name that waits. It is nil if nobody asks for a seat back.
func (r *Roster) GiveBack(h Hall) kit.View {
	return r.bulkButton(&r.wall, "race.give_all_back", h.returns())
}

func (r *Roster) bulkButton(latch *kit.Latch[string], words text.ID, orders []seats.Event) kit.View {
	if len(orders) == 0 {
		return nil
	}
	b := kit.Button{ID: kit.ID(words), Words: r.T.N(words, len(orders)), Style: kit.Primary, Compact: true}
	b.Press = func() { r.Order(orders...) }
	return kit.Latched(latch, fmt.Sprint(orders), b)
}

// A SeatLine is what a game adds to the row of a seat.
type SeatLine struct {
	Facts    []string
	Won      bool
	Controls []kit.View
}

// Rows has those who wait at the top, then the newest seats, and last the removed.
// While the pointer is over them none moves, and a newcomer goes to the end.
func (r *Roster) Rows(h Hall, pointing bool, line func(seat int) SeatLine) kit.View {
	const mostHeld = 400
	var keys []seats.Key
	rowOf := map[seats.Key]func() kit.View{}
	add := func(key seats.Key, row func() kit.View) { keys, rowOf[key] = append(keys, key), row }
	for _, k := range slices.Backward(h.Waiting()) {
		add(k.Key, func() kit.View { return r.knockRow(h, k) })
	}
	for i, s := range slices.Backward(h.Seats) {
		add(s.Key, func() kit.View { return r.seatRow(h, s, line(i)) })
	}
	for _, s := range slices.Backward(h.Removed) {
		add(s.Key, func() kit.View { return r.removedRow(s) })
	}
	if held := r.keys; pointing && r.hall == h.ID && len(held) < mostHeld {
		isHeld := func(k seats.Key) bool { return slices.Contains(held, k) }
		keys = append(slices.Clip(held), slices.DeleteFunc(keys, isHeld)...)
	}
	r.hall, r.keys = h.ID, keys
	return kit.List(len(keys), 46, 4, func(i int) kit.View {
		if row := rowOf[keys[i]]; row != nil {
			return row()
		}
		return kit.Canvas{}
	})
}

// line is a row: a name over some facts, and then its controls.
func (r *Roster) line(fill look.Role, face kit.View, name kit.Text, facts kit.Text, controls ...kit.View) kit.View {
	facts.Font, facts.OneLine, facts.Foreign = kit.Fine, true, true
	words := kit.Grow(kit.Align(0, 0.5, kit.Wide(kit.Column(0, name, kit.When(facts.Words != "", facts)))))
	row := kit.Row(r.Pick(8, 6), append([]kit.View{face, words}, controls...)...)
	return kit.Box{Fill: fill, Radius: 10, PadX: 10, PadY: 3, Child: row}
}

// IconButton is one of a row's, whose tip names the player.
func (r *Roster) IconButton(
	verb string, key seats.Key, name lobby.Name, icon look.Icon, words text.ID, press func(),
) kit.View {
	return kit.Sized(26, 0, kit.Button{
		ID: kit.ID(verb + "." + string(key)), Words: r.T.T(words, text.With{"Name": r.T.Player(name)}),
		Icon: icon, IconOnly: true, Style: kit.Link, Press: press,
	})
}

func (r *Roster) rowButton(verb string, words text.ID, order seats.Event) kit.View {
	return kit.Align(0, 0.5, kit.Button{
		ID: kit.ID(verb + "." + string(order.Key)), Words: r.T.T(words), Style: kit.Outlined, Compact: true,
		Press: func() { r.Order(order) },
	})
}

func (r *Roster) knockRow(h Hall, k seats.Knock) kit.View {
	with, about, verb := text.With{"Alias": r.T.Player(k.Alias)}, text.ID("race.knock_seat"), text.ID("race.give_back")
	fill, namesake := look.Active, k.Admission()
	namesake.Anew = true
	switch {
	case k.Seat == "":
		about, verb = "race.knock_new", "race.let_in"
	case !h.Away[k.Seat]:
		about, fill = "race.knock_used", look.Urgent
	}
	anew := r.IconButton("anew", k.Key, k.Name, look.IconPlus, "race.let_in_anew", func() { r.Order(namesake) })
	refuse := func() { r.Order(seats.Event{Kind: seats.TurnAway, Key: k.Key}) }
	return r.line(fill, nil, Named(r.Shell, k.Name, kit.Body), kit.Note(r.T.T(about, with)),
		r.rowButton("admit", verb, k.Admission()), kit.When(k.Seat != "", anew),
		r.IconButton("refuse", k.Key, k.Name, look.IconCross, "race.turn_away", refuse),
	)
}

// removedRow keeps its button away from the bin, so that a double click does not undo itself.
func (r *Roster) removedRow(s seats.Listed) kit.View {
	undo := r.rowButton("restore", "race.undo", seats.Event{Kind: seats.Restore, Key: s.Key})
	name := Named(r.Shell, s.Name, kit.Body).In(look.Muted)
	return r.line(look.Faint, nil, name, kit.Note(r.T.T("race.removed")), undo, kit.Canvas{W: 26})
}

// Facts says how a seat's player is, with those that their game adds.
func (r *Roster) Facts(h Hall, s seats.Listed, more ...string) string {
	var facts []string
	switch {
	case s.Gone:
		facts = append(facts, r.T.T("room.left"))
	case h.Away[s.Key]:
		facts = append(facts, r.T.T("clock.away"))
	case s.Key == h.Me:
		facts = append(facts, r.T.T("clock.you"))
	}
	if h.Bots[s.Key] {
		facts = append(facts, r.T.T("room.bot"))
	}
	if facts = append(facts, more...); s.Shown != s.Name {
		facts = append(facts, r.T.T("race.alias", text.With{"Name": r.T.Player(s.Shown)}))
	}
	return strings.Join(facts, text.Dot)
}

func (r *Roster) seatRow(h Hall, s seats.Listed, line SeatLine) kit.View {
	fill, name, facts := look.Panel, Named(r.Shell, s.Name, kit.Body), kit.Note(r.Facts(h, s, line.Facts...))
	if line.Won {
		fill, facts.Color = look.Won, look.Bull
	}
	if s.Gone || h.Away[s.Key] {
		name.Color = look.Muted
	}
	remove := r.IconButton("remove", s.Key, s.Name, look.IconBin, "race.remove_named", func() {
		r.Order(seats.Event{Kind: seats.Remove, Key: s.Key})
	})
	if s.Key == h.Me { // the switch does that
		remove = kit.Canvas{W: 26}
	}
	rename := r.IconButton("rename", s.Key, s.Name, look.IconEdit, "race.rename_named", func() {
		AskName(r.Shell, "race.rename", "race.rename_prompt", s.Name, func(name lobby.Name) {
			r.Order(seats.Event{Kind: seats.Rename, Key: s.Key, Name: name})
		})
	})
	pass := kit.When(s.Waits, r.rowButton("pass", "race.pass", s.Passing()))
	face := kit.When(!s.Waits, Face(s.Shown, 28)) // a name that waits needs all the room, to be read whole
	return r.line(
		fill, face, name, facts, slices.Concat([]kit.View{pass}, line.Controls, []kit.View{rename, remove})...,
	)
}

// Face is an avatar that takes its colour from the name, as the browser's page does.
func Face(name lobby.Name, size float32) kit.View { return parts.Avatar(peer.ID(name), name, size) }

// Named is a player's name on one line.
func Named(s *shell.Shell, name lobby.Name, font float32) kit.Text {
	return kit.Text{Words: s.T.Player(name), Font: font, Bold: true, OneLine: true, Foreign: true}
}
