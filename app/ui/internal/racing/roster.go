package racing

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"bullpen/app/explain"
	"bullpen/app/racing"
	"bullpen/app/text"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/app/ui/parts"
	"bullpen/net/duel"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

// lonelyAfter is how long a race may stay empty before the organiser is told why it might be.
const lonelyAfter = 45 * time.Second

// A roll is the roster between drawings.
type roll struct {
	race duel.Hash
	keys []race.Key // from the top
	// These keep a click from passing or admitting a name that has only just come.
	bulk, wall kit.Latch[string]
}

func runnerOf(o *racing.Organising, key race.Key) (race.Runner, bool) {
	if i := slices.IndexFunc(o.Runners, func(r race.Runner) bool { return r.Key == key }); i >= 0 {
		return o.Runners[i], true
	}
	return race.Runner{}, false
}

func (a *Area) rosterHead(o *racing.Organising) kit.View {
	words := kit.Text{Words: a.T.N("race.players", o.Seated()), Bold: true, OneLine: true, Foreign: true}
	switch {
	case o.Closing > 0:
		words.Words = a.closing(o)
	case o.Phase != race.Gathering:
		words.Words = a.cracked(o.Overview)
	case len(o.Class.Pupils) > 0:
		words.Words = a.T.Player(o.Class.Name) + text.Dot + words.Words
	}
	aside := a.bulkButton(&a.roll.bulk, "race.give_all_back", returns(o))
	if aside == nil {
		aside = a.bulkButton(&a.roll.bulk, "race.pass_all", passes(o))
	}
	if orders := newcomers(o); aside == nil && len(orders) > 1 {
		aside = a.bulkButton(&a.roll.bulk, "race.let_all_in", orders)
	}
	return kit.Row(8, kit.Grow(words), kit.When(aside != nil, kit.Align(1, 0.5, aside)))
}

// passes returns the orders that pass every name which waits.
func passes(o *racing.Organising) (orders []race.Event) {
	for _, r := range o.Runners {
		if !r.Passed && !o.MadeUp {
			orders = append(orders, race.Event{Kind: race.Pass, Key: r.Key, Name: r.Name})
		}
	}
	return orders
}

// returns lists the orders that give back each seat of which there is no doubt. One that is in use, or that two ask
// for, needs a look.
func returns(o *racing.Organising) (orders []race.Event) {
	waiting, claims := o.Waiting(), map[race.Key]int{}
	for _, k := range waiting {
		claims[k.Seat]++
	}
	for _, k := range waiting {
		if k.Seat != "" && claims[k.Seat] == 1 && o.Away[k.Seat] {
			orders = append(orders, admission(k))
		}
	}
	return orders
}

// newcomers lists the orders that let in all who wait for a new seat.
func newcomers(o *racing.Organising) (orders []race.Event) {
	for _, k := range o.Waiting() {
		if k.Seat == "" {
			orders = append(orders, admission(k))
		}
	}
	return orders
}

func admission(k race.Knock) race.Event {
	return race.Event{Kind: race.Admit, Key: k.Key, Name: k.Name}
}

// bulkButton gives some orders at once. It is nil if there are none.
func (a *Area) bulkButton(latch *kit.Latch[string], words text.ID, orders []race.Event) kit.View {
	if len(orders) == 0 {
		return nil
	}
	b := kit.Button{ID: kit.ID(words), Words: a.T.N(words, len(orders)), Style: kit.Primary, Compact: true}
	size := b.Size(math.MaxFloat32)
	return kit.Canvas{W: size.Width, H: size.Height, Paint: func(p *kit.Painter, r kit.Rect) {
		if b.Press = func() {}; latch.Armed(p, r, fmt.Sprint(orders)) {
			b.Press = func() { a.order(orders...) }
		}
		b.Draw(p, r)
	}}
}

func (a *Area) roster(o *racing.Organising) kit.View {
	if o.Trouble != nil {
		return kit.Align(0, 0, views.Alarm(a.T.T("race.stands_still")+" "+explain.Error(a.T, o.Trouble)))
	}
	return kit.Canvas{Paint: func(p *kit.Painter, r kit.Rect) {
		var above, below kit.View
		isOther := func(r race.Runner) bool { return r.Key != o.Me }
		switch dueling := a.now.Phones.Duelists(); {
		case o.Moved:
			above = views.Alarm(a.T.T("race.moved"))
		case dueling > 0:
			above = kit.Card(12, kit.Text{Words: a.T.N("race.dueling", dueling)})
		case len(o.Waiting())+len(o.Removed) == 0 && !slices.ContainsFunc(o.Runners, isOther):
			below = a.emptyRoster(o)
		}
		rows := a.rows(o, p.Pointing(r))
		kit.Scroll{ID: "roster", Child: kit.Column(6, above, rows, below, a.absentNote(o))}.Draw(p, r)
	}}
}

