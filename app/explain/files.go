package explain

import (
	"strings"

	"bullpen/app/store"
	"bullpen/app/text"
	"bullpen/net/duel"
	"bullpen/net/lobby"
)

// Imported says what an import did.
func Imported(t *text.Catalog, n store.Imported) string {
	words := t.N("import.added", n.Added)
	if n.Known > 0 {
		words += " " + t.N("import.known", n.Known)
	}
	if n.Unfinished > 0 {
		words += " " + t.N("import.unfinished", n.Unfinished)
	}
	return words
}

// Rescued says what was saved of a damaged profile, a sentence at a time.
func Rescued(t *text.Catalog, r store.Rescued) []string {
	lines := []string{t.N("rescue.games", r.Games)}
	if len(r.Lost) > 0 {
		lines = append(lines, t.T("rescue.lost", text.With{"Games": list(t, r.Lost)}))
	}
	lines = append(lines, t.T("rescue.import"))
	key := text.ID("rescue.key_lost")
	if r.Key {
		key = "rescue.key_kept"
	}
	return append(lines, t.T(key), t.T("rescue.old", text.With{"Path": r.Old}))
}

func incomplete(t *text.Catalog, e *store.IncompleteError) string {
	var lines []string
	if len(e.Lacks) > 0 {
		lines = append(lines, t.T("export.lacks", text.With{"Games": list(t, e.Lacks)}))
	}
	if e.Damaged {
		lines = append(lines, t.T("export.damaged"))
	}
	return strings.Join(lines, " ")
}

// list names games by all that is known of a lost one.
func list(t *text.Catalog, ids []store.GameID) string {
	const most = 20
	var names []string
	for _, id := range ids[:min(len(ids), most)] {
		name := string(id)
		if day, dated := strings.CutPrefix(name, "day-"); dated {
			name = t.T("mode.daily", text.With{"Day": day})
		} else if len(name) == len(duel.Hash{}.String()) {
			name = t.T("rescue.duel", text.With{"ID": ShortID(id)})
		}
		names = append(names, name)
	}
	if len(ids) > most {
		names = append(names, "+"+t.Number(len(ids)-most))
	}
	return strings.Join(names, ", ")
}

// ShortID returns enough of a duel's ID to tell it from any other.
func ShortID(id store.GameID) string { return string(id[:min(len(id), 12)]) }

// Owner says whose a backup is.
func Owner(t *text.Catalog, o store.Owner) string {
	return t.N("backup.holds", o.Games, text.With{"Name": t.Player(o.Name), "Tag": lobby.Tag(o.ID)})
}

// Restored says what a restore did, a sentence at a time.
func Restored(t *text.Catalog, r store.Restored) []string {
	lines := []string{
		t.T("backup.now", text.With{"Name": t.Player(r.Name), "Tag": lobby.Tag(r.ID)}),
		Imported(t, store.Imported{Added: r.Added, Known: r.Known}),
		t.T("backup.one_place"),
	}
	if r.Old != "" {
		lines = append(lines, t.T("backup.old", text.With{"Path": r.Old}))
	}
	return lines
}
