package native

import (
	"slices"

	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.4/glfw"
)

// KeyName implements shell.Desktop. GLFW, and so Fyne, names a digit key by its place on a US keyboard.
func (*Desktop) KeyName(e *fyne.KeyEvent) fyne.KeyName {
	pressed := func(key glfw.Key) bool { return glfw.GetKeyScancode(key) == e.Physical.ScanCode }
	if i := slices.IndexFunc(topRow, pressed); i >= 0 {
		var types []string
		for _, key := range topRow {
			types = append(types, glfw.GetKeyName(key, 0))
		}
		return topRowName(e.Name, types, i)
	}
	// A letter of another alphabet has no name, and stands for the Latin one that is printed beside it.
	for key := glfw.KeyA; key <= glfw.KeyZ && e.Name == fyne.KeyUnknown; key++ {
		if pressed(key) {
			return fyne.KeyName(rune(key))
		}
	}
	return e.Name
}

var topRow = []glfw.Key{
	glfw.KeyGraveAccent,
	glfw.Key1, glfw.Key2, glfw.Key3, glfw.Key4, glfw.Key5, glfw.Key6, glfw.Key7, glfw.Key8, glfw.Key9, glfw.Key0,
	glfw.KeyMinus, glfw.KeyEqual,
}

func isDigit(s string) bool { return len(s) == 1 && s >= "0" && s <= "9" }

// topRowName names a key of the top row, given what each key there types alone.
func topRowName(name fyne.KeyName, types []string, key int) fyne.KeyName {
	// Where digits need Shift, as on AZERTY, or all but two of them, as in Lithuanian, they stand in their
	// US places. Programmer Dvorak alone moves them too, and is known by the bracket in the place of 2.
	digits := slices.DeleteFunc(slices.Clone(types), func(s string) bool { return !isDigit(s) })
	inPlace := len(digits) <= 2 && types[2] != "["
	switch {
	case isDigit(types[key]):
		return fyne.KeyName(types[key])
	case isDigit(string(name)) && !inPlace:
		return fyne.KeyUnknown
	}
	return name
}
