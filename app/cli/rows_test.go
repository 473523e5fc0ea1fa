package cli

import (
	"slices"
	"strings"
	"testing"
)

// readsAs checks that solve makes the same of some arguments as of plain rows.
func readsAs(t *testing.T, want string, args ...string) {
	t.Helper()
	dir := t.TempDir()
	expected := run(t, dir, "", append([]string{"solve", "--json"}, strings.Fields(want)...)...)
	if o := run(t, dir, "", append([]string{"solve", "--json"}, args...)...); o.exit != exitOK || o.stdout != expected.stdout {
		t.Errorf("%q: %+v", args, o)
	}
}

func TestAnAnswerIsReadAsPeopleSpellIt(t *testing.T) {
	for want, spellings := range map[string][]string{
		"1b2c": {
			"1b2c|1B2C|1A2B|1a2b|2B1A|1,2|1, 2|1:2|1/2|1+2|1-2|2c1b|1b,2c|1б2к|1Б2К|2к1б|1t2v|1в2с|１Ａ２Ｂ|12|1 2|(1, 2)|+1 -2|-2 +1|+1−2|B1 C2|🐂🐄🐄|–2 +1|1F 2P|1🐂 2🐄",
			"1 bull 2 cows|1 bull and 2 cows|1 Bull, 2 Cows.|one bull & two cows|a bull and two cows|Bulls: 1, Cows: 2|cows=2 bulls=1|BCC|C B C|1S2B|1 strike 2 balls",
			"1 бык, 2 коровы|один бык и две коровы|Быки: 1; коровы: 2|1 б. 2 к.|бык и две коровы|Две коровы и бык.|бык, 2 коровы",
			"1 toro y 2 vacas|Un toro, dos vacas.|toros: 1, vacas: 2|2 picas y 1 fija|1 fama 2 picas|1 muerto 2 heridos|1 fama 2 toques|1 bien 2 regular|1B2R",
		},
		"1b0c": {"1b|1B|1A|1б|1,0|1A0B|10|1 bull, no cows|1 бык, коров нет|un toro y ninguna vaca|🐂"},
		"0b0c": {"0|00|nothing|Ничего|nada|0A0B|no bulls and no cows|none|no bulls or cows|ни быков, ни коров|ni toros ni vacas"},
		"0b2c": {"2c|2к|0A2B|0,2|02|two cows|быков нет, 2 коровы|ни одного быка, две коровы"},
		"PEAP": {"peap|P E A P|🟨🟩⬛🟨"},
	} {
		for spelled := range strings.SplitSeq(strings.Join(spellings, "|"), "|") {
			readsAs(t, "1234="+want, "1234="+spelled)
		}
	}
}

func TestRowsAreReadAsBooksAndSitesPrintThem(t *testing.T) {
	for _, row := range []string{"1234 1 2", "1234 1A2B", "1234: 1b2c", "1234 - 1b 2c", "1234-1-2", "1234 — 1 бык, 2 коровы", "1234 -> 1,2", "1234 → 12", "1234\t1\t2", "| 1234 | 1 | 2 |", "1234 +1 -2", "1. 1234 1 2", "Guess: 1234 Bulls: 1 Cows: 2"} {
		readsAs(t, "1234=1b2c", row)
		readsAs(t, "1234=1b2c", strings.Fields(row)...)
	}
	for _, rows := range []string{
		"1234 1 2 5689 0 0", "1234 1 2\r\n5689 0 0\r\n", "1234=12, 5689=00.", "1) 1234 1 2 2) 5689 0", "Guess 1: 1234 1A2B; Guess 2: 5689 0A0B", "1 1234 1 2\n2 5689 0 0",
	} {
		readsAs(t, "1234=1b2c 5689=0", rows)
		readsAs(t, "1234=1b2c 5689=0", strings.Fields(rows)...)
		if o := run(t, t.TempDir(), "", "review", "--secret", "4271", rows); o.exit != exitOK || !strings.Contains(o.stdout, " 2. 5689  0b0c  216 > 72") {
			t.Errorf("%q: %+v", rows, o)
		}
	}
}

func TestARowThatIsNotReadIsRefusedWithItsCause(t *testing.T) {
	for cause, lines := range map[string][]string{
		"could be bulls or cows":    {"1234=1", "1234 2", "1234=-1b", "1234 -2", "1234 +1"},
		"B could be bulls, or cows": {"1234=1A2B 5678=1B"},
		"is not a guess with its answer": {"1234=b", "1234=1b2b", "1234=1c2c", "1234=1A2C", "1234=1x", "1234=1b2", "1234=1,2,3", "1234", "1b2c 1234", "so 1234=1b",
			"1234 ⚫⚪⚪", "1234 🎯🐄🐄", "1234 2○ 1●", "1234 ⚪2 ⚫1", "1234-2+1", "1234 2- 1+", "1234 1H2B"},
	} {
		for _, line := range lines {
			if o := run(t, t.TempDir(), "", "solve", line); o.exit != exitUsage || !strings.Contains(o.stderr, cause) {
				t.Errorf("%s: %+v", line, o)
			}
		}
	}
	if o := run(t, t.TempDir(), "", "review", "--secret", "4271", "1234 2 1"); o.exit != exitFailure || !strings.Contains(o.stderr, "which gives 1234=1b2c") {
		t.Errorf("%+v", o)
	}
}

func FuzzRows(f *testing.F) {
	f.Add("1. 1234 2c1b 2. 5678 - one bull")
	f.Add("1234=1A 2B")
	f.Add("1234 +1 -2 5678 🐂🐄")
	f.Fuzz(func(t *testing.T, written string) {
		rows, _ := splitRows([]string{written})
		for _, w := range rows {
			a, err := readTotals(w.answer)
			if err != nil {
				continue
			}
			again, _ := splitRows([]string{w.guess + "=" + a.String()})
			if !slices.ContainsFunc(again, func(w writtenRow) bool { b, err := readTotals(w.answer); return err == nil && a == b }) {
				t.Errorf("%q is read as %v, and that as %v", w.whole, a, again)
			}
		}
	})
}
