package race

import (
	"math/rand/v2"
	"strconv"

	"bullpen/board"
	"bullpen/net/duel"
	"bullpen/net/internal/tagged"
)

// A Draw is a secret, and the salt that hides it in its seal.
type Draw struct {
	Secret board.Code `json:"secret,omitempty"`
	Salt   duel.Hash  `json:"salt,omitzero"`
}

// seal commits the organiser to the draw, for one round of one race.
func (d Draw) seal(race duel.Hash, round int) duel.Hash {
	return tagged.Sum("race secret", race.String(), strconv.Itoa(round), string(d.Secret), d.Salt.String())
}

func randomFrom(seed duel.Hash) *rand.Rand {
	return rand.New(rand.NewChaCha8(seed)) //nolint:gosec // ChaCha8 is cryptographic
}

// newDraw draws a round. A number of one digit alone is left out where each player needs another like it.
func newDraw(terms Terms, fresh func() duel.Hash) Draw {
	for random := randomFrom(fresh()); ; {
		if secret := terms.Random(random); !terms.Own || likesOf(secret) > 10 {
			return Draw{Secret: secret, Salt: fresh()}
		}
	}
}

// likesOf counts the numbers that have the same pattern of repeats as one.
func likesOf(model board.Code) int {
	likes, free := 1, 10
	for d := range board.Digit(10) {
		if model.Has(d) {
			likes, free = likes*free, free-1
		}
	}
	return likes
}

// A deck deals the players of one round their own draws. Each number is the round's with its digits renamed, so all
// are as hard. It follows from the round's draw, which nobody is ever told.
type deck struct {
	model  Draw
	random *rand.Rand
	dealt  []Draw
	taken  map[board.Code]bool
}

func newDeck(model Draw) *deck {
	seed := tagged.Sum("race own numbers", model.Salt.String())
	return &deck{model: model, random: randomFrom(seed), taken: map[board.Code]bool{}}
}

// deal returns a chair's draw. No number comes twice until every one of its pattern has come.
func (d *deck) deal(chair int) Draw {
	for len(d.dealt) <= chair {
		var secret board.Code
		names := d.random.Perm(10)
		for place := range len(d.model.Secret) {
			secret = secret.With(board.Digit(names[d.model.Secret.At(place)]))
		}
		if d.taken[secret] {
			continue
		}
		if d.taken[secret] = true; len(d.taken) == likesOf(secret) {
			clear(d.taken)
		}
		salt := tagged.Sum("race own salt", d.model.Salt.String(), strconv.Itoa(len(d.dealt)))
		d.dealt = append(d.dealt, Draw{Secret: secret, Salt: salt})
	}
	return d.dealt[chair]
}

// draw returns a seat's in a round.
func (r *Race) draw(round int, s *seat) Draw {
	model := r.opening.WarmUp
	if round > warmUp {
		model = r.opening.Draws[round-1]
	}
	if !r.opening.Terms.Own {
		return model
	}
	if r.decks[round] == nil {
		r.decks[round] = newDeck(model)
	}
	return r.decks[round].deal(s.Chair)
}
