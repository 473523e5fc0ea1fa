package native

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

func TestTheTopRowStandsForTheDigitsThatArePrintedOnIt(t *testing.T) {
	for layout, c := range map[string]struct{ types, digits string }{ // from the key left of 1
		"US":                {"`1234567890-=", ".1234567890.."},
		"French":            {`²&é"'(-è_çà)=`, ".1234567890.."},
		"Czech":             {";+ěščřžýáíé=´", ".1234567890.."},
		"Hungarian":         {"0123456789öüó", "0123456789..."},
		"Persian":           {"÷۱۲۳۴۵۶۷۸۹۰-=", ".1234567890.."},
		"left-hand Dvorak":  {"`[]/pfmlj4321", ".........4321"},
		"classic Dvorak":    {"`[7531902468]", "..7531902468."},
		"Lithuanian":        {"`ąčęėįšųū90-ž", ".1234567890.."},
		"Programmer Dvorak": {"$&[{}(=*)+]!#", "............."},
	} {
		row, got := strings.Split(c.types, ""), ""
		for i, us := range "`1234567890-=" {
			name := string(topRowName(fyne.KeyName(us), row, i))
			if !isDigit(name) {
				name = "."
			}
			got += name
		}
		if got != c.digits {
			t.Errorf("%s: got %s, want %s", layout, got, c.digits)
		}
	}
}
