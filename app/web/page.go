package web

import (
	"bytes"
	"embed"
	"html/template"
	"net/http"
	"sync"

	"golang.org/x/text/language"

	"bullpen/app/text"
	"bullpen/assets"
	"bullpen/board"
	"bullpen/net/race"
)

//go:embed page
var files embed.FS

// Nothing is parsed before a visit needs it, since most runs of the program have none.
var (
	templates = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(files, "page/*.html")) })
	catalogs  = map[text.Language]func() *text.Catalog{}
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
	Refusal string
}

// Icon returns one of the program's own, in the colour of the text around it.
func (page) Icon(name string) (template.HTML, error) {
	svg, err := assets.Icons.ReadFile("icons/" + name + ".svg")
	svg = bytes.Replace(bytes.TrimSpace(svg), []byte(`xmlns="http://www.w3.org/2000/svg"`), []byte(`aria-hidden="true"`), 1)
	return template.HTML(bytes.ReplaceAll(svg, []byte("#000"), []byte("currentColor"))), err //nolint:gosec // the icons are embedded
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
	v.ResponseWriter.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.WriteHeader(status)
	_ = templates().ExecuteTemplate(v.ResponseWriter, name, p) // the browser has gone if this fails
}

func (v *visit) askForCode(status int, refusal string) {
	v.render(status, "code.html", page{T: v.t, Refusal: refusal})
}

// serveFile names each type itself, since Windows' registry may give a script another, which a browser then refuses.
func (v *visit) serveFile(name string) {
	kind := map[string]string{"play.js": "text/javascript; charset=utf-8", "style.css": "text/css; charset=utf-8", "icon.svg": "image/svg+xml"}[name]
	content, err := files.ReadFile("page/" + name)
	if name == "icon.svg" {
		content, err = assets.Icon, nil
	}
	if kind == "" || err != nil {
		v.refuse(http.StatusNotFound, v.t.T("phone.no_page"))
		return
	}
	v.ResponseWriter.Header().Set("Content-Type", kind)
	_, _ = v.ResponseWriter.Write(content) // the browser has gone if this fails
}
