package tournament

import (
	"encoding/json"
	"slices"
)

// A Sheet is the next part of the JSON of the Results, which a player is sent when the tournament ends or stops.
type Sheet struct {
	Part  int    `json:"part"` // from 1
	Parts int    `json:"parts"`
	Bytes []byte `json:"bytes"`
}

// sheetSize keeps a sheet inside a frame, and maxSheets all of them inside a link's queue.
const sheetSize, maxSheets = 5 << 10, 256

// Sheets returns the results in parts. Should they need too many, their duels lose their rows.
func (r Results) Sheets() (sheets []Sheet) {
	text, _ := json.Marshal(r) //nolint:errchkjson // its fields are plain, and each ID is a peer's
	if len(text) > sheetSize*maxSheets {
		text, _ = json.Marshal(r.WithoutRows()) //nolint:errchkjson // the same
	}
	for part := range slices.Chunk(text, sheetSize) {
		sheets = append(sheets, Sheet{Part: len(sheets) + 1, Parts: (len(text)-1)/sheetSize + 1, Bytes: part})
	}
	return sheets
}

// WithoutRows returns the results with no guess in them.
func (r Results) WithoutRows() Results {
	r.Rounds = cloneRounds(r.Rounds)
	for _, round := range r.Rounds {
		for _, m := range round.Matches {
			for i, d := range m.Duels {
				if d.Ending != nil {
					m.Duels[i].Ending = &Ending{Winner: d.Ending.Winner, Reason: d.Ending.Reason}
				}
			}
		}
	}
	return r
}

// A Binder puts the results together again from their sheets. The zero one has none.
type Binder struct {
	parts int
	text  []byte
}

// Add takes the next sheet, or a first one anew. After the last it returns the results. An error means that the
// organiser broke the protocol.
func (b *Binder) Add(s Sheet) (r Results, whole bool, err error) {
	if s.Part == 1 {
		*b = Binder{}
	}
	if s.Part != b.parts+1 || s.Part > s.Parts || s.Parts > maxSheets {
		return r, false, malformed("a sheet is out of order")
	}
	if b.parts, b.text = s.Part, append(b.text, s.Bytes...); s.Part < s.Parts {
		return r, false, nil
	}
	text := b.text
	*b = Binder{}
	if json.Unmarshal(text, &r) != nil {
		return Results{}, false, malformed("the sheets are not the JSON of results")
	}
	r.cleanNames()
	return r, true, r.Validate()
}
