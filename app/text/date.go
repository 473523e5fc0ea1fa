package text

import (
	"strconv"
	"strings"
	"time"
)

func (c *Catalog) word(list ID, i int) string { return strings.Fields(c.T(list))[i] }

// Date writes the date that t has in its own zone.
func (c *Catalog) Date(t time.Time) string {
	month := c.word("date.months_in_date", int(t.Month())-1)
	return c.T("date.full", With{"Day": strconv.Itoa(t.Day()), "Month": month, "Year": strconv.Itoa(t.Year())})
}

// ShortDate leaves out the year, and cuts the month short.
func (c *Catalog) ShortDate(t time.Time) string {
	return strconv.Itoa(t.Day()) + " " + c.word("date.short_months", int(t.Month())-1)
}

// Month writes a month and its year, as a calendar's title.
func (c *Catalog) Month(t time.Time) string {
	return c.T("date.month", With{"Month": c.word("date.months", int(t.Month())-1), "Year": strconv.Itoa(t.Year())})
}

// Weekday abbreviates a day of the week.
func (c *Catalog) Weekday(d time.Weekday) string { return c.word("date.weekdays", int(d)) }

// TimeOfDay writes the hour and minute that t has in its own zone.
func (c *Catalog) TimeOfDay(t time.Time) string { return t.Format("15:04") }
