package web

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"maps"
	"net/http"
	"path"
	"slices"
	"sync"

	"bullpen/assets"
)

// filesPrefix begins the path of each file that the page loads. Their version follows it, and then the name.
const filesPrefix = "/page/"

// typesModule has only comments, for the type checker. No browser needs it.
const typesModule = "types.js"

//go:embed page/*.js page/*.css
var sources embed.FS

// contentTypes are stated, since Windows' registry may give a script a type that a browser then refuses.
var contentTypes = map[string]string{
	".js":  "text/javascript; charset=utf-8",
	".css": "text/css; charset=utf-8",
	".svg": "image/svg+xml",
}

// A fileSet is the scripts, the style and the icon.
type fileSet struct {
	content map[string][]byte // by name
	modules []string
	// version is a hash of them all. It is in their paths, so a browser may keep them for good.
	version string
}

var files = sync.OnceValue(func() fileSet {
	set := fileSet{content: map[string][]byte{"icon.svg": assets.Icon}}
	entries, _ := sources.ReadDir("page") // they are embedded
	for _, entry := range entries {
		if name := entry.Name(); name != typesModule {
			set.content[name], _ = sources.ReadFile("page/" + name)
		}
	}
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(set.content)) {
		hash.Write([]byte(name))
		hash.Write(set.content[name])
		if path.Ext(name) == ".js" {
			set.modules = append(set.modules, name)
		}
	}
	set.version = hex.EncodeToString(hash.Sum(nil)[:6])
	return set
})

func addFiles(mux *http.ServeMux) {
	mux.Handle("GET "+filesPrefix+"{version}/{name}", handler((*visit).sendFile))
}

func (v *visit) sendFile() {
	name := v.r.PathValue("name")
	content, exists := files().content[name]
	if !exists || v.r.PathValue("version") != files().version {
		v.notFound()
		return
	}
	v.w.Header().Set("Cache-Control", "max-age=31536000, immutable")
	v.send(contentTypes[path.Ext(name)], content)
}
