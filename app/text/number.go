package text

import (
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

func newPrinter(l Language) *message.Printer {
	if l == "es" {
		// Spain's 100.000 is a hundred in Mexico. Costa Rica's space reads the same everywhere.
		l = "es-CR"
	}
	return message.NewPrinter(language.MustParse(string(l)))
}

// Number writes a whole number with its thousands set apart.
func (c *Catalog) Number(n int) string {
	// Russian and Spanish leave four digits whole, which x/text does not know.
	if n < 10000 && c.language != English {
		return c.numbers.Sprint(number.Decimal(n, number.NoSeparator()))
	}
	return c.numbers.Sprint(number.Decimal(n))
}

// Decimal writes a number with one digit after the point.
func (c *Catalog) Decimal(x float64) string {
	return c.numbers.Sprint(number.Decimal(x, number.Scale(1)))
}

// Hundredths writes a number with two digits after the point.
func (c *Catalog) Hundredths(x float64) string {
	return c.numbers.Sprint(number.Decimal(x, number.Scale(2)))
}

// Percent writes a percentage.
func (c *Catalog) Percent(n int) string { return c.numbers.Sprint(number.Percent(float64(n) / 100)) }
