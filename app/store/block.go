package store

import "slices"

// InList returns a new list that has the player, or that does not. The old one stays as it is.
func (who Block) InList(list []Block, listed bool) []Block {
	list = slices.DeleteFunc(slices.Clone(list), func(b Block) bool { return b.ID == who.ID })
	if listed {
		list = append(list, who)
	}
	return list
}