// absent lists the pupils who have no seat.
func absent(o *racing.Organising) []lobby.Name {
	return slices.DeleteFunc(slices.Clone(o.Class.Pupils), func(pupil lobby.Name) bool {
		return slices.ContainsFunc(o.Runners, func(r race.Runner) bool { return r.Name == pupil })
	})
}

// absentNote names them. It is nil if there are none, or if nobody has come yet.
func (a *Area) absentNote(o *racing.Organising) kit.View {
	var names []string
	for _, pupil := range absent(o) {
		names = append(names, a.T.Player(pupil))
	}
	note := kit.Note(a.T.T("race.absent", text.With{"Names": strings.Join(names, ", ")}))
	note.Foreign = true
	return kit.When(len(names) > 0 && len(o.Runners) > 0, note)
}

// emptyRoster says how players get in, and after a while why they may not.
func (a *Area) emptyRoster(o *racing.Organising) kit.View {
	if warning := a.Entrance.NoNetwork(); warning != nil {
		return warning
	}
	if wait := lonelyAfter - time.Since(o.Record.Started); wait > 0 {
		return waking(wait, views.NothingYet(a.Shell, look.IconSignal, "race.how_to_join"))
	}
	return kit.Card(16, kit.Column(10, kit.Head(a.T.T("race.lonely"), kit.Body), a.Entrance.Trouble("listed")))
}

// rows has those who wait at the top, then the newest seats, and last the removed.
// While the pointer is over them none moves, and a newcomer goes to the end.
func (a *Area) rows(o *racing.Organising, pointing bool) kit.View {
	var keys []race.Key
	rowOf := map[race.Key]func() kit.View{}
	add := func(key race.Key, row func() kit.View) { keys, rowOf[key] = append(keys, key), row }
	for _, k := range slices.Backward(o.Waiting()) {
		add(k.Key, func() kit.View { return a.knockRow(o, k) })
	}
	for _, r := range slices.Backward(o.Runners) {
		add(r.Key, func() kit.View { return a.seatRow(o, r) })
	}
	for _, r := range slices.Backward(o.Removed) {
		add(r.Key, func() kit.View { return a.removedRow(r) })
	}
	if held := a.roll.keys; pointing && a.roll.race == o.ID && len(held) < 2*race.MaxPlayers {
		isHeld := func(k race.Key) bool { return slices.Contains(held, k) }
		keys = append(slices.Clip(held), slices.DeleteFunc(keys, isHeld)...)
	}
	a.roll.race, a.roll.keys = o.ID, keys
	return kit.List(len(keys), 46, 4, func(i int) kit.View {
		if row := rowOf[keys[i]]; row != nil {
			return row()
		}
		return kit.Canvas{}
	})
}

// line is a row of the roster: a name over some facts, and then its controls.
func (a *Area) line(fill look.Role, face kit.View, name kit.Text, facts kit.Text, controls ...kit.View) kit.View {
	facts.Font, facts.OneLine, facts.Foreign = kit.Fine, true, true
	words := kit.Grow(kit.Align(0, 0.5, kit.Wide(kit.Column(0, name, kit.When(facts.Words != "", facts)))))
	row := kit.Row(a.Pick(8, 6), append([]kit.View{face, words}, controls...)...)
	return kit.Box{Fill: fill, Radius: 10, PadX: 10, PadY: 3, Child: row}
}

// iconButton is one of a row's, whose tip names the player.
func (a *Area) iconButton(
	verb string, key race.Key, name lobby.Name, icon look.Icon, words text.ID, press func(),
) kit.View {
	return kit.Sized(26, 0, kit.Button{
		ID: kit.ID(verb + "." + string(key)), Words: a.T.T(words, text.With{"Name": a.T.Player(name)}),
		Icon: icon, IconOnly: true, Style: kit.Link, Press: press,
	})
}

func (a *Area) rowButton(verb string, key race.Key, words text.ID, order race.Event) kit.View {
	return kit.Align(0, 0.5, kit.Button{
		ID: kit.ID(verb + "." + string(key)), Words: a.T.T(words), Style: kit.Outlined, Compact: true,
		Press: func() { a.order(order) },
	})
}

