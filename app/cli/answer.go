package cli

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"bullpen/board"
)

// The reasons for which an answer by totals is not read.
var (
	errNoAnswer  = errors.New("not an answer")
	errLoneCount = errors.New("a count may be of bulls or of cows")
)

var (
	// An answer is numbers, words and pictures. What stands between them says nothing.
	answerPart = regexp.MustCompile(`\d|\pL+|\p{So}`)
	signed     = regexp.MustCompile(`^\+(\d)\W*-(\d)\W*$|^-(\d)\W*\s\+(\d)\W*$`)
	loneSign   = regexp.MustCompile(`^[+-]\d\D*$`)

	// The Cyrillic а, в and с pass for the Latin letters that they look like.
	bullWords = anyWord(
		`b|bulls?|strikes?`,
		`в|б|бык(а|и|ов)?`,
		`t|toros?|f|fijas?|famas?|muertos?|bien`,
		`🐂|🐃`,
	)
	cowWords = anyWord(
		`c|cows?|balls?`,
		`с|к|k|коров[аыу]?`,
		`v|vacas?|p|picas?|toques?|heridos?|r|regular(es)?`,
		`🐄|🐮`,
	)
	aWords       = anyWord(`a|а|s`)
	bWords       = anyWord(`b|в`)
	nothingWords = anyWord(`nothing|ничего|nada`)
	andWords     = anyWord(`and|и|y`)

	aOne   = regexp.MustCompile(`\ba (bull|cow)`)
	notOne = regexp.MustCompile(`ни одно(го|й)`)
	// Russian leaves out the count of one.
	bareFirst = regexp.MustCompile(`^(бык|корова)( и |,|[.\s]*$)`)
	bareLast  = regexp.MustCompile(`( и|,) (бык|корова)[.\s]*$`)

	// countWords has the words for each count, from 0.
	countWords = [][]string{
		{
			"0", "no", "none", "zero", "or", "nor",
			"нет", "ноль", "нуль", "ни",
			"ni", "cero", "ningún", "ningun", "ninguno", "ninguna", "sin",
		},
		{"1", "one", "один", "одна", "одного", "одну", "un", "uno", "una"},
		{"2", "two", "два", "две", "dos"},
		{"3", "three", "три", "tres"},
		{"4", "four", "четыре", "cuatro"},
		{"5", "five", "пять", "cinco"},
		{"6"}, {"7"}, {"8"}, {"9"},
	}
)

// anyWord matches a whole word that fits one of some patterns.
func anyWord(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(` + strings.Join(patterns, "|") + `)$`)
}

// countOf returns the number that a word stands for, or -1.
func countOf(word string) int {
	return slices.IndexFunc(countWords, func(words []string) bool { return slices.Contains(words, word) })
}

// partsOf returns the counts and words of an answer, with every count that is only implied written out.
func partsOf(answer string) []string {
	answer = strings.ToLower(answer)
	answer = aOne.ReplaceAllString(answer, "1 $1")
	answer = notOne.ReplaceAllString(answer, "0")
	answer = bareFirst.ReplaceAllString(answer, "1 $1$2")
	answer = bareLast.ReplaceAllString(answer, " 1 $2")
	return slices.DeleteFunc(answerPart.FindAllString(answer, -1), andWords.MatchString)
}

// countsInAB reports whether an answer is written like 1A2B or 1S2B, in which B is the cows.
func countsInAB(answer string) bool { return slices.ContainsFunc(partsOf(answer), aWords.MatchString) }

// isLoneB reports whether an answer is like 2B, which is bulls as in 2b1c, or cows as in 1A2B.
func isLoneB(answer string) bool {
	parts := partsOf(answer)
	return len(parts) == 2 && slices.ContainsFunc(parts, bWords.MatchString)
}

func hasBothSigns(answer string) bool {
	return strings.Contains(answer, "+") && strings.Contains(answer, "-")
}

// readTotals reads an answer by totals as people write it. docs/commands.md lists the forms.
func readTotals(answer string) (board.Answer, error) {
	if m := signed.FindStringSubmatch(answer); m != nil {
		afterPlus, afterMinus := m[1]+m[4], m[2]+m[3] // either sign may come first, so one of each pair is empty
		return board.Answer{Bulls: countOf(afterPlus), Cows: countOf(afterMinus)}, nil
	}
	if hasBothSigns(answer) {
		return board.Answer{}, errNoAnswer
	}
	if loneSign.MatchString(answer) {
		return board.Answer{}, errLoneCount
	}
	bulls, cows := bullWords, cowWords
	if countsInAB(answer) {
		bulls, cows = aWords, bWords
	}
	// The shape has a letter for each part: n for a count, b for bulls and c for cows.
	var shape string
	var counts []int
	for _, part := range partsOf(answer) {
		switch count := countOf(part); {
		case count >= 0:
			shape, counts = shape+"n", append(counts, count)
		case nothingWords.MatchString(part):
			shape, counts = shape+"nn", append(counts, 0, 0)
		case bulls.MatchString(part):
			shape += "b"
		case cows.MatchString(part):
			shape += "c"
		default:
			return readHerd(answer)
		}
		if len(shape) > board.MaxDigits {
			return board.Answer{}, errNoAnswer
		}
	}
	return readShape(answer, shape, counts)
}

// readShape gives each count of an answer to the bulls or the cows, by the order of its parts.
func readShape(answer, shape string, counts []int) (board.Answer, error) {
	switch shape {
	case "n":
		if counts[0] > 0 {
			return board.Answer{}, errLoneCount
		}
		return board.Answer{}, nil
	case "nn", "nbnc", "bncn", "nbcn", "bnnc":
		return board.Answer{Bulls: counts[0], Cows: counts[1]}, nil
	case "ncnb", "cnbn", "ncbn", "cnnb":
		return board.Answer{Bulls: counts[1], Cows: counts[0]}, nil
	case "nb", "bn":
		return board.Answer{Bulls: counts[0]}, nil
	case "nc", "cn":
		return board.Answer{Cows: counts[0]}, nil
	}
	return readHerd(answer)
}

var (
	herd    = regexp.MustCompile(`^[BC🐂🐃🐄🐮][BC🐂🐃🐄🐮\s.,;\x{FE0F}]*$`)
	spaceBC = strings.NewReplacer("B", "B ", "C", "C ")
)

// readHerd reads an answer that has an animal, or its capital letter, for each.
func readHerd(answer string) (a board.Answer, err error) {
	if !herd.MatchString(answer) {
		return a, errNoAnswer
	}
	for _, animal := range partsOf(spaceBC.Replace(answer)) {
		if bullWords.MatchString(animal) {
			a.Bulls++
		} else {
			a.Cows++
		}
	}
	return a, nil
}

var squares = strings.NewReplacer("🟩", "E", "🟦", "E", "🟨", "P", "🟧", "P", "⬛", "A", "⬜", "A")

// readMarks reads an answer by position, as letters or as the squares of a shared result.
func readMarks(answer string) (marks string, ok bool) {
	letters := answerPart.FindAllString(squares.Replace(answer), -1)
	marks = strings.ToUpper(strings.Join(letters, ""))
	return marks, marks != "" && strings.Trim(marks, "EPA") == ""
}
