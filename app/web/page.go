package web

import (
	"embed"
	"html/template"
	"net/http"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"

	"bullpen/app/text"
	"bullpen/assets"
	"bullpen/board"
)

//go:embed page/*.html
var markup embed.FS

// templates are not parsed before a visit needs them, since most runs of the program have none.
var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(markup, "page/*.html"))
})

// textsFor returns those of the first language that the browser asks for and the program speaks.
func textsFor(r *http.Request) *text.Catalog {
	tags, _, _ := language.ParseAcceptLanguage(r.Header.Get("Accept-Language")) // with none, English
	for _, tag := range tags {
		base, _ := tag.Base()
		if l := text.Language(base.String()); slices.Contains(text.Languages, l) {
			return text.In(l)
		}
	}
	return text.In(text.English)
}

// A document is what every template has: the texts, the icons and the files.
type document struct {
	T *text.Catalog
}

// Icon returns one of the program's own, in the colour of the text around it.
func (document) Icon(name string) (template.HTML, error) {
	svg, err := assets.Icons.ReadFile("icons/" + name + ".svg")
	inline := strings.NewReplacer(`xmlns="http://www.w3.org/2000/svg"`, `aria-hidden="true"`, "#000", "currentColor")
	return template.HTML(inline.Replace(strings.TrimSpace(string(svg)))), err //nolint:gosec // the icons are embedded
}

// Files returns the path that a file's name follows.
func (document) Files() string { return filesPrefix + files().version + "/" }

// A codeForm asks for the code.
type codeForm struct {
	document
	Refusal string
}

// A playPage is the page of races and duels. It has the words for any terms, since it outlasts a game.
type playPage struct {
	document
	Pass Pass
}

// Modules returns the names of the scripts.
func (playPage) Modules() []string { return files().modules }

// WithGap returns a text with "{}" for the value that the script fills in.
func (p playPage) WithGap(id text.ID, value string) string { return p.T.T(id, text.With{value: "{}"}) }

// Lengths returns each that a code may have.
func (playPage) Lengths() board.Lengths { return board.AllLengths }

// Places names each that a code may have.
func (p playPage) Places() (all []string) {
	for place := range board.MaxDigits {
		all = append(all, p.T.Place(place))
	}
	return all
}

// Answers reads out each that there can be, by its spelling.
func (p playPage) Answers() map[string]string {
	all := map[string]string{}
	for bulls := range board.MaxDigits + 1 {
		for cows := range board.MaxDigits + 1 - bulls {
			answer := board.Answer{Bulls: bulls, Cows: cows}
			all[answer.String()] = p.T.Totals(answer)
		}
	}
	return all
}

func render[Data codeForm | playPage | rulesSheet](v *visit, status int, name string, data Data) {
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	_ = templates().ExecuteTemplate(v.w, name, data) // the browser has gone if this fails
}

func (v *visit) renderPage(pass Pass) {
	render(v, http.StatusOK, "play.html", playPage{document: document{T: v.t}, Pass: pass})
}

func (v *visit) askForCode(status int, refusal string) {
	render(v, status, "code.html", codeForm{document: document{T: v.t}, Refusal: refusal})
}