func (a *Area) knockRow(o *racing.Organising, k race.Knock) kit.View {
	with, about, verb := text.With{"Alias": a.T.Player(k.Alias)}, text.ID("race.knock_seat"), text.ID("race.give_back")
	fill, namesake := look.Active, admission(k)
	namesake.Anew = true
	switch {
	case k.Seat == "":
		about, verb = "race.knock_new", "race.let_in"
	case !o.Away[k.Seat]:
		about, fill = "race.knock_used", look.Urgent
	}
	anew := a.iconButton("anew", k.Key, k.Name, look.IconPlus, "race.let_in_anew", func() { a.order(namesake) })
	refuse := func() { a.order(race.Event{Kind: race.TurnAway, Key: k.Key}) }
	return a.line(fill, nil, a.named(k.Name, kit.Body), kit.Note(a.T.T(about, with)),
		a.rowButton("admit", k.Key, verb, admission(k)), kit.When(k.Seat != "", anew),
		a.iconButton("refuse", k.Key, k.Name, look.IconCross, "race.turn_away", refuse),
	)
}

// removedRow keeps its button away from the bin, so that a double click does not undo itself.
func (a *Area) removedRow(r race.Runner) kit.View {
	undo := a.rowButton("restore", r.Key, "race.undo", race.Event{Kind: race.Restore, Key: r.Key})
	name := a.named(r.Name, kit.Body).In(look.Muted)
	return a.line(look.Faint, nil, name, kit.Note(a.T.T("race.removed")), undo, kit.Canvas{W: 26})
}

func (a *Area) facts(o *racing.Organising, r race.Runner) string {
	var facts []string
	switch {
	case r.Gone:
		facts = append(facts, a.T.T("room.left"))
	case o.Away[r.Key]:
		facts = append(facts, a.T.T("clock.away"))
	case r.Key == o.Me:
		facts = append(facts, a.T.T("clock.you"))
	}
	if o.Bots[r.Key] {
		facts = append(facts, a.T.T("room.bot"))
	}
	if !r.Missed {
		facts = append(facts, a.progress(o, r))
	}
	if r.Shown != r.Name {
		facts = append(facts, a.T.T("race.alias", text.With{"Name": a.T.Player(r.Shown)}))
	}
	if r.Helped != race.NoAid {
		facts = append(facts, a.T.Aid(r.Helped))
	}
	return strings.Join(facts, text.Dot)
}

func (a *Area) seatRow(o *racing.Organising, r race.Runner) kit.View {
	fill, name, facts := look.Panel, a.named(r.Name, kit.Body), kit.Note(a.facts(o, r))
	if r.Rows.Cracked() {
		fill, facts.Color = look.Won, look.Bull
	}
	if r.Gone || o.Away[r.Key] {
		name.Color = look.Muted
	}
	remove := a.iconButton("remove", r.Key, r.Name, look.IconBin, "race.remove_named", func() {
		a.order(race.Event{Kind: race.Remove, Key: r.Key})
	})
	if r.Key == o.Me { // the switch does that
		remove = kit.Canvas{W: 26}
	}
	waits := !r.Passed && !o.MadeUp // its name then needs all the room, to be read whole
	pass := a.rowButton("pass", r.Key, "race.pass", race.Event{Kind: race.Pass, Key: r.Key, Name: r.Name})
	bar := kit.Sized(90, 0, parts.Bar(float32(r.Progress), 8, barColor(r)))
	points := kit.Text{Words: a.T.Number(r.Total), Bold: true, Align: 1, OneLine: true}
	return a.line(fill, kit.When(!waits, avatar(r.Shown, 28)), name, facts,
		kit.When(waits, pass), kit.When(o.Phase.InRound() && !a.Narrow && !waits, bar),
		kit.When(o.Round > 0 && (!waits || !a.Narrow), kit.Sized(30, 0, points)),
		a.iconButton("see", r.Key, r.Name, look.IconEye, "race.see_named", func() { a.showPlayer(r.Key) }),
		a.iconButton("rename", r.Key, r.Name, look.IconEdit, "race.rename_named", func() { a.askName(r) }), remove,
	)
}

func barColor(r race.Runner) look.Role {
	if r.Rows.Cracked() {
		return look.Bull
	}
	return look.Accent
}
