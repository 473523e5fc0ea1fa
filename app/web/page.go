package web

import (
	"embed"
	"html/template"
	"net/http"
	"strings"
	"sync"

	"golang.org/x/text/language"

	"bullpen/app/text"
	"bullpen/assets"
	"bullpen/board"
	"bullpen/net/race"
)

var (
	//go:embed page/*.html
	markup embed.FS
	//go:embed page/play.js
	script []byte
	//go:embed page/style.css
	style []byte
)

// Nothing is parsed before a visit needs it, since most runs of the program have none.
var (
	templates = sync.OnceValue(func() *template.Template {
		return template.Must(template.ParseFS(markup, "page/*.html"))
	})
	catalogs = map[text.Language]func() *text.Catalog{}
)

func init() {
	for _, l := range text.Languages {
		catalogs[l] = sync.OnceValue(func() *text.Catalog { return text.In(l) })
	}
}

// textsFor returns those of the first language that the browser asks for and the program speaks.
func textsFor(r *http.Request) *text.Catalog {
	tags, _, _ := language.ParseAcceptLanguage(r.Header.Get("Accept-Language")) // with none, English
	for _, tag := range tags {
		base, _ := tag.Base()
		if catalog := catalogs[text.Language(base.String())]; catalog != nil {
			return catalog()
		}
	}
	return catalogs[text.English]()
}

// A page is what a template is filled from.
type page struct {
	T       *text.Catalog
	Terms   race.Terms
	Pass    Pass
	Refusal string
}

// Icon returns one of the program's own, in the colour of the text around it.
func (page) Icon(name string) (template.HTML, error) {
	svg, err := assets.Icons.ReadFile("icons/" + name + ".svg")
	inline := strings.NewReplacer(`xmlns="http://www.w3.org/2000/svg"`, `aria-hidden="true"`, "#000", "currentColor")
	return template.HTML(inline.Replace(strings.TrimSpace(string(svg)))), err //nolint:gosec // the icons are embedded
}

// Answers reads out each that there can be, by its spelling.
func (p page) Answers() map[string]string {
	all := map[string]string{}
	for bulls := range p.Terms.Digits + 1 {
		for cows := range p.Terms.Digits + 1 - bulls {
			answer := board.Answer{Bulls: bulls, Cows: cows}
			all[answer.String()] = p.T.Totals(answer)
		}
	}
	return all
}

// Repeats warns of a draft that repeats each row.
func (p page) Repeats() (all []string) {
	for row := range race.MaxGuesses {
		all = append(all, p.T.T("board.tried", text.With{"Rows": p.T.Rows([]int{row})}))
	}
	return all
}

func (v *visit) render(status int, name string, p page) {
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	_ = templates().ExecuteTemplate(v.w, name, p) // the browser has gone if this fails
}

func (v *visit) renderPage(pass Pass) {
	v.render(http.StatusOK, "race.html", page{T: v.t, Terms: race.Standard, Pass: pass})
}

func (v *visit) renderRules(s State) {
	v.send("text/html; charset=utf-8", []byte(template.HTMLEscapeString(strings.Join(s.Terms, text.Dot))))
}

func addFiles(mux *http.ServeMux) {
	mux.Handle("GET /page/1/play.js", file("text/javascript; charset=utf-8", script))
	mux.Handle("GET /page/1/style.css", file("text/css; charset=utf-8", style))
	mux.Handle("GET /page/1/icon.svg", file("image/svg+xml", assets.Icon))
}

func (v *visit) askForCode(status int, refusal string) {
	v.render(status, "code.html", page{T: v.t, Refusal: refusal})
}

// file serves one of a stated type. Windows' registry may give a script another, which a browser then refuses.
func file(contentType string, content []byte) handler {
	return func(v *visit) { v.send(contentType, content) }
}
