package sheet

import (
	"strings"
	"testing"

	"bullpen/app/text"
	"bullpen/board"
	"bullpen/net/lobby"
	"bullpen/net/race"
)

func TestTheFileSuitsTheRegionsExcel(t *testing.T) {
	rows := race.Rows{board.Classic.Score("4271", "1234"), board.Classic.Score("4271", "4271")}
	results := race.Results{
		Terms: race.Standard, Standings: []race.Standing{{Name: `Тихий "Бык"; Ox`, Place: 1, Points: 7}, {Name: "Ann", Place: 2}, {Name: "Bob", Place: 2}},
		Rounds: []race.Played{{Number: 2, Secret: "4271", Lines: []race.Line{
			{Name: `Тихий "Бык"; Ox`, Score: race.Score{Rows: rows[1:], Used: 48250, Place: 1, Points: 3}},
			{Name: "Ann", Score: race.Score{Rows: rows[:1], Used: 180000}}, {Name: "Bob", Score: race.Score{Used: 180000}},
		}}},
	}
	const commas = "\uFEFFRound,Name,Guesses,Seconds,Skill,Cracked,Place,Points,Place in the race,Points in the race\r\n" +
		"2,\"Тихий \"\"Бык\"\"; Ox\",1,48.25,100,yes,1,3,1,7\r\n2,Ann,1,180.00,,no,,0,2,0\r\n2,Bob,0,,,no,,0,2,0\r\n"
	semicolons := strings.NewReplacer(",", ";", ".", ",").Replace(commas)
	for region, want := range map[string]string{"": commas, "C": commas, "en-GB": commas, "es-MX": commas, "ru-RU": semicolons, "es-ES": semicolons, "de": semicolons} {
		var file strings.Builder
		if err := DialectOf(region).Write(t.Context(), &file, text.In(text.English), results); err != nil || file.String() != want {
			t.Errorf("%s: got %q, %v", region, file.String(), err)
		}
	}
}

func TestANameStaysText(t *testing.T) {
	for name, want := range map[lobby.Name]string{
		"Ann-Marie": "Ann-Marie", "Тихий Бык (2)": "Тихий Бык (2)", "=1+1": "'=1+1", "+7": "'+7", "-A1": "'-A1", "@SUM(A1)": "'@SUM(A1)", "＝1": "'＝1",
		"007": "'007", "1/2": "'1/2", "True": "'True", "a;=1+1": "a;'=1+1", `a,"=1`: `a,"'=1`,
	} {
		if got := asText(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
