// Package text gives every word that a player reads, in the player's language.
package text

import (
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	"github.com/jeandeaual/go-locale"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"bullpen/assets"
)

// A Language is a two-letter code. The empty one stands for the system's.
type Language string

// English is what the program speaks if it lacks the system's language.
const English Language = "en"

// Languages lists those that the program speaks.
var Languages = []Language{English, "ru", "es"}

// Name returns what a language calls itself.
func (l Language) Name() string {
	return map[Language]string{English: "English", "ru": "Русский", "es": "Español"}[l]
}

// An ID names a text in assets/lang.
type ID string

// With holds the values of a text's placeholders. They go in as they are.
type With map[string]string

// A Catalog is the texts of one language.
type Catalog struct {
	language  Language
	localizer *i18n.Localizer
	numbers   *message.Printer
	font      *font    // nil if every character can be drawn
	company   *company // nil if no player need be told from another
}

// loaded has each language's texts once they are first needed, so that the window and the page share them.
var loaded = map[Language]func() *Catalog{}

func init() {
	for _, l := range Languages {
		loaded[l] = sync.OnceValue(func() *Catalog { return load(l) })
	}
}

// In returns the texts of a language.
func In(l Language) *Catalog {
	if !slices.Contains(Languages, l) {
		l = system()
	}
	return new(*loaded[l]())
}

func load(l Language) *Catalog {
	bundle := i18n.NewBundle(language.MustParse(string(l)))
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	if _, err := bundle.LoadMessageFileFS(assets.Lang, "lang/"+string(l)+".toml"); err != nil {
		panic(err) // the files are embedded, and a test reads each
	}
	return &Catalog{language: l, localizer: i18n.NewLocalizer(bundle, string(l)), numbers: newPrinter(l)}
}

func system() Language {
	locales, _ := locale.GetLocales() // with none, English
	for _, name := range locales {
		if l := Language(strings.ToLower(name[:min(2, len(name))])); slices.Contains(Languages, l) {
			return l
		}
	}
	return English
}

// Language returns the catalog's language.
func (c *Catalog) Language() Language { return c.language }

// T returns a text.
func (c *Catalog) T(id ID, values ...With) string {
	config := &i18n.LocalizeConfig{MessageID: string(id)}
	if len(values) > 0 {
		config.TemplateData = values[0]
	}
	return c.localize(config)
}

// N returns a text in the plural form for a count, which is its placeholder N.
func (c *Catalog) N(id ID, count int, values ...With) string {
	data := With{"N": c.Number(count)}
	for _, with := range values {
		for name, value := range with {
			data[name] = value
		}
	}
	return c.localize(&i18n.LocalizeConfig{MessageID: string(id), PluralCount: count, TemplateData: data})
}

func (c *Catalog) localize(config *i18n.LocalizeConfig) string {
	text, err := c.localizer.Localize(config)
	if err != nil {
		return config.MessageID
	}
	return text
}
