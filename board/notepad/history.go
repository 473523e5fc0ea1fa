package notepad

import (
	"slices"

	"bullpen/board"
)

// undoDepth is how many changes can be taken back.
const undoDepth = 500

// A History is the changes of one pad, for undoing. Each method takes the pad as it
// is now, and returns it as it is to be.
type History struct {
	past, future []Pad
	round        round
}

// A round is a run of presses on one digit of a guess.
type round struct {
	place       int
	digit       board.Digit
	first, last Pad
}

// Change records a change, unless it changes nothing.
func (h *History) Change(now, next Pad) Pad {
	if next != now {
		h.past, h.future = append(h.past[max(0, len(h.past)+1-undoDepth):], now), nil
	}
	return next
}

// PressMark gives a digit of a guess its next pencil mark: out, cow, bull, none. A digit that
// is in, by my notes or the game's, skips out. Each mark is made on the pad as it was before
// the first of these presses, so the marks that are only passed on the way erase no other note.
func (h *History) PressMark(now, auto Pad, place int, d board.Digit) Pad {
	if r := h.round; r.place != place || r.digit != d || r.last != now {
		h.round = round{place: place, digit: d, first: now}
	}
	mark := (now.Mark(place, d) + 1) % (board.Exact + 1)
	if mark == board.Absent && (now.Digit(d) == In || auto.Digit(d) == In) {
		mark = board.Present
	}
	next := h.round.first
	if next.Mark(place, d) != mark {
		next = next.withMark(place, d, mark)
	}
	h.round.last = next
	return h.Change(now, next)
}

// A Trail is a History as it is stored: every state of the pad, oldest first, and which of them is the present one.
type Trail struct {
	Pads []Packed `json:"pads"`
	Now  int      `json:"now"`
}

// Trail returns the history of a pad. It is empty if there is nothing to undo or redo.
func (h *History) Trail(now Pad) (t Trail) {
	if !h.CanUndo() && !h.CanRedo() {
		return t
	}
	ahead := slices.Clone(h.future)
	slices.Reverse(ahead)
	for _, p := range slices.Concat(h.past, []Pad{now}, ahead) {
		t.Pads = append(t.Pads, p.pack())
	}
	t.Now = len(h.past)
	return t
}

// History returns the trail as the history of a pad. If the pad has changed since, that can be undone too.
// A trail that Trail cannot have made gives an empty one.
func (t Trail) History(now Pad) (h History) {
	var pads []Pad
	for _, packed := range t.Pads {
		p, ok := packed.unpack()
		if !ok {
			return h
		}
		pads = append(pads, p)
	}
	if t.Now < 0 || t.Now >= len(pads) {
		return h
	}
	h.past, h.future = slices.Clip(pads[:t.Now]), pads[t.Now+1:]
	slices.Reverse(h.future)
	h.Change(pads[t.Now], now)
	return h
}

// CanUndo reports whether there is a change to take back.
func (h *History) CanUndo() bool { return len(h.past) > 0 }

// CanRedo reports whether one has been taken back, and none made since.
func (h *History) CanRedo() bool { return len(h.future) > 0 }

// Undo takes the last change back, if there is one.
func (h *History) Undo(now Pad) Pad { return step(&h.past, &h.future, now) }

// Redo makes the last undone change again, if there is one.
func (h *History) Redo(now Pad) Pad { return step(&h.future, &h.past, now) }

func step(from, to *[]Pad, now Pad) Pad {
	last := len(*from) - 1
	if last < 0 {
		return now
	}
	next := (*from)[last]
	*from, *to = (*from)[:last], append(*to, now)
	return next
}
